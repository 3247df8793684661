// Takes a chunk of characters through a part of the schedule. Any thread may run any chunk, with the same result.

import { Count } from '../../systems/context/counts';
import type { Simulation, System } from '../../systems/context/simulation';
import { Feature } from '../../systems/context/tick';
import { leaveFrameSystem, resumeFrameSystem } from '../../systems/prepare/frames';
import { handOverSystem, takeBackMidMoveSystem, takeBackSystem } from '../../systems/prepare/hand-over';
import { modeEntrySystem } from '../../systems/prepare/mode-entry';
import type { Meter } from '../profiler/meter';
import { isInRound, isMidMove, PASSES, ROUND_BEGIN, ROUND_END, timerOf } from './passes';

export enum StageFlag {
  /** The game's own code ran before the stage. */
  Resumes = 1,
  /** The game's own code runs after the stage. */
  Yields = 2,
  /** Each chunk runs all of its rounds, without waiting for the others. */
  Loops = 4,
}

/** The passes between two places at which every chunk waits for the others. */
export class Stage {
  first = 0;
  end = 0;
  round = 0;
  /** `StageFlag` bits. */
  flags = 0;
}

/** A reference run skips no pass. Its rounds are still those of any other run, since they set the order of events. */
const EVERY_PASS = ~(Feature.CustomModes | Feature.Grid);
const HAND_OVER_TIMER = timerOf('placement');

export class ChunkRunner {
  readonly stage = new Stage();
  meter: Meter | null = null;

  constructor(private readonly sim: Simulation) {}

  run(chunk: number): void {
    const { sim, stage, meter } = this;
    const { chunks, tick } = sim;
    meter?.start();
    sim.features = tick.features | chunks.featuresOf(chunk) | (tick.reference ? EVERY_PASS : Feature.Always);
    sim.round = stage.round;
    if ((stage.flags & StageFlag.Resumes) !== 0) this.resume(chunk);
    for (let place = stage.first; place < stage.end; place++) {
      const pass = PASSES[place];
      const due = pass.once !== true || sim.round === 0;
      if (due && this.runSystem(pass.run, pass.needs, chunk, isInRound(place) && pass.once !== true))
        meter?.lap(pass.timer);
      if (place === ROUND_END - 1 && (stage.flags & StageFlag.Loops) !== 0 && chunks.hasActive(chunk)) {
        place = ROUND_BEGIN - 1;
        sim.round++;
      }
    }
    if ((stage.flags & StageFlag.Yields) !== 0) this.yield(chunk);
    chunks.setFeatures(chunk, sim.features);
    if (meter !== null) this.flushCounts(meter);
  }

  /** Hands the counts to a meter, or without a meter discards them. */
  flushCounts(meter: Meter | null): void {
    const { counts, probe } = this.sim;
    counts[Count.Sweeps] += probe.kernel.takeSweeps();
    counts[Count.TrianglesTested] += probe.kernel.takeNarrowphaseTests();
    meter?.addCounts(counts);
    counts.fill(0);
  }

  /** False if the chunk has no need of the system. */
  private runSystem(system: System, needs: number, chunk: number, onlyActive: boolean): boolean {
    const { sim } = this;
    const { chunks } = sim;
    const begin = chunks.beginOf(chunk);
    const end = onlyActive ? chunks.activeEndOf(chunk) : chunks.endOf(chunk);
    if ((needs & sim.features) === 0 || (onlyActive && begin === end)) return false;
    system(sim, onlyActive ? chunks.active : chunks.all, begin, end);
    return true;
  }

  private yield(chunk: number): void {
    this.runSystem(handOverSystem, Feature.Always, chunk, isInRound(this.stage.end));
    this.runSystem(leaveFrameSystem, Feature.Gravity, chunk, false);
    this.meter?.lap(HAND_OVER_TIMER);
  }

  private resume(chunk: number): void {
    const { sim } = this;
    const { first } = this.stage;
    if ((sim.features & Feature.Removals) !== 0) sim.chunks.dropAbsent(chunk, sim.components.TickState.present);
    this.runSystem(resumeFrameSystem, Feature.Gravity, chunk, false);
    this.runSystem(isMidMove(first) ? takeBackMidMoveSystem : takeBackSystem, Feature.Always, chunk, isInRound(first));
    this.runSystem(modeEntrySystem, Feature.ModeEntries, chunk, isInRound(first));
    this.meter?.lap(HAND_OVER_TIMER);
  }
}
