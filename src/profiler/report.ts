// What the profiler gives a game.
import type { COUNTERS } from '../../systems/context/counts';

/** Milliseconds a tick. */
export interface Timing {
  median: number;
  p99: number;
  mean: number;
}

interface SystemTiming extends Timing {
  name: string;
  /** The timing on each thread, starting with the calling one. The system's own figures are for the sum. */
  threads: Timing[];
}

type Counters = Record<(typeof COUNTERS)[number], number>;

export interface ProfilerReport {
  ticks: number;
  /** The mean number of characters in a tick. */
  characters: number;
  /** The wall-clock time from the start of a tick to its end. */
  tick: Timing;
  /** The systems that ran, in the order in which they start. */
  systems: SystemTiming[];
  /** The mean of each counter for one tick. */
  counters: Counters;
}

export interface Profiler {
  /** What has been measured so far, of the latest `window` ticks at most. */
  report(): ProfilerReport;
  /** Chrome's trace events, as JSON that its DevTools and Perfetto open. */
  trace(): string;
  /** Stops measuring, and returns the last report. */
  stop(): ProfilerReport;
}

export interface ProfilerOptions {
  /** How many ticks a report covers, at most. The default is 3,600. */
  window?: number | undefined;
  /** How many spans each thread keeps for the trace, from the start. The default is 100,000. */
  spans?: number | undefined;
}
