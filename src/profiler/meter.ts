// One thread's share of a profile: a total for each system, the counters, and the spans that make up a trace.
import { COUNTERS } from '../../systems/context/counts';

/** The built-in names and a game's own. Games have been promised room for 42. */
export const MAX_SYSTEMS = 80;

const SPAN_COUNT = 0;
const COUNTS = 1;
const TOTALS = COUNTS + COUNTERS.length;
const SPANS = TOTALS + MAX_SYSTEMS;
/** A system, a start and an end. */
const SPAN_STRIDE = 3;

export const meterBytes = (spans: number): number => (SPANS + spans * SPAN_STRIDE) * 8;

export class Meter {
  private mark = 0;
  /** What to add to this thread's clock to get the profile's. */
  private readonly shift: number;

  /** `began` is when profiling began, in milliseconds since 1970. */
  constructor(
    readonly numbers: Float64Array,
    began: number,
  ) {
    this.shift = performance.timeOrigin - began;
  }

  start(): void {
    this.mark = performance.now();
  }

  /** Charges a system with the time since `start` or the last lap. */
  lap(system: number): void {
    const { numbers, mark } = this;
    const now = performance.now();
    this.mark = now;
    numbers[TOTALS + system] += now - mark;
    const at = SPANS + (numbers[SPAN_COUNT] | 0) * SPAN_STRIDE;
    if (at >= numbers.length) return;
    numbers[SPAN_COUNT]++;
    numbers[at] = system;
    numbers[at + 1] = mark + this.shift;
    numbers[at + 2] = now + this.shift;
  }

  addCounts(counts: Int32Array): void {
    for (let i = 0; i < counts.length; i++) this.numbers[COUNTS + i] += counts[i];
  }

  count(counter: number): number {
    return this.numbers[COUNTS + counter];
  }

  /** Milliseconds since the last call. */
  takeTotal(system: number): number {
    const total = this.numbers[TOTALS + system];
    this.numbers[TOTALS + system] = 0;
    return total;
  }

  spans(): { system: number; start: number; end: number }[] {
    return Array.from({ length: this.numbers[SPAN_COUNT] }, (_, i) => {
      const [system, start, end] = this.numbers.subarray(SPANS + i * SPAN_STRIDE);
      return { system, start, end };
    });
  }
}
