// The order of a tick.
import { arrivalSystem } from '../systems/arrival';
import { baseSystem } from '../systems/base';
import { crouchSystem } from '../systems/crouch';
import { floorSystem } from '../systems/floor';
import { forcesSystem } from '../systems/forces';
import { enterFrameSystem, leaveFrameSystem } from '../systems/frames';
import { gravitySystem } from '../systems/gravity';
import { inputSystem } from '../systems/input';
import { Feature } from '../systems/motion/tick';
import { movedSystem } from '../systems/moved';
import { outcomeSystem } from '../systems/outcome';
import { placementSystem } from '../systems/placement';
import { rotationSystem } from '../systems/rotation';
import type { Simulation, System } from '../systems/simulation';
import { sweepAndSlideSystem } from '../systems/sweep-and-slide';
import { velocitySystem } from '../systems/velocity';
import { startPathSystem, volumesSystem } from '../systems/volumes';

export interface Pass {
  readonly name: string;
  readonly run: System;
  /** It runs only for a chunk that has one of these `Feature` bits. */
  readonly needs: number;
}

const pass = (name: string, run: System, needs: number = Feature.Always): Pass => ({ name, run, needs });

export interface Schedule {
  readonly before: readonly Pass[];
  /** Repeated for the characters that have time left. A landing, an apex or a long tick leaves some. */
  readonly round: readonly Pass[];
  readonly after: readonly Pass[];
}

export const SCHEDULE: Schedule = {
  before: [
    pass('placement', placementSystem),
    pass('gravity', gravitySystem, Feature.Gravity),
    pass('gravity', enterFrameSystem, Feature.Gravity),
    pass('placement', arrivalSystem, Feature.Arrivals | Feature.Gravity),
    pass('volumes', startPathSystem, Feature.Volumes),
    pass('input', inputSystem),
    pass('base', baseSystem, Feature.Bases),
    pass('forces', forcesSystem, Feature.Forces),
    pass('crouch', crouchSystem, Feature.Crouching),
  ],
  round: [
    pass('velocity', velocitySystem),
    pass('sweep-and-slide', sweepAndSlideSystem),
    pass('floor', floorSystem),
    pass('volumes', volumesSystem, Feature.Volumes),
  ],
  after: [
    pass('crouch', crouchSystem, Feature.Crouching),
    pass('rotation', rotationSystem),
    pass('gravity', leaveFrameSystem, Feature.Gravity),
    pass('outcome', movedSystem, Feature.MoveEvents),
    pass('outcome', outcomeSystem),
  ],
};

/** Characters that go through the whole schedule together. Their rows and triangles stay in the processor's cache. */
const CHUNK = 128;
/** Rounds allowed after the last sub-step, for the changes of mode within it. */
const SPARE_ROUNDS = 3;
/** Seconds. Less than this is rounding. */
const NO_TIME = 1e-9;

const unfinished = new Uint32Array(CHUNK);

export function runTick(sim: Simulation, schedule: Schedule, ids: Uint32Array, count: number): void {
  for (let begin = 0; begin < count; begin += CHUNK)
    runChunk(sim, schedule, ids, begin, Math.min(begin + CHUNK, count));
}

function runChunk(sim: Simulation, schedule: Schedule, ids: Uint32Array, begin: number, end: number): void {
  sim.features = sim.tick.features | Feature.Always;
  sim.mover.firstEvent = sim.events.count;
  runPasses(schedule.before, sim, ids, begin, end);
  sim.round = 0;
  runPasses(schedule.round, sim, ids, begin, end);
  for (let left = keepUnfinished(sim, ids, begin, end); left > 0; left = keepUnfinished(sim, unfinished, 0, left)) {
    runPasses(schedule.round, sim, unfinished, 0, left);
  }
  runPasses(schedule.after, sim, ids, begin, end);
}

function runPasses(passes: readonly Pass[], sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = 0; i < passes.length; i++)
    if ((passes[i].needs & sim.features) !== 0) passes[i].run(sim, ids, begin, end);
}

/** Begins the next round, with those who need one in `unfinished`. Returns how many they are. */
function keepUnfinished(sim: Simulation, ids: Uint32Array, begin: number, end: number): number {
  const { Step, MovementMode } = sim.components;
  const round = ++sim.round;
  let count = 0;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (Step.timeLeft[id] > NO_TIME && round < sim.profiles[MovementMode.profile[id]].maxSubsteps + SPARE_ROUNDS) {
      unfinished[count++] = id;
    }
  }
  return count;
}
