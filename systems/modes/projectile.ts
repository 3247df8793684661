import { BLOCKING } from '../../collision/filter';
import { Hit, Shape } from '../../collision/shapes';
import { EventType } from '../../components/events';
import { Vec3 } from '../../math/vec3';
import type { Character, Mover } from '../context/mover';
import { safeAdvance } from '../motion/depenetrate';
import { colliderVelocity } from '../motion/platform/collider-motion';
import { emit, reportObstacle } from '../motion/report';
import { shove } from '../motion/shove';
import { isSupported } from '../motion/support';

/** A speed that a fall of this many slops would give is still rest. */
const CREEP_IN_SLOPS = 4;

const gain = new Vec3();
const displacement = new Vec3();
const surface = new Vec3();
const widened = new Shape();
const support = new Hit();

export function proposeProjectile(m: Character): void {
  const { velocity: v, move, profile, seconds, id } = m;
  const { MovementMode, Homing, VelocityGain } = m.components;
  m.constrain(v);
  move.copy(v);
  // A projectile that has stuck stays until it is given a velocity, or until the surface is gone.
  if (MovementMode.resting[id] === 0 || profile.bounces || !v.isZero() || !isTouching(m.toMover())) {
    v.y = Math.max(v.y - m.gravity * profile.projectileGravityScale * seconds, Math.min(v.y, -profile.terminalSpeed));
    if (Homing.acceleration[id] > 0) home(m);
    limitSpeed(m);
    m.constrain(v);
  }
  gain.copy(v);
  gain.subtract(move);
  gain.store(VelocityGain, id);
  move.x = ((move.x + v.x) / 2) * seconds;
  move.y = ((move.y + v.y) / 2) * seconds;
  move.z = ((move.z + v.z) / 2) * seconds;
}

function isTouching(m: Mover): boolean {
  widened.copy(m.capsule);
  widened.radius += m.profile.skin;
  return m.probe.findDeepest(BLOCKING, widened, m.position, m.hit);
}

function home({ components: { Homing, Position }, id, frame, velocity, seconds }: Character): void {
  gain.load(Homing, id);
  frame.toLocal(gain);
  displacement.load(Position, id);
  gain.subtract(displacement);
  if (!gain.normalize()) return;
  const speed = Homing.acceleration[id] * seconds;
  velocity.x += gain.x * speed;
  velocity.y += gain.y * speed;
  velocity.z += gain.z * speed;
}

function limitSpeed({ velocity: v, profile }: Character): void {
  const shrink = profile.projectileMaxSpeed / Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
  if (!(shrink < 1)) return;
  v.x *= shrink;
  v.y *= shrink;
  v.z *= shrink;
}

export function throwProjectile(m: Mover): void {
  const { velocity: v, profile, id } = m;
  const { MovementMode, VelocityGain } = m.components;
  gain.load(VelocityGain, id);
  displacement.copy(m.move);
  if (MovementMode.resting[id] !== 0 && !wasThrown(m) && isSupported(m, gain, support)) {
    v.clear();
    displacement.clear();
  }
  if (!safeAdvance(m, BLOCKING, displacement)) {
    // A resting projectile can fall through its slop without a hit, and is still at rest.
    const creeping = profile.bounces ? 2 * m.gravity * CREEP_IN_SLOPS * m.capsule.slop : 0;
    if (v.x * v.x + v.y * v.y + v.z * v.z > creeping) MovementMode.resting[id] = 0;
    return;
  }
  m.left = 1 - m.hit.fraction;
  if (wasThrown(m)) MovementMode.resting[id] = 0;
  v.x -= gain.x * m.left;
  v.y -= gain.y * m.left;
  v.z -= gain.z * m.left;
  if (MovementMode.resting[id] === 0) reportObstacle(m);
  if (profile.bounces) bounce(m);
  else rest(m);
}

/** Whether a projectile had more than a resting one's speed before the sub-step's `gain`. */
function wasThrown({ velocity, profile }: Mover): boolean {
  surface.copy(velocity);
  surface.subtract(gain);
  return surface.x * surface.x + surface.y * surface.y + surface.z * surface.z > profile.restSpeed * profile.restSpeed;
}

function bounce(m: Mover): void {
  const { velocity: v, profile } = m;
  const { normal: n } = m.hit;
  colliderVelocity(m, m.hit.entity, m.hit.point, surface);
  v.subtract(surface);
  const into = -(v.x * n.x + v.y * n.y + v.z * n.z);
  const pull = -(gain.x * n.x + gain.y * n.y + gain.z * n.z);
  // A bounce too low to last the sub-step is a slide. Followed one by one, such bounces would never end.
  const leaves = into * profile.bounciness > pull;
  const away = leaves ? into * profile.bounciness : 0;
  if (!leaves) {
    v.x += gain.x * m.left;
    v.y += gain.y * m.left;
    v.z += gain.z * m.left;
  }
  v.flatten(n);
  v.x = v.x * (1 - profile.bounceFriction) + n.x * away;
  v.y = v.y * (1 - profile.bounceFriction) + n.y * away;
  v.z = v.z * (1 - profile.bounceFriction) + n.z * away;
  v.add(surface);
  if (mayRest(m)) {
    rest(m);
    return;
  }
  m.components.MovementMode.resting[m.id] = 0;
  if (leaves) m.endEarly();
  else slideOn(m);
}

function slideOn(m: Mover): void {
  const { velocity: v, position } = m;
  const seconds = m.left * m.seconds;
  displacement.x = v.x * seconds;
  displacement.y = v.y * seconds;
  displacement.z = v.z * seconds;
  surface.copy(position);
  if (!shove(m, BLOCKING, displacement)) return;
  v.x = (position.x - surface.x) / seconds;
  v.y = (position.y - surface.y) / seconds;
  v.z = (position.z - surface.z) / seconds;
  if (mayRest(m)) rest(m);
}

function mayRest(m: Mover): boolean {
  const { velocity: v, profile } = m;
  const slow = v.x * v.x + v.y * v.y + v.z * v.z < profile.restSpeed * profile.restSpeed;
  return slow && (gain.isZero() || isSupported(m, gain, support));
}

function rest(m: Mover): void {
  const { MovementMode } = m.components;
  m.velocity.clear();
  if (MovementMode.resting[m.id] === 0) emit(m, EventType.Rested, m.hit.entity, m.hit.point, m.hit.normal);
  MovementMode.resting[m.id] = 1;
}
