// Carries a character along with the one whose head it stands on.

import { BLOCKING } from '../../collision/filter';
import type { Components } from '../../components';
import type { Profile } from '../../components/profile';
import { Vec3 } from '../../math/vec3';
import type { Character, Mover } from '../context/mover';
import { wake } from '../context/sleep';
import { loadCarry, noteCarry } from '../motion/platform/carry';
import { floorVelocity, isOnTop } from '../motion/platform/head';
import { shove } from '../motion/shove';

const carried = new Vec3();
const head = new Vec3();

/** Whether a character stands on top of another. */
export function ridesCharacter(c: Components, id: number, profile: Profile): boolean {
  const { Crowding, FloorState, Position, Capsule } = c;
  return (
    Crowding.onCharacter[id] !== 0 &&
    FloorState.grounded[id] !== 0 &&
    FloorState.collider[id] !== 0 &&
    isOnTop(profile, Capsule.radius[id], FloorState.pointY[id] - Position.y[id])
  );
}

/** Notes that a character cannot rise with a head under it. The news goes down a stack by one character in each tick. */
export function noteCapped({ components: { Crowding }, id }: Character): void {
  Crowding.capped[id] = Crowding.onCharacter[id];
}

/** Gives a rider the move that its support made in the last tick, since the next move is not known yet. */
export function carryOnHead(m: Mover): void {
  const { Contacts, Crowding, FloorState } = m.components;
  const support = FloorState.collider[m.id];
  carried.x = Contacts.velocityX[support] * m.tick.seconds;
  carried.y = Contacts.velocityY[support] * m.tick.seconds;
  carried.z = Contacts.velocityZ[support] * m.tick.seconds;
  if (carried.isZero()) return;
  m.frame.toLocal(carried);
  // A support that is held under the rider has no vertical speed to count on.
  if (Crowding.capped[m.id] !== 0) carried.y = 0;
  limitDescent(m);
  const { y } = m.position;
  shove(m, BLOCKING, carried);
  FloorState.pointY[m.id] += m.position.y - y;
  // A moving collider may have pushed the rider already.
  loadCarry(m, carried);
  noteCarry(m, carried);
  wake(m.components, m.id);
  m.store();
}

/**
 * Keeps `carried` to the descent that the support can go on with: its own, and that of a slope of 45 degrees.
 * A snap down to a floor is made only once, and as a speed would grow from rider to rider.
 */
function limitDescent(m: Mover): void {
  floorVelocity(m, m.floor.collider, true, head);
  const downhill = Math.sqrt(carried.x * carried.x + carried.z * carried.z);
  carried.y = Math.max(carried.y, Math.min(head.y * m.tick.seconds, 0) - downhill);
}
