// Gives a floor to a character that did not walk or fall to where it is.
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { startFalling, startWalking } from '../change-mode';
import { findFloor, findLanding } from './find-floor';

const snap = new Vec3();

/**
 * Starts a character walking if it has a floor, and falling if not. With `snaps`, the floor may be `snapLength` below.
 */
export function placeOnFloor(m: Mover, snaps: boolean): void {
  m.move.clear();
  if (!snaps) m.move.y = m.velocity.y;
  // The character is put there and does not land, so its velocity is already relative to the floor.
  if (findLanding(m) || (snaps && snapDown(m))) startWalking(m);
  else startFalling(m);
}

/** Snaps down to a floor. With no previous floor, steps are measured from the feet. */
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
