// Gives a floor to a character that did not walk or fall to where it is.
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { startFalling, startWalking } from '../change-mode';
import { findFloor, findLanding } from './find-floor';

const snap = new Vec3();

/** Starts it walking if it has a floor, and falling if not. With `snaps`, the floor may be a snap's length below. */
export function placeOnFloor(m: Mover, snaps: boolean): void {
  m.move.clear();
  if (!snaps) m.move.y = m.velocity.y;
  // It does not land there but is put there, so its velocity is already relative to the floor.
  if (findLanding(m) || (snaps && snapDown(m))) startWalking(m);
  else startFalling(m);
}

/** With no floor before, steps count from the feet. */
function snapDown(m: Mover): boolean {
  const { floor, profile, position } = m;
  const { y } = position;
  floor.point.copy(position);
  floor.normal.clear();
  floor.normal.y = 1;
  floor.onEdge = floor.onCharacter = false;
  floor.collider = 0;
  m.limits.reach = profile.snapLength + profile.skin;
  if (!findFloor(m)) return false;
  // The snap is part of the teleport.
  snap.y = position.y - y;
  position.y = y;
  floor.point.y -= snap.y;
  m.displace(snap);
  return true;
}
