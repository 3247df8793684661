// Turns input and path requests into velocity: braking, turning and acceleration. Gravity is no part of it.
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';

/** A speed this many times the limit is braked. The margin keeps rounding from braking a character at full speed. */
const OVER_LIMIT = 1.01;
/**
 * A squared speed within this factor of the squared limit counts as at the limit.
 * Rounding would make that branch unpredictable.
 */
const AT_LIMIT = 1 + 1e-12;
/** Metres a second. Braking by friction alone would otherwise never reach zero. */
const STOPPED = 1e-4;

/** The rates and limits that a mode hands to `calcVelocity`. */
export class VelocityRules {
  /** The acceleration at full input. */
  maxAcceleration = DOUBLE_ZERO;
  readonly acceleration = new Vec3();
  /** Metres a second. A mode sets its own limit, which `takeInput` scales by the input's length and `speedScale`. */
  speedLimit = DOUBLE_ZERO;
  /** Metres a second: the limit at full input, and so the most that a path may ask for. */
  topSpeed = DOUBLE_ZERO;
  friction = DOUBLE_ZERO;
  drag = DOUBLE_ZERO;
  deceleration = DOUBLE_ZERO;
  brakesByFriction = true;
  /** Whether the velocity has no vertical part. */
  horizontal = false;

  takeInput(m: Character): void {
    const { id, profile } = m;
    const { ShapedInput, MovementMode } = m.components;
    const x = ShapedInput.x[id];
    // The mode may have changed since the input was taken.
    const y = this.horizontal === true ? 0 : ShapedInput.y[id];
    const z = ShapedInput.z[id];
    const topSpeed = this.speedLimit * MovementMode.speedScale[id];
    this.acceleration.x = x * this.maxAcceleration;
    this.acceleration.y = y * this.maxAcceleration;
    this.acceleration.z = z * this.maxAcceleration;
    this.topSpeed = topSpeed;
    const squared = x * x + y * y + z * z;
    const limit = squared * AT_LIMIT < 1 ? Math.sqrt(squared) * topSpeed : topSpeed;
    this.speedLimit = limit;
    if (limit < profile.minAnalogSpeed) this.speedLimit = profile.minAnalogSpeed;
  }
}

/** Updates `m.velocity` over `m.seconds`. @inline */
export function calcVelocity(m: Character, rules: VelocityRules): void {
  if ((m.overrides & (MotionOverride.Override | MotionOverride.Requested)) !== 0) {
    if ((m.overrides & MotionOverride.Override) === 0) followPath(m, rules);
    return;
  }
  const { velocity: v } = m;
  const pushing = !rules.acceleration.isZero();
  const overLimit = OVER_LIMIT * rules.speedLimit;
  const braking = !pushing || v.x * v.x + v.y * v.y + v.z * v.z > overLimit * overLimit;
  if (braking) brake(m, rules);
  accelerate(m, rules, !braking);
}

const path = new VelocityRules();
const wanted = new Vec3();

function followPath(m: Character, rules: VelocityRules): void {
  const { velocity: v } = m;
  takeRequest(m, rules);
  if ((m.overrides & MotionOverride.Outright) !== 0) v.copy(wanted);
  const limit = Math.max(rules.speedLimit, path.speedLimit);
  const braking = v.x * v.x + v.y * v.y + v.z * v.z > OVER_LIMIT * OVER_LIMIT * limit * limit;
  if (braking) {
    path.acceleration.copy(wanted);
    path.acceleration.add(rules.acceleration);
    path.friction = rules.friction;
    path.deceleration = rules.deceleration;
    path.brakesByFriction = rules.brakesByFriction;
    path.speedLimit = limit;
    brake(m, path);
  }
  accelerate(m, rules, !braking && !rules.acceleration.isZero());
  accelerateToRequest(m, rules);
}

/** Sets `wanted` and `path.speedLimit` to the request, at no more than the mode allows or the goal is away. */
function takeRequest(
  { components: { PathVelocity, PendingPath }, id, seconds }: Character,
  rules: VelocityRules,
): void {
  wanted.load(PathVelocity, id);
  if (rules.horizontal) wanted.y = 0;
  const asked = Math.sqrt(wanted.x * wanted.x + wanted.y * wanted.y + wanted.z * wanted.z);
  // The greatest speed from which whole sub-steps of braking still end at the goal.
  const distance = PendingPath.distance[id];
  const perStep = rules.maxAcceleration * seconds;
  const stoppable = Math.min(
    Math.sqrt((perStep * perStep) / 4 + 2 * rules.maxAcceleration * distance) - perStep / 2,
    distance / seconds,
  );
  const speed = Math.min(PendingPath.fullSpeed[id] === 0 ? asked : Infinity, rules.topSpeed, stoppable);
  const stretch = asked > 0 ? speed / asked : 0;
  wanted.x *= stretch;
  wanted.y *= stretch;
  wanted.z *= stretch;
  path.speedLimit = asked * stretch;
}

function accelerateToRequest(m: Character, rules: VelocityRules): void {
  const { velocity: v, seconds, id } = m;
  const { PendingPath } = m.components;
  const x = wanted.x - v.x;
  const y = wanted.y - v.y;
  const z = wanted.z - v.z;
  const gap = Math.sqrt(x * x + y * y + z * z);
  const rate = gap > rules.maxAcceleration * seconds ? rules.maxAcceleration / gap : 1 / seconds;
  path.acceleration.x = x * rate;
  path.acceleration.y = y * rate;
  path.acceleration.z = z * rate;
  path.speedLimit = Math.sqrt(wanted.x * wanted.x + wanted.y * wanted.y + wanted.z * wanted.z);
  accelerate(m, path, false);

  // A follower never passes its goal, whatever speed it came with.
  const travel = Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z) * seconds;
  const share = travel > PendingPath.distance[id] ? PendingPath.distance[id] / travel : 1;
  v.x *= share;
  v.y *= share;
  v.z *= share;
  PendingPath.distance[id] = Math.max(PendingPath.distance[id] - travel, 0);
}

function brake({ velocity: v, profile, seconds }: Character, rules: VelocityRules): void {
  const { acceleration: a } = rules;
  const speed = Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
  let friction = rules.friction;
  if (profile.brakingFriction !== null) friction = +profile.brakingFriction;
  let slower =
    speed - ((rules.brakesByFriction ? profile.brakingFactor * friction * speed : 0) + rules.deceleration) * seconds;
  if (a.x * v.x + a.y * v.y + a.z * v.z > 0) slower = Math.max(slower, rules.speedLimit);
  if (slower < STOPPED) {
    v.clear();
    return;
  }
  v.x *= slower / speed;
  v.y *= slower / speed;
  v.z *= slower / speed;
}

function accelerate({ velocity: v, seconds }: Character, rules: VelocityRules, turning: boolean): void {
  const { x: ax, y: ay, z: az } = rules.acceleration;
  let { x, y, z } = v;
  if (turning === true) {
    // Friction swings the velocity towards the input.
    const share = Math.min(rules.friction * seconds, 1);
    const stretch = Math.sqrt((x * x + y * y + z * z) / (ax * ax + ay * ay + az * az));
    x += (ax * stretch - x) * share;
    y += (ay * stretch - y) * share;
    z += (az * stretch - z) * share;
  }
  if (rules.drag > 0) {
    const kept = 1 - Math.min(rules.drag * seconds, 1);
    x *= kept;
    y *= kept;
    z *= kept;
  }
  // Speed beyond the limit may last, but cannot grow.
  const limit = rules.speedLimit * rules.speedLimit;
  const maxSquared = x * x + y * y + z * z > limit * AT_LIMIT ? x * x + y * y + z * z : limit;
  x += ax * seconds;
  y += ay * seconds;
  z += az * seconds;
  const squared = x * x + y * y + z * z;
  const shrink = squared > maxSquared ? Math.sqrt(maxSquared / squared) : 1;
  v.x = x * shrink;
  v.y = y * shrink;
  v.z = z * shrink;
}
