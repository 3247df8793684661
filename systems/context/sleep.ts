// A character sleeps through a tick's sub-steps when they are known to change nothing.

import type { Simulation } from './simulation';
import { Feature } from './tick';

/** Anything that could change where a settled character stands has unsettled it by now. */
const KEEPS_ALL_AWAKE = Feature.VolumesChanged | Feature.GameCode;

export function isAsleep({ components, features, tick }: Simulation, id: number): boolean {
  const { Velocity, Last, TickState, ShapedInput } = components;
  return (
    Last.sleepVersion[id] === tick.version &&
    (features & KEEPS_ALL_AWAKE) === 0 &&
    ShapedInput.x[id] === 0 &&
    ShapedInput.z[id] === 0 &&
    Velocity.x[id] === 0 &&
    Velocity.y[id] === 0 &&
    Velocity.z[id] === 0 &&
    ((features & Feature.Overrides) === 0 || TickState.overrides[id] === 0)
  );
}

/** Copies into `awake` those that are not asleep, and returns how many they are. */
export function findAwake(sim: Simulation, ids: Uint32Array, begin: number, end: number, awake: Uint32Array): number {
  let count = 0;
  for (let i = begin; i < end; i++) if (!isAsleep(sim, ids[i])) awake[count++] = ids[i];
  return count;
}
