// Lets a moving collider push a character that is in its way.

import { Filter, STATIC_ONLY } from '../../../collision/filter';
import { MOVING } from '../../../collision/query-layout';
import { Hit } from '../../../collision/shapes';
import { ColliderFlag } from '../../../components/collider-state';
import { isOnGround, Mode } from '../../../components/movement-mode';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { land } from '../change-mode';
import { findLanding } from '../floor/find-floor';
import { isGentle } from '../floor/slopes';
import { swimsAtSurface } from '../immersion';
import { hitCeiling, reportHit, reportObstacle } from '../report';
import { shove } from '../shove';
import { beStruck, expel, givesWay } from './bodies';
import { borrow } from './borrow';
import { carriedPosition, catchUpWithBase, drag } from './carry';
import { colliderVelocity } from './collider-motion';
import { leaveRest } from './projectile-base';

/** Metres a second. A slower push only shifts a resting projectile, which would otherwise rest anew every few ticks. */
const NUDGE_SPEED = 0.25;

/** The least share of a step from a wall that counts as parting from it. A thinner wedge would fling a walker out. */
const MIN_PARTING = 0.2;

const here = new Vec3();
const push = new Vec3();
const surface = new Vec3();
const contact = new Hit();
const pusherOnly = new Filter(MOVING);

/**
 * `start` is where the mover was when the collider had its previous pose.
 * True if the collider has pressed on the mover, with `side` set to the direction in which it did.
 */
export function bePushed(m: Mover, collider: number, start: Vec3, side: Vec3): boolean {
  const { ColliderState, MovementMode } = m.components;
  if (!findPush(m, collider, start)) {
    expel(m, pusherOnly);
    return false;
  }
  const struck = (ColliderState.flags[collider] & ColliderFlag.Dynamic) !== 0 && !isGentle(contact);
  if (struck) beStruck(m, pusherOnly);
  if (struck && givesWay(m, collider)) {
    reportObstacle(m);
    return false;
  }
  if (swimsAtSurface(m)) keepInWater(m);
  if (isOnGround(MovementMode.mode[m.id])) pushWalker(m);
  else if (MovementMode.resting[m.id] !== 0) pushResting(m, collider, struck);
  else pushInAir(m, collider, struck);
  side.copy(contact.normal);
  return true;
}

/** Sets `push` by a sweep relative to the collider, so that no speed takes the collider through the character. */
function findPush(m: Mover, collider: number, start: Vec3): boolean {
  const { position } = m;
  here.copy(position);
  carriedPosition(m, collider, start, position);
  push.copy(here);
  push.subtract(position);
  pusherOnly.only = collider;
  const blocked = shove(m, pusherOnly, push);
  push.copy(position);
  push.subtract(here);
  position.copy(here);
  if (blocked) contact.copy(m.hit);
  return blocked;
}

/** Pushes a walker: straight up by a floor, and along the ground by a wall, however either leans. */
function pushWalker(m: Mover): void {
  const { normal } = contact;
  const depth = push.x * normal.x + push.y * normal.y + push.z * normal.z;
  if (isGentle(contact)) {
    push.clear();
    push.y = depth / normal.y;
    shove(m, STATIC_ONLY, push);
    m.floor.point.add(push);
    return;
  }
  reportObstacle(m);
  if (hitCeiling(m) || normal.y >= m.profile.minWalkableNormalY) return;
  levelPush();
  lengthenForSlope(m);
  m.move.x = push.x;
  m.move.z = push.z;
  drag(m, STATIC_ONLY);
}

/** Makes `push` the level one that gets as clear of a leaning wall. */
function levelPush(): void {
  const { x, y, z } = contact.normal;
  const extra = (push.y * y) / (x * x + z * z);
  push.x += x * extra;
  push.y = 0;
  push.z += z * extra;
}

/** A floor that falls away under a leaning wall takes a walker back towards that wall, so the push has to go further. */
function lengthenForSlope({ floor: { slopeX, slopeZ } }: Mover): void {
  const { x, y, z } = contact.normal;
  const flat = x * x + z * z;
  const shortfall = -y * (slopeX * push.x + slopeZ * push.z);
  if (shortfall <= 0) return;
  const extra = shortfall / Math.max(flat + y * (slopeX * x + slopeZ * z), MIN_PARTING * flat);
  push.x += x * extra;
  push.z += z * extra;
}

/** Has a steep hull push a swimmer along the surface, as an upright one would. */
function keepInWater(m: Mover): void {
  const { normal } = contact;
  if (normal.y <= 0 || normal.y >= m.profile.minWalkableNormalY || isGentle(contact)) return;
  levelPush();
  normal.y = 0;
  normal.normalize();
}

/** Pushes a resting projectile. One that does not bounce sticks to the pusher. */
function pushResting(m: Mover, collider: number, struck: boolean): void {
  const { normal } = contact;
  const depth = push.x * normal.x + push.y * normal.y + push.z * normal.z;
  if (m.profile.bounces && depth > NUDGE_SPEED * m.tick.seconds) {
    leaveRest(m, surface);
    pushInAir(m, collider, struck);
    return;
  }
  reportObstacle(m);
  shove(m, STATIC_ONLY, push);
  if (!m.profile.bounces) m.components.Rest.collider[m.id] = collider;
}

/** Pushes a character that is off the ground. `struck` says that a body's momentum has set the velocity already. */
function pushInAir(m: Mover, collider: number, struck: boolean): void {
  const { velocity: v } = m;
  const { normal } = contact;
  const { seconds } = m.tick;
  const depth = push.x * normal.x + push.y * normal.y + push.z * normal.z;
  const away = v.x * normal.x + v.y * normal.y + v.z * normal.z;
  shove(m, STATIC_ONLY, push);
  // If the character's own move will keep it ahead, the two never touch.
  if (away * seconds >= depth) {
    borrow(m, push);
    return;
  }

  m.hit.copy(contact);
  m.move.clear();
  if (normal.y > 0 && m.components.MovementMode.mode[m.id] === Mode.Falling && findLanding(m)) {
    reportHit(m);
    land(m);
    borrow(m, push);
    catchUpWithBase(m);
    return;
  }
  reportObstacle(m);
  if (struck) surface.copy(v);
  else colliderVelocity(m, collider, contact.point, surface);
  const speed = Math.max(surface.x * normal.x + surface.y * normal.y + surface.z * normal.z, away);
  v.x += normal.x * (speed - away);
  v.y += normal.y * (speed - away);
  v.z += normal.z * (speed - away);
  push.x = normal.x * speed * seconds;
  push.y = normal.y * speed * seconds;
  push.z = normal.z * speed * seconds;
  borrow(m, push);
}
