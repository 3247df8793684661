// A character sleeps through a tick's sub-steps when they are known to change nothing.
import { Feature } from './motion/tick';
import type { Simulation } from './simulation';

/** Anything that could change where a settled character stands has unsettled it by now. */
const KEEPS_ALL_AWAKE = Feature.VolumesChanged | Feature.GameCode;

/** Copies into `awake` those that are not asleep, and returns how many they are. */
export function findAwake(sim: Simulation, ids: Uint32Array, begin: number, end: number, awake: Uint32Array): number {
  const { Velocity, Last, Step, StepInput } = sim.components;
  const version = (sim.features & KEEPS_ALL_AWAKE) === 0 ? sim.tick.version : -1;
  const steered = (sim.features & Feature.Steering) !== 0;
  let count = 0;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const asleep =
      Last.settledIn[id] === version &&
      StepInput.x[id] === 0 &&
      StepInput.z[id] === 0 &&
      Velocity.x[id] === 0 &&
      Velocity.y[id] === 0 &&
      Velocity.z[id] === 0 &&
      !(steered && Step.steering[id] !== 0);
    if (!asleep) awake[count++] = id;
  }
  return count;
}
