// Turns input into velocity: braking, turning and acceleration. Gravity is no part of it.
import { Vec3 } from '../../collision/vec3';
import type { Mover } from './mover';

/** A speed this much over the limit is braked. The margin keeps rounding from braking a character at full speed. */
const OVER_LIMIT = 1.01;
/** Metres a second. Braking by friction alone would otherwise never reach zero. */
const STOPPED = 1e-4;

/** What a mode supplies. */
export class Drive {
  readonly acceleration = new Vec3();
  speedLimit = 0;
  friction = 0;
  deceleration = 0;

  /** Sets the acceleration and the speed limit from the tick's input. */
  takeInput(m: Mover): void {
    const { id, profile } = m;
    const { Step, MovementMode } = m.components;
    const x = Step.inputX[id];
    const y = Step.inputY[id];
    const z = Step.inputZ[id];
    this.acceleration.x = x * profile.acceleration;
    this.acceleration.y = y * profile.acceleration;
    this.acceleration.z = z * profile.acceleration;
    const analog = Math.sqrt(x * x + y * y + z * z) * profile.maxSpeed * MovementMode.speedScale[id];
    this.speedLimit = Math.max(analog, profile.minAnalogSpeed);
  }
}

/** Updates `m.velocity` over `m.seconds`. */
export function drive(m: Mover, d: Drive): void {
  const { velocity: v } = m;
  const pushing = !d.acceleration.isZero();
  const overLimit = OVER_LIMIT * d.speedLimit;
  if (!pushing || v.x * v.x + v.y * v.y + v.z * v.z > overLimit * overLimit) brake(m, d);
  else if (d.friction > 0) turn(m, d);
  if (pushing) accelerate(m, d);
}

function brake({ velocity: v, profile, seconds }: Mover, d: Drive): void {
  const { acceleration: a } = d;
  const speed = Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
  const friction = profile.brakingFactor * (profile.brakingFriction ?? d.friction);
  let slower = speed - (friction * speed + d.deceleration) * seconds;
  if (a.x * v.x + a.y * v.y + a.z * v.z > 0) slower = Math.max(slower, d.speedLimit);
  if (slower < STOPPED) {
    v.clear();
    return;
  }
  v.x *= slower / speed;
  v.y *= slower / speed;
  v.z *= slower / speed;
}

function turn({ velocity: v, seconds }: Mover, { acceleration: a, friction }: Drive): void {
  const share = Math.min(friction * seconds, 1);
  const stretch = Math.sqrt((v.x * v.x + v.y * v.y + v.z * v.z) / (a.x * a.x + a.y * a.y + a.z * a.z));
  v.x += (a.x * stretch - v.x) * share;
  v.y += (a.y * stretch - v.y) * share;
  v.z += (a.z * stretch - v.z) * share;
}

/** Speed beyond the limit may last, but cannot grow. */
function accelerate({ velocity: v, seconds }: Mover, { acceleration: a, speedLimit }: Drive): void {
  const most = Math.max(speedLimit * speedLimit, v.x * v.x + v.y * v.y + v.z * v.z);
  const x = v.x + a.x * seconds;
  const y = v.y + a.y * seconds;
  const z = v.z + a.z * seconds;
  const squared = x * x + y * y + z * z;
  const shrink = squared > most ? Math.sqrt(most / squared) : 1;
  v.x = x * shrink;
  v.y = y * shrink;
  v.z = z * shrink;
}
