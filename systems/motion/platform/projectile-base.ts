// A projectile's base is the collider that it rests on. `Velocity` is relative to the base at rest, and else the world's.

import { BLOCKING, Filter, MOVING_ONLY, STATIC_ONLY } from '../../../collision/filter';
import { MOVING, STATIC } from '../../../collision/query-layout';
import { Hit, Shape } from '../../../collision/shapes';
import { ColliderFlag } from '../../../components/collider-state';
import { DOUBLE_ZERO } from '../../../math/double-zero';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { isFrozen } from '../../context/time-scale';
import { predictFall } from '../predict-fall';
import { shove } from '../shove';
import { carriedPosition, ride } from './carry';
import { baseVelocity, conveyorVelocity } from './collider-motion';
import { limitInheritance } from './inherited';

const flight = new Vec3();
const carried = new Vec3();
const relative = new Vec3();
const carry = new Vec3();
const widened = new Shape();
const hit = new Hit();
const colliderOnly = new Filter(MOVING);
const baseOnly = new Filter(STATIC | MOVING);
/** The share of the tick after which the projectile meets its first collider. */
const first = { fraction: DOUBLE_ZERO };

/** Carries a projectile with the collider that it rests on, or is about to hit. */
export function carryProjectile(m: Mover): void {
  const { MovementMode, Rest, ColliderState } = m.components;
  const base = Rest.collider[m.id];
  if (MovementMode.resting[m.id] === 0) {
    joinTarget(m);
    return;
  }
  if ((ColliderState.flags[base] & ColliderFlag.Moved) !== 0) ride(m, base);
  if (conveyorVelocity(m, base, carry) && touchesBase(m, hit)) followBelt(m);
}

/** Moves a projectile with the belt whose velocity is `carry`, along the surface of `hit`. */
function followBelt(m: Mover): void {
  const { seconds } = m.tick;
  // A projectile that followed the belt's rim would stay stuck to the end.
  if (!hit.onEdge) carry.flatten(hit.normal);
  carry.x *= seconds;
  carry.y *= seconds;
  carry.z *= seconds;
  m.constrain(carry);
  shove(m, BLOCKING, carry);
}

/** Whether a projectile is within a skin of its base. Sets `contact` if so. */
export function touchesBase(m: Mover, contact: Hit): boolean {
  baseOnly.only = m.components.Rest.collider[m.id];
  return touches(m, baseOnly, contact);
}

export function touches(m: Mover, filter: Filter, contact: Hit): boolean {
  widened.copy(m.capsule);
  widened.radius += m.profile.skin;
  return m.probe.findDeepest(filter, widened, m.position, contact);
}

/** Whether a belt has carried a resting projectile on to a support that does not keep up with the belt. */
export function outrunsSupport(m: Mover, support: Hit): boolean {
  const { restSpeed } = m.profile;
  if (!conveyorVelocity(m, m.components.Rest.collider[m.id], relative)) return false;
  conveyorVelocity(m, support.entity, carry);
  relative.subtract(carry);
  return relative.x * relative.x + relative.y * relative.y + relative.z * relative.z > restSpeed * restSpeed;
}

/**
 * Makes the whole tick's motion of the first collider in the projectile's way, for the sub-steps to repay.
 * The projectile's own move then meets that collider as if the collider stood still.
 */
function joinTarget(m: Mover): void {
  if (isFrozen(m.components, m.id) || !findTarget(m)) return;
  if (m.sweepCapsule(STATIC_ONLY, flight, hit) && hit.fraction <= first.fraction) return;
  m.constrain(carry);
  if (!m.sweepCapsule(STATIC_ONLY, carry, hit)) m.position.add(carry);
}

/** Sets `carry` and `first` by the first moving collider in the projectile's way. False if there is none. */
function findTarget(m: Mover): boolean {
  const { probe, position } = m;
  predictFall(m, flight);
  // A slide stays within the slop, where a sweep of the capsule itself may find nothing.
  widened.copy(m.capsule);
  widened.radius += m.profile.skin;
  first.fraction = Infinity;
  let collider = probe.nextPassing(MOVING_ONLY, widened, position, flight, 0);
  for (; collider !== 0; collider = probe.nextPassing(MOVING_ONLY, widened, position, flight, collider)) {
    if (!meets(m, collider) || hit.fraction >= first.fraction) continue;
    first.fraction = hit.fraction;
    carry.copy(carried);
    carry.subtract(position);
  }
  return first.fraction <= 1;
}

/** Sweeps `flight` relative to a collider that has moved. A body with a mass is left to its exchange of momentum. */
function meets(m: Mover, collider: number): boolean {
  const flags = m.components.ColliderState.flags[collider];
  if ((flags & (ColliderFlag.Moved | ColliderFlag.Dynamic)) !== ColliderFlag.Moved) return false;
  carriedPosition(m, collider, m.position, carried);
  relative.copy(m.position);
  relative.add(flight);
  relative.subtract(carried);
  colliderOnly.only = collider;
  return m.probe.sweep(colliderOnly, widened, carried, relative, hit);
}

/** Ends a projectile's rest, and adds `inherited`, which is set to what the base gives, to the velocity. */
export function leaveRest(m: Mover, inherited: Vec3): void {
  const { MovementMode, Rest } = m.components;
  baseVelocity(m, Rest.collider[m.id], inherited);
  limitInheritance(m, inherited);
  m.velocity.add(inherited);
  MovementMode.resting[m.id] = Rest.collider[m.id] = 0;
}
