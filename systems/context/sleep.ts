// A character is settled while standing still is known to change nothing. A settled character without input sleeps.
// Whatever could move a character that stands still has to call `wake`, or for everyone `Tick.wakeAll`.
import type { Components } from '../../components';
import { Claim } from '../../components/tick-state';
import type { Tick } from './tick';

export function wake({ Last }: Components, id: number): void {
  Last.sleepVersion[id] = 0;
}

export function isSettled({ Last }: Components, id: number, tick: Tick): boolean {
  return Last.sleepVersion[id] === tick.version;
}

/** Whether a character is settled, and nothing asks it to move in this tick. */
export function isAsleep(components: Components, tick: Tick, id: number): boolean {
  const { Velocity, TickState, ShapedInput } = components;
  return (
    isSettled(components, id, tick) &&
    ShapedInput.x[id] === 0 &&
    ShapedInput.z[id] === 0 &&
    Velocity.x[id] === 0 &&
    Velocity.y[id] === 0 &&
    Velocity.z[id] === 0 &&
    TickState.overrides[id] === 0 &&
    (TickState.claims[id] & Claim.Substeps) === 0
  );
}
