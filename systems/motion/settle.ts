import { WallMemory } from '../../components/crowding';
import { CrowdRole } from '../../components/tick-state';
import { MotionOverride } from '../context/motion-override';
import type { Mover } from '../context/mover';

/** Notes that a sub-step changed nothing, so that the character may sleep, unless neighbours are moving it. */
export function settle({ components: { Last, Crowding, TickState }, id, tick, overrides }: Mover): void {
  if (tick.reference || (overrides & MotionOverride.Shoved) !== 0) return;
  // A crowd checks in each tick that a remembered wall is still there, and takes a sleeper's on trust.
  if (Crowding.wall[id] !== WallMemory.None && TickState.crowd[id] !== CrowdRole.None) return;
  Last.sleepVersion[id] = tick.version;
}
