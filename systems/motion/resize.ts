import { BLOCKING } from '../../collision/filter';
import { Hit, Shape } from '../../collision/shapes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { wake } from '../context/sleep';
import { findNudge } from './find-depenetration';

const at = new Vec3();
const nudge = new Vec3();
const overlap = new Hit();
const narrowed = new Shape();

/**
 * Gives the character the size `m.radius` and `m.height`, keeping its feet in place on the ground and its centre off it.
 * With `keepsFeet`, the feet stay in place off the ground too.
 * `shift` is set to how far the feet move, which includes up to a skin to clear a leaning wall.
 * False, with nothing changed, if the capsule grows and has no room.
 */
export function resize(m: Mover, shift: Vec3, keepsFeet = false): boolean {
  const { Capsule, Last } = m.components;
  const { id, capsule } = m;
  if (keepsFeet) shift.clear();
  else findResizeShift(m, shift);
  if (m.height > Capsule.height[id] || m.radius > Capsule.radius[id]) {
    m.fitCapsule();
    // What is within two slops counts as touching, not overlapping.
    narrowed.copy(capsule);
    narrowed.radius -= 2 * capsule.slop;
    at.copy(m.position);
    at.add(shift);
    if (m.probe.findDeepest(BLOCKING, narrowed, at, overlap)) {
      if (!findNudge(m, at, nudge)) return false;
      shift.add(nudge);
    }
  }
  m.fitCapsule();
  m.displace(shift);
  Capsule.radius[id] = Last.radius[id] = m.radius;
  Capsule.height[id] = Last.height[id] = m.height;
  wake(m.components, id);
  return true;
}

/** Sets `shift` to how far `resize` would move the feet. */
export function findResizeShift(m: Mover, shift: Vec3): void {
  const { Capsule, FloorState } = m.components;
  shift.clear();
  if (FloorState.grounded[m.id] === 0) shift.y = (Capsule.height[m.id] - m.height) / 2;
  m.constrain(shift);
}
