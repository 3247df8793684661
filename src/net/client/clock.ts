// Keeps a client's ticks just far enough ahead of the authority's for its inputs to be there in time.
// The clock drifts to mend a small error, runs fast or slow through a large one, and skips ticks only as a last resort,
// since that throws away the history that prediction needs.

/**
 * The most by which the clock drifts to mend a small error,
 * as a share of real time, and the drift for each tick of error.
 */
const MAX_DRIFT = 0.05;
const DRIFT_PER_TICK = 0.01;
/** The weight of each report in the running mean of the error. */
const SMOOTHING = 0.2;
/** The fastest and the slowest that time runs while ticks are owed. */
const MAX_PACE = 4;
const MIN_PACE = 0.5;
/** Ticks. Running this much too early is not left to drift. */
const MAX_EARLY = 20;
/** Ticks. A greater debt is skipped. */
const MAX_DEBT = 64;
/** Ticks. A smaller debt is rounding. */
const NO_DEBT = 1e-3;

export class Clock {
  nextTick = 1;
  /** Counts the large adjustments, from 1 to 255, so that reports from before one can be ignored. */
  era = 1;
  /** False until the first report. */
  isSet = false;

  /** The mean of the ticks by which inputs come earlier than they should. */
  private error = 0;
  private lastSlack = 0;
  /** Ticks that are yet to be made up, or if negative to be waited out. */
  private debt = 0;

  constructor(
    private readonly buffer: number,
    private readonly onSkip: () => void,
  ) {}

  /** Takes the authority's word that an input came `slack` ticks early. */
  report(era: number, slack: number): void {
    if (era !== this.era || this.debt !== 0) return;
    const error = slack - this.buffer;
    // One late packet is jitter. Two reports in a row mean that the player has lost control.
    const bestSlack = Math.max(slack, this.lastSlack);
    this.lastSlack = slack;
    this.error += (error - this.error) * SMOOTHING;
    if (!this.isSet) this.skip(-error);
    else if (bestSlack < 0) this.owe(this.buffer - bestSlack);
    else if (this.error > MAX_EARLY) this.owe(-error);
  }

  /** How many times faster than real time to run a frame that is `ticks` long. */
  pace(ticks: number): number {
    if (this.debt === 0) return 1 - Math.min(Math.max(this.error * DRIFT_PER_TICK, -MAX_DRIFT), MAX_DRIFT);
    return Math.min(Math.max(1 + this.debt / ticks, MIN_PACE), MAX_PACE);
  }

  /**
   * Accounts for a frame of `ticks` at `pace`, of which the world ran `ran`. A world drops the rest of a long frame.
   */
  endFrame(ticks: number, pace: number, ran: number): void {
    if (!this.isSet || ticks === 0) return;
    if (this.debt !== 0) this.owe(this.debt + ticks - ran);
    else if (ticks * pace - ran > NO_DEBT) this.owe(ticks * pace - ran);
  }

  private owe(ticks: number): void {
    this.debt = ticks;
    if (Math.abs(ticks) > MAX_DEBT) this.skip(ticks);
    else if (Math.abs(ticks) < NO_DEBT) this.beginEra();
  }

  private skip(ticks: number): void {
    this.nextTick = Math.max(this.nextTick + Math.round(ticks), 1);
    this.isSet = true;
    this.beginEra();
    this.onSkip();
  }

  private beginEra(): void {
    this.era = (this.era % 255) + 1;
    this.debt = this.error = this.lastSlack = 0;
  }
}
