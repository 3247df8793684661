// A character is settled while standing still is known to change nothing, and then it sleeps through its sub-steps.
// Whatever could change where it stands has to call `wake`, or for everyone `Tick.wakeAll`.
import type { Components } from '../../components';
import { Claim } from '../../components/tick-state';
import type { Mover } from './mover';
import type { Simulation } from './simulation';
import { Feature, type Tick } from './tick';

export function wake({ Last }: Components, id: number): void {
  Last.sleepVersion[id] = 0;
}

/** Notes that a sub-step changed nothing, so that the character may sleep, unless neighbours are moving it. */
export function settle({ components: { Last, Crowding }, id, tick, fences }: Mover): void {
  if (tick.reference || fences.pressed || Crowding.drift[id] !== 0) return;
  Last.sleepVersion[id] = tick.version;
  Last.sawVolumes[id] = 0;
}

export function isSettled({ Last }: Components, id: number, tick: Tick): boolean {
  return Last.sleepVersion[id] === tick.version;
}

/** Whether a character is settled, and nothing asks it to move in this tick. */
export function isAsleep({ components, features, tick }: Simulation, id: number): boolean {
  const { Velocity, TickState, ShapedInput } = components;
  return (
    isSettled(components, id, tick) &&
    (features & Feature.VolumesChanged) === 0 &&
    ShapedInput.x[id] === 0 &&
    ShapedInput.z[id] === 0 &&
    Velocity.x[id] === 0 &&
    Velocity.y[id] === 0 &&
    Velocity.z[id] === 0 &&
    TickState.overrides[id] === 0 &&
    (TickState.claims[id] & Claim.Substeps) === 0
  );
}
