// Takes a chunk of characters through the schedule. Any thread may run any chunk, with the same result.
import { Count } from '../../systems/context/counts';
import type { Simulation } from '../../systems/context/simulation';
import { findAwake } from '../../systems/context/sleep';
import { CHUNK, Feature } from '../../systems/context/tick';
import type { Meter } from '../profiler/meter';
import { type Pass, SCHEDULE, type Schedule } from './passes';

export enum Phase {
  Prepare = 0,
  Move = 1,
}

/** Rounds allowed after the last sub-step, for the changes of mode within it. */
const SPARE_ROUNDS = 3;
/** Seconds. Less than this is rounding. */
const NO_TIME = 1e-9;

/** A game's own code may have asked for any of these. */
const ASKED_BY_GAME = Feature.GameCode | Feature.Forces | Feature.Crouching | Feature.Overrides;

export const chunksFor = (count: number): number => Math.ceil(count / CHUNK);

export class ChunkRunner {
  schedule: Schedule = SCHEDULE;
  meter: Meter | null = null;
  /** How many characters the order has, and how many of those, at its start, run none of the game's code. */
  count = 0;
  portable = 0;

  private readonly unfinished = new Uint32Array(CHUNK);

  constructor(private readonly sim: Simulation) {}

  /** Those with the game's code start a chunk of their own. */
  get chunks(): number {
    return chunksFor(this.portable) + chunksFor(this.count - this.portable);
  }

  beginOf(chunk: number): number {
    const first = chunksFor(this.portable);
    return chunk < first ? chunk * CHUNK : this.portable + (chunk - first) * CHUNK;
  }

  endOf(chunk: number): number {
    const begin = this.beginOf(chunk);
    return Math.min(begin + CHUNK, begin < this.portable ? this.portable : this.count);
  }

  run(phase: number, chunk: number): void {
    const { sim, meter } = this;
    const { order, chunkFeatures } = sim.store;
    const begin = this.beginOf(chunk);
    const end = this.endOf(chunk);
    sim.mover.pushes.clear();
    meter?.start();
    if (phase === Phase.Prepare) {
      sim.features = sim.tick.features | Feature.Always | (begin < this.portable ? 0 : ASKED_BY_GAME);
      if (sim.tick.reference) sim.features = -1;
      this.runPasses(this.schedule.before, order, begin, end);
      chunkFeatures[chunk] = sim.features;
    } else {
      sim.features = chunkFeatures[chunk];
      this.move(order, begin, end);
    }
    if (meter !== null) this.flushCounts(meter);
  }

  private move(ids: Uint32Array, begin: number, end: number): void {
    const { sim, schedule, unfinished } = this;
    const { counts } = sim.mover;
    this.runPasses(schedule.meet, ids, begin, end);
    let left = findAwake(sim, ids, begin, end, unfinished);
    counts[Count.Sleepers] += end - begin - left;
    for (sim.round = 0; left > 0; left = this.keepUnfinished(left)) {
      counts[Count.Rounds] += left;
      this.runPasses(schedule.round, unfinished, 0, left);
    }
    sim.mover.unfence();
    this.runPasses(schedule.after, ids, begin, end);
  }

  private runPasses(passes: readonly Pass[], ids: Uint32Array, begin: number, end: number): void {
    const { sim, meter } = this;
    for (let i = 0; i < passes.length; i++) {
      const pass = passes[i];
      if ((pass.needs & sim.features) === 0) continue;
      pass.run(sim, ids, begin, end);
      meter?.lap(pass.slot);
    }
  }

  /** Begins the next round, for those who need one. Returns how many they are. */
  private keepUnfinished(count: number): number {
    const { sim, unfinished } = this;
    const { TickState, MovementMode } = sim.components;
    const round = ++sim.round;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const id = unfinished[i];
      if (TickState.timeLeft[id] <= NO_TIME) continue;
      if (round < sim.profiles[MovementMode.profile[id]].maxSubsteps + SPARE_ROUNDS) unfinished[kept++] = id;
      else sim.mover.counts[Count.CapsHit]++;
    }
    return kept;
  }

  /** Hands what has been counted to a meter, or with none forgets it. */
  flushCounts(meter: Meter | null): void {
    const { counts, probe } = this.sim.mover;
    counts[Count.Sweeps] += probe.kernel.takeSweeps();
    counts[Count.TrianglesTested] += probe.kernel.takeNarrowphaseTests();
    meter?.addCounts(counts);
    counts.fill(0);
  }
}
