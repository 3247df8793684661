import { BLOCKING } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { EventType } from '../../components/events';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character, Mover } from '../context/mover';
import { safeAdvance } from '../motion/depenetrate';
import { borrow, loadBorrowed } from '../motion/platform/borrow';
import { surfaceVelocity } from '../motion/platform/collider-motion';
import { leaveRest, outrunsSupport, touches, touchesBase } from '../motion/platform/projectile-base';
import { emit, reportObstacle } from '../motion/report';
import { shove } from '../motion/shove';
import { Skid } from '../motion/skid';
import { isSupported } from '../motion/support';

/**
 * Seconds. A bounce that would rise for less is part of a slide. Followed one by one, such bounces would never end.
 * This is no shorter than a usual sub-step, so that the number of bounces does not depend on the tick rate.
 */
const MIN_RISE_TIME = 1 / 30;

/** What gravity and homing add to the velocity in the sub-step. */
const gain = new Vec3();
/** The part of `gain` that no other surface bears. */
const pull = new Vec3();
const displacement = new Vec3();
/** The velocity of the surface that was hit. */
const surface = new Vec3();
/** The velocity of the surface on which a slide began. */
const ground = new Vec3();
const relative = new Vec3();
const drift = new Vec3();
const support = new Hit();
const skid = new Skid();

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

/** Whether a projectile touches its base, or else another collider, which becomes its base. */
function isTouching(m: Mover): boolean {
  const touching = touchesBase(m, support) || touches(m, BLOCKING, support);
  if (touching) m.components.Rest.collider[m.id] = support.entity;
  return touching;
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
  const { velocity: v, id } = m;
  const { MovementMode, VelocityGain } = m.components;
  gain.load(VelocityGain, id);
  if (MovementMode.resting[id] !== 0) {
    if (staysAtRest(m)) {
      lieStill(m);
      return;
    }
    setOff(m);
  }
  displacement.copy(m.move);
  if (!safeAdvance(m, BLOCKING, displacement)) return;
  m.left = 1 - m.hit.fraction;
  v.x -= gain.x * m.left;
  v.y -= gain.y * m.left;
  v.z -= gain.z * m.left;
  reportObstacle(m);
  if (m.profile.bounces) strike(m);
  else rest(m, m.hit);
}

/** Whether a resting projectile has not been thrown, and is still held. Keeps the base up to date. */
function staysAtRest(m: Mover): boolean {
  if (gain.isZero()) {
    if (m.profile.bounces && !isTouching(m)) m.components.Rest.collider[m.id] = 0;
    return m.velocity.isZero();
  }
  if (!isSlow(m, gain) || !isSupported(m, gain, support) || outrunsSupport(m, support)) return false;
  takeBase(m, support);
  return true;
}

/** Whether the velocity is within `restSpeed` of another. */
function isSlow({ velocity, profile }: Mover, other: Vec3): boolean {
  const x = velocity.x - other.x;
  const y = velocity.y - other.y;
  const z = velocity.z - other.z;
  return x * x + y * y + z * z <= profile.restSpeed * profile.restSpeed;
}

/** Moves a resting projectile only out of the level, or by an additive motion source. */
function lieStill(m: Mover): void {
  m.velocity.clear();
  displacement.clear();
  if ((m.overrides & MotionOverride.Additive) !== 0) displacement.load(m.components.AdditiveVelocity, m.id);
  displacement.x *= m.seconds;
  displacement.y *= m.seconds;
  displacement.z *= m.seconds;
  safeAdvance(m, BLOCKING, displacement);
}

/** Ends a rest. The base has carried the projectile for the whole tick already. */
function setOff(m: Mover): void {
  const seconds = m.components.TickState.duration[m.id];
  leaveRest(m, drift);
  drift.x *= seconds;
  drift.y *= seconds;
  drift.z *= seconds;
  if (!drift.isZero()) borrow(m, drift);
}

function strike(m: Mover): void {
  pull.copy(gain);
  meetSurface(m);
  const leaves = bounce(m) || slide(m);
  if (!(isSlow(m, surface) && settle(m)) && leaves) m.endEarly();
}

/** Sets `surface` and `relative` for `m.hit`. */
function meetSurface(m: Mover): void {
  surfaceVelocity(m, m.hit, surface);
  relative.copy(m.velocity);
  relative.subtract(surface);
}

/** Applies the rule of a bounce to a hit that is more than the pressure of `pull`. True if the projectile leaves. */
function bounce(m: Mover): boolean {
  const { velocity: v, profile } = m;
  const { normal: n } = m.hit;
  const into = -(relative.x * n.x + relative.y * n.y + relative.z * n.z);
  const pressure = Math.max(-(pull.x * n.x + pull.y * n.y + pull.z * n.z), 0);
  // Without pressure, as on a wall or at terminal speed, the least rounding would count as a bounce.
  const least = Math.max(pressure * Math.max(MIN_RISE_TIME / m.seconds, 1), profile.restSpeed);
  if (into <= least) return false;
  const away = into * profile.bounciness > least ? into * profile.bounciness : 0;
  relative.flatten(n);
  v.x = relative.x * (1 - profile.bounceFriction) + n.x * away;
  v.y = relative.y * (1 - profile.bounceFriction) + n.y * away;
  v.z = relative.z * (1 - profile.bounceFriction) + n.z * away;
  v.add(surface);
  return away > 0;
}

/** Spends the rest of the sub-step on the surface of `m.hit`, and any others in the way. True if a bounce cuts that short. */
function slide(m: Mover): boolean {
  beginSlide(m);
  while (touchSurface(m)) {
    skid.solve(m);
    m.velocity.copy(skid.final);
    m.velocity.add(ground);
    if (!advanceSlide(m)) break;
    m.left *= 1 - m.hit.fraction;
    if (bouncesOutOfSlide(m)) return true;
  }
  m.left = 0;
  surface.copy(ground);
  return false;
}

function beginSlide({ velocity, left }: Mover): void {
  const { initial, free } = skid;
  skid.clear();
  ground.copy(surface);
  initial.copy(velocity);
  initial.subtract(ground);
  free.x = initial.x + gain.x * left;
  free.y = initial.y + gain.y * left;
  free.z = initial.z + gain.z * left;
}

function touchSurface(m: Mover): boolean {
  relative.copy(surface);
  relative.subtract(ground);
  return skid.touch(m, relative);
}

/** True if the slide has met another surface. */
function advanceSlide(m: Mover): boolean {
  const seconds = m.left * m.seconds;
  findDrift(m, ground);
  displacement.x = (skid.mean.x + drift.x) * seconds;
  displacement.y = (skid.mean.y + drift.y) * seconds;
  displacement.z = (skid.mean.z + drift.z) * seconds;
  skid.surfaces.slide(displacement);
  return !displacement.isZero() && m.advance(BLOCKING, displacement);
}

function bouncesOutOfSlide(m: Mover): boolean {
  meetSurface(m);
  pull.copy(gain);
  skid.surfaces.slide(pull);
  if (!bounce(m)) return false;
  reportObstacle(m);
  return true;
}

/** Sets `drift` to the part of a surface's velocity that the projectile has not been carried by in this tick. */
function findDrift(m: Mover, velocity: Vec3): void {
  const seconds = m.components.TickState.duration[m.id];
  loadBorrowed(m, drift);
  drift.x = velocity.x - drift.x / seconds;
  drift.y = velocity.y - drift.y / seconds;
  drift.z = velocity.z - drift.z / seconds;
}

/** Brings a slow projectile to rest, if it would stay there. True if so. */
function settle(m: Mover): boolean {
  if (gain.isZero()) support.copy(m.hit);
  else if (!isSupported(m, gain, support)) return false;
  surfaceVelocity(m, support, surface);
  if (!isSlow(m, surface)) return false;
  rest(m, support);
  return true;
}

function rest(m: Mover, on: Hit): void {
  emit(m, EventType.Rested, on.entity, on.point, on.normal);
  m.components.MovementMode.resting[m.id] = 1;
  m.velocity.clear();
  takeBase(m, on);
  catchUp(m, on);
}

function takeBase({ components: { Rest }, id }: Mover, on: Hit): void {
  Rest.collider[id] = on.isCharacter ? 0 : on.entity;
}

/** Carries a projectile that has just come to rest for the remainder of the tick, which leaves nothing to repay. */
function catchUp(m: Mover, on: Hit): void {
  const { TickState } = m.components;
  const seconds = TickState.timeLeft[m.id] + m.left * m.seconds;
  surfaceVelocity(m, on, surface);
  findDrift(m, surface);
  TickState.borrows[m.id] = 0;
  displacement.x = drift.x * seconds;
  displacement.y = drift.y * seconds;
  displacement.z = drift.z * seconds;
  // The surface is in its last pose already.
  displacement.flatten(on.normal);
  shove(m, BLOCKING, displacement);
}
