// What passes between a character and a collider with a mass, other than the character's own push.
import { type Filter, STATIC_ONLY } from '../../../collision/filter';
import { Hit } from '../../../collision/shapes';
import { ColliderFlag } from '../../../components/collider-state';
import { EventType } from '../../../components/events';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { isGentle } from '../floor/slopes';
import { emit } from '../report';
import { baseVelocity, colliderVelocity } from './collider-motion';
import { giveImpulse } from './impulse';

/**
 * In gravities: the most that a rider's weight speeds a body up by. An engine does not know that the body has
 * the rider's inertia too, so the whole weight would shoot a light body away.
 */
const MAX_LOAD_GRAVITIES = 3;
/** The share of its depth in a character by which a light body is sent out in a tick, as in Baumgarte's method. */
const SEPARATION_RATE = 0.25;
/** Metres a second. A body that is sent out no faster does not seem to bounce. */
const MAX_SEPARATION_SPEED = 1;
/** In radii. Expelling a body from a shallower overlap would make a crate tremble between its pusher and a wall. */
const MAX_RESTING_DEPTH = 0.25;

/** Metres a second at which a character backs out of a light body, in case a wall keeps the body from giving way. */
const BACKING_SPEED = 0.25;

const theirs = new Vec3();
const own = new Vec3();
const retreat = new Vec3();
const impulse = new Vec3();
const overlap = new Hit();

/** Whether a collider is a body that is lighter than the mover, and so is the one to give way. */
export function givesWay({ components: { ColliderState }, profile }: Mover, collider: number): boolean {
  return (ColliderState.flags[collider] & ColliderFlag.Dynamic) !== 0 && ColliderState.mass[collider] < profile.mass;
}

/**
 * Whether the body of an overlap has come into the mover and is to be sent out, while the mover stays.
 * A body that bounces on a head can have the same pose in two ticks. Any other body at rest was there first.
 */
export function isIntruder(m: Mover, hit: Hit): boolean {
  if (!givesWay(m, hit.entity) || isGentle(hit)) return false;
  const isOnHead = hit.distance > 0 && -hit.normal.y >= m.profile.minWalkableNormalY;
  return isOnHead || (m.components.ColliderState.flags[hit.entity] & ColliderFlag.Moved) !== 0;
}

/** Presses on a base that has a mass, for one tick. */
export function applyWeight(m: Mover, base: number): void {
  const gain = m.gravity * m.tick.seconds;
  colliderVelocity(m, base, m.floor.point, theirs);
  impulse.clear();
  impulse.y = -m.profile.mass * gain;
  m.events.value = MAX_LOAD_GRAVITIES * gain - theirs.y;
  emit(m, EventType.Impulse, base, m.floor.point, impulse);
}

/** An inelastic collision with the body of `m.hit`, which has run into the mover. `bodyOnly` sees just that body. */
export function beStruck(m: Mover, bodyOnly: Filter): void {
  const { hit, velocity } = m;
  const { normal, entity: body } = hit;
  const closing = closingSpeed(m, hit);
  if (closing <= 0) {
    expel(m, bodyOnly);
    return;
  }

  // The floor takes the vertical part of a blow to a walker.
  const grounded = m.components.FloorState.grounded[m.id] !== 0;
  const freedom = grounded ? 1 - normal.y * normal.y : 1;
  const mass = m.components.ColliderState.mass[body];
  const size = closing / (1 / mass + freedom / m.profile.mass);
  velocity.x += (normal.x * size) / m.profile.mass;
  velocity.y += grounded ? 0 : (normal.y * size) / m.profile.mass;
  velocity.z += (normal.z * size) / m.profile.mass;

  const separation = findSunkBody(m, bodyOnly) ? separationSpeed(m) : 0;
  sendBack(m, hit, size / mass + separation, givesWay(m, body) ? closing * m.tick.seconds : 0);
}

/** Sends a light body out of the mover by the shortest way. A sweep misses a body that is inside and comes no deeper. */
export function expel(m: Mover, bodyOnly: Filter): void {
  if (!findSunkBody(m, bodyOnly) || isGentle(overlap)) return;
  const depth = m.capsule.radius - overlap.distance;
  const gain = closingSpeed(m, overlap) + separationSpeed(m);
  if (depth > MAX_RESTING_DEPTH * m.radius && gain > 0) sendBack(m, overlap, gain, depth);
}

/** Sets `overlap`. False unless the body overlaps the mover and is to give way. */
function findSunkBody(m: Mover, bodyOnly: Filter): boolean {
  return givesWay(m, bodyOnly.only) && m.probe.findDeepest(bodyOnly, m.capsule, m.position, overlap);
}

function separationSpeed({ capsule, tick }: Mover): number {
  return Math.min((SEPARATION_RATE * (capsule.radius - overlap.distance)) / tick.seconds, MAX_SEPARATION_SPEED);
}

/** How fast the body of a hit nears the mover. Leaves the body's velocity at the hit in `theirs`. */
function closingSpeed(m: Mover, { entity, point, normal }: Hit): number {
  const { FloorState } = m.components;
  baseVelocity(m, FloorState.grounded[m.id] !== 0 ? FloorState.collider[m.id] : 0, own);
  own.add(m.velocity);
  colliderVelocity(m, entity, point, theirs);
  return (theirs.x - own.x) * normal.x + (theirs.y - own.y) * normal.y + (theirs.z - own.z) * normal.z;
}

/** Changes the velocity of the body of a hit, which is in `theirs`, by `gain` away from the mover. */
function sendBack(m: Mover, hit: Hit, gain: number, spread: number): void {
  const { normal } = hit;
  const size = gain * m.components.ColliderState.mass[hit.entity];
  impulse.x = -normal.x * size;
  impulse.y = -normal.y * size;
  impulse.z = -normal.z * size;
  m.events.value = gain - theirs.x * normal.x - theirs.y * normal.y - theirs.z * normal.z;
  giveImpulse(m, hit, impulse, spread);
}

/** Moves the mover a little way out of a body that is to give way, if the mover is the one who presses. */
export function backAway(m: Mover, { normal, distance }: Hit): void {
  if (!m.velocity.opposes(normal)) return;
  const length = Math.min(m.capsule.radius - distance, BACKING_SPEED * m.seconds);
  retreat.x = normal.x * length;
  retreat.z = normal.z * length;
  m.constrainOnGround(retreat);
  if (!m.sweepCapsule(STATIC_ONLY, retreat, overlap)) m.displace(retreat);
}
