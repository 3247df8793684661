// A rider's inertia, which a physics engine knows nothing of. The carry alone would give a body's speed for nothing.

import type { Components } from '../../../components';
import { ColliderFlag } from '../../../components/collider-state';
import { EventType } from '../../../components/events';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { emit } from '../report';
import { givesWay } from './bodies';
import { baseVelocity, colliderVelocity } from './collider-motion';

const MOVING_BODY = ColliderFlag.Dynamic | ColliderFlag.Moved;

const centre = new Vec3();
const travel = new Vec3();
const former = new Vec3();
const spin = new Vec3();
const impulse = new Vec3();

/** Whether a walker that takes `collider` for its floor comes on to a moving body from another floor. */
export function isBoarding({ FloorState, ColliderState }: Components, id: number, collider: number): boolean {
  return collider !== FloorState.collider[id] && isMovingBody(ColliderState.flags[collider]);
}

function isMovingBody(flags: number): boolean {
  return (flags & MOVING_BODY) === MOVING_BODY;
}

/** For a walker whose new floor, `m.floor`, has yet to be stored. The walker's velocity is relative, and stays. */
export function boardOnFoot(m: Mover): void {
  if (!isBoarding(m.components, m.id, m.floor.collider)) return;
  baseVelocity(m, m.components.FloorState.collider[m.id], former);
  slowBody(m);
}

/** For a character that lands on `m.floor`. Its velocity has been made relative to the floor as that was before. */
export function boardFromAir(m: Mover): void {
  if (!isMovingBody(m.components.ColliderState.flags[m.floor.collider])) return;
  former.load(m.components.Inherited, m.id);
  slowBody(m);
  m.velocity.x += travel.x;
  m.velocity.z += travel.z;
}

/**
 * An inelastic collision along the floor, between the body and a rider whose frame of reference has velocity `former`.
 * The body is never sped up or turned back. Leaves the velocity that the body loses in `travel`.
 */
function slowBody(m: Mover): void {
  const body = m.floor.collider;
  findTravel(m, body);
  const speed = Math.sqrt(travel.x * travel.x + travel.z * travel.z);
  const lead = speed > 0 ? speed - (former.x * travel.x + former.z * travel.z) / speed : 0;
  if (lead <= 0) {
    travel.clear();
    return;
  }
  const mass = m.components.ColliderState.mass[body];
  const loss = Math.min(lead * riderShare(m, body), speed);
  travel.x *= loss / speed;
  travel.z *= loss / speed;
  impulse.x = -travel.x * mass;
  impulse.z = -travel.z * mass;
  m.events.value = loss - speed;
  emit(m, EventType.Impulse, body, centre, impulse);
}

/**
 * Takes from `motion`, which a base gives to a walker over `seconds`, what the walker loses as a light body tips
 * under its feet. Only the body's share of their mass speeds the walker on. One that stands still loses nothing.
 */
export function slipOnTilt(m: Mover, base: number, motion: Vec3, seconds: number): void {
  if (!isMovingBody(m.components.ColliderState.flags[base]) || !givesWay(m, base)) return;
  const { velocity, floor } = m;
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  if (speed === 0) return;
  findTravel(m, base);
  spin.load(m.components.ColliderSpin, base);
  m.frame.toLocal(spin);
  const height = m.position.y + m.radius - centre.y;
  const lead = ((spin.x * velocity.z - spin.z * velocity.x) * height) / (speed * m.tick.seconds);
  if (lead <= 0) return;
  const loss = Math.min(lead / speed, 1) * riderShare(m, base) * seconds;
  motion.x -= velocity.x * loss;
  motion.y -= (floor.slopeX * velocity.x + floor.slopeZ * velocity.z) * loss;
  motion.z -= velocity.z * loss;
}

/** Sets `centre` to a body's centre, and `travel` to the centre's velocity. */
function findTravel(m: Mover, body: number): void {
  centre.load(m.components.ColliderTo, body);
  m.frame.toLocal(centre);
  colliderVelocity(m, body, centre, travel);
}

/** The rider's share of its own and a body's mass. */
function riderShare({ components: { ColliderState }, profile }: Mover, body: number): number {
  return profile.mass / (profile.mass + ColliderState.mass[body]);
}
