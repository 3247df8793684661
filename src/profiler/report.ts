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
  /** The same for each thread, from the calling one on. The figures above are for their sum. */
  threads: Timing[];
}

type Counters = Record<(typeof COUNTERS)[number], number>;

export interface ProfilerReport {
  ticks: number;
  /** The mean number in a tick. */
  characters: number;
  /** By the clock, from the start of a tick to its end. */
  tick: Timing;
  /** Those that ran, in the order in which they first do. */
  systems: SystemTiming[];
  /** Means for a tick. */
  counters: Counters;
}

export interface Profiler {
  /** What has been measured so far, of the latest `window` ticks at most. */
  report(): ProfilerReport;
  /** Chrome's trace events, as JSON that its DevTools and Perfetto open. */
  trace(): string;
  stop(): ProfilerReport;
}

export interface ProfilerOptions {
  /** How many ticks a report covers, at most. The default is 3,600. */
  window?: number | undefined;
  /** How many spans each thread keeps for the trace, from the start. The default is 100,000. */
  spans?: number | undefined;
}
