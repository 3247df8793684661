// The past moment at which a client shows the other characters, as one of the authority's ticks with a fraction.
import { VIEW_STEPS_PER_TICK } from '../wire/input';

/** The share of its error that the clock mends in a tick, which smooths out the updates' jitter. */
const PULL = 0.02;
/** Ticks. With a greater error the clock jumps. */
export const MAX_VIEW_ERROR = 30;

export class ViewClock {
  tick = 0;
  private wanted = 0;

  /** Says where the clock should be now. */
  aim(tick: number): void {
    this.wanted = tick;
  }

  advance(): void {
    const error = this.wanted++ - this.tick;
    const step = 1 + (Math.abs(error) > MAX_VIEW_ERROR ? error : error * PULL);
    this.tick += Math.round(step * VIEW_STEPS_PER_TICK) / VIEW_STEPS_PER_TICK;
  }
}
