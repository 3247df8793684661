import { BLOCKING } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { Near } from '../../components/vicinity';
import { MotionOverride } from '../context/motion-override';
import type { Mover } from '../context/mover';
import { hasLeftSnapshot } from '../context/neighbours';

const overlap = new Hit();

/** Notes that a sub-step changed nothing, so that the character may sleep, unless neighbours are moving it. */
export function settle(m: Mover): void {
  const { components: c, id, tick } = m;
  if (tick.reference || (m.overrides & MotionOverride.Shoved) !== 0) return;
  // Two sleepers ignore each other, so one that has been put beside another has yet to find that out.
  if (hasLeftSnapshot(m, m.position)) return;
  // A collider that draws back wakes nobody that it no longer touches, yet may be what keeps the character squeezed.
  if ((c.Vicinity.near[id] & Near.Moving) !== 0 && isSqueezed(m)) return;
  c.Last.sleepVersion[id] = tick.version;
}

/** Whether the character has had to give up some of its skin. */
function isSqueezed({ probe, capsule, position }: Mover): boolean {
  if (!probe.findDeepest(BLOCKING, capsule, position, overlap)) return false;
  overlap.clearance = overlap.distance;
  return overlap.beganPenetrating(capsule);
}
