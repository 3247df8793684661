// Times each system on each thread, on the path that really runs.

import type { Allocate } from '../../collision/allocate';
import { COUNTERS } from '../../systems/context/counts';
import type { ChunkRunner } from '../schedule/chunks';
import { GRID, PASSES, Timer } from '../schedule/passes';
import { Meter, meterBytes } from './meter';
import type { Profiler, ProfilerReport, Timing } from './report';

function timingOf(samples: number[]): Timing {
  const sorted = Float64Array.from(samples).sort();
  const quantile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return { median: quantile(0.5), p99: quantile(0.99), mean: meanOf(samples) };
}

const meanOf = (samples: number[]): number => samples.reduce((sum, sample) => sum + sample, 0) / (samples.length || 1);

interface Sample {
  readonly milliseconds: number;
  readonly characters: number;
  readonly counts: number[];
  /** For each thread, for each system. */
  readonly systems: number[][];
}

/** What a recording needs of a world. */
interface Profiled {
  readonly allocate: Allocate;
  readonly runner: ChunkRunner;
  readonly pool: {
    readonly workers: number;
    setMeters(meters: { numbers: Float64Array; began: number }[]): void;
  } | null;
  readonly registry: { readonly count: number };
  readonly gameSystems: readonly { readonly place: number; readonly timer: number }[];
  readonly systemNames: readonly string[];
  recording: Profiler | null;
}

export class Recording implements Profiler {
  private readonly meters: Meter[];
  private readonly samples: Sample[] = [];
  private ticks = 0;
  private tickBegan = 0;
  private counted = COUNTERS.map(() => 0);

  constructor(
    private readonly runtime: Profiled,
    private readonly window: number,
    spans: number,
  ) {
    const began = performance.timeOrigin + performance.now();
    const threads = 1 + (runtime.pool?.workers ?? 0);
    this.meters = Array.from(
      { length: threads },
      () => new Meter(new Float64Array(runtime.allocate(meterBytes(spans))), began),
    );
    runtime.runner.flushCounts(null);
    runtime.runner.meter = this.meters[0];
    runtime.pool?.setMeters(this.meters.slice(1).map(({ numbers }) => ({ numbers, began })));
  }

  beginTick(): void {
    this.tickBegan = performance.now();
  }

  endTick(): void {
    const { meters, runtime } = this;
    const counted = COUNTERS.map((_, counter) => meters.reduce((sum, meter) => sum + meter.count(counter), 0));
    this.samples[this.ticks++ % this.window] = {
      milliseconds: performance.now() - this.tickBegan,
      characters: runtime.registry.count,
      counts: counted.map((count, counter) => count - this.counted[counter]),
      systems: meters.map((meter) => runtime.systemNames.map((_, system) => meter.takeTotal(system))),
    };
    this.counted = counted;
  }

  report(): ProfilerReport {
    const { samples, meters, runtime } = this;
    const places = [
      ...runtime.gameSystems,
      { place: GRID, timer: Timer.Grid },
      ...PASSES.map(({ timer }, place) => ({ place, timer })),
    ].sort((a, b) => a.place - b.place);
    const order = new Set([Timer.Colliders, ...places.map(({ timer }) => timer), ...runtime.systemNames.keys()]);
    const systems = [...order].map((timer) => {
      const threads = meters.map((_, thread) => samples.map((sample) => sample.systems[thread][timer] ?? 0));
      const sums = samples.map((_, tick) => threads.reduce((sum, times) => sum + times[tick], 0));
      return { name: runtime.systemNames[timer], ...timingOf(sums), threads: threads.map(timingOf) };
    });
    const counters = COUNTERS.map((name, counter) => [name, meanOf(samples.map(({ counts }) => counts[counter]))]);
    return {
      ticks: samples.length,
      characters: meanOf(samples.map(({ characters }) => characters)),
      tick: timingOf(samples.map(({ milliseconds }) => milliseconds)),
      systems: systems.filter(({ mean }) => mean > 0),
      counters: Object.fromEntries(counters),
    };
  }

  trace(): string {
    const traceEvents = this.meters.flatMap((meter, tid) => [
      { ph: 'M', pid: 1, tid, name: 'thread_name', args: { name: tid ? `worker ${tid}` : 'calling thread' } },
      ...meter.spans().map(({ system, start, end }) => {
        const [ts, until] = [start, end].map((milliseconds) => Math.round(milliseconds * 1000));
        return {
          ph: 'X',
          pid: 1,
          tid,
          cat: 'bitecs-character',
          name: this.runtime.systemNames[system],
          ts,
          dur: until - ts,
        };
      }),
    ]);
    return JSON.stringify({ traceEvents });
  }

  stop(): ProfilerReport {
    const { runtime } = this;
    if (runtime.recording === this) {
      runtime.recording = runtime.runner.meter = null;
      runtime.pool?.setMeters([]);
    }
    return this.report();
  }
}
