// What passes between a character and a collider with a mass, other than the character's own push.
import { type Filter, STATIC_ONLY } from '../../../collision/filter';
import { Hit } from '../../../collision/shapes';
import { ColliderFlag } from '../../../components/collider-state';
import { EventType } from '../../../components/events';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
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

/** Metres a second at which a character backs out of a light body, in case a wall keeps the body from giving way. */
const BACKING_SPEED = 0.25;

const theirs = new Vec3();
const own = new Vec3();
const retreat = new Vec3();
const impulse = new Vec3();
const overlap = new Hit();

/** Whether a collider is a body in motion that is lighter than the mover, and so is the one to give way. */
export function givesWay({ components: { ColliderState }, profile }: Mover, collider: number): boolean {
  const loose = ColliderFlag.Dynamic | ColliderFlag.Moved;
  return (ColliderState.flags[collider] & loose) === loose && ColliderState.mass[collider] < profile.mass;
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
  const { FloorState, ColliderState } = m.components;
  const { hit, velocity, id } = m;
  const { normal, entity: body } = hit;
  const grounded = FloorState.grounded[id] !== 0;
  baseVelocity(m, grounded ? FloorState.collider[id] : 0, own);
  own.add(velocity);
  colliderVelocity(m, body, hit.point, theirs);
  const speed = theirs.x * normal.x + theirs.y * normal.y + theirs.z * normal.z;
  const closing = speed - own.x * normal.x - own.y * normal.y - own.z * normal.z;
  if (closing <= 0) return;

  // The floor takes the vertical part of a blow to a walker.
  const freedom = grounded ? 1 - normal.y * normal.y : 1;
  const mass = ColliderState.mass[body];
  const size = closing / (1 / mass + freedom / m.profile.mass);
  velocity.x += (normal.x * size) / m.profile.mass;
  velocity.y += grounded ? 0 : (normal.y * size) / m.profile.mass;
  velocity.z += (normal.z * size) / m.profile.mass;

  const sunk = givesWay(m, body) && m.probe.findDeepest(bodyOnly, m.capsule, m.position, overlap);
  const depth = sunk ? m.capsule.radius - overlap.distance : 0;
  const total = size + mass * Math.min((SEPARATION_RATE * depth) / m.tick.seconds, MAX_SEPARATION_SPEED);
  impulse.x = -normal.x * total;
  impulse.y = -normal.y * total;
  impulse.z = -normal.z * total;
  m.events.value = total / mass - speed;
  giveImpulse(m, hit, impulse);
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
