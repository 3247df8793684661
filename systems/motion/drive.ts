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

  /** Sets the acceleration from the tick's input, and scales the mode's speed limit by it. */
  takeInput(m: Mover): void {
    const { id, profile } = m;
    const { StepInput, MovementMode } = m.components;
    const x = StepInput.x[id];
    const y = StepInput.y[id];
    const z = StepInput.z[id];
    this.acceleration.x = x * profile.acceleration;
    this.acceleration.y = y * profile.acceleration;
    this.acceleration.z = z * profile.acceleration;
    const analog = Math.sqrt(x * x + y * y + z * z) * this.speedLimit * MovementMode.speedScale[id];
    this.speedLimit = Math.max(analog, profile.minAnalogSpeed);
  }
}

/** Updates `m.velocity` over `m.seconds`. */
export function drive(m: Mover, d: Drive): void {
  const { velocity: v } = m;
  const pushing = !d.acceleration.isZero();
  const overLimit = OVER_LIMIT * d.speedLimit;
  const braking = !pushing || v.x * v.x + v.y * v.y + v.z * v.z > overLimit * overLimit;
  if (braking) brake(m, d);
  if (pushing) accelerate(m, d, !braking);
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

function accelerate({ velocity: v, seconds }: Mover, d: Drive, turning: boolean): void {
  const { x: ax, y: ay, z: az } = d.acceleration;
  let { x, y, z } = v;
  if (turning) {
    // Friction swings the velocity towards the input.
    const share = Math.min(d.friction * seconds, 1);
    const stretch = Math.sqrt((x * x + y * y + z * z) / (ax * ax + ay * ay + az * az));
    x += (ax * stretch - x) * share;
    y += (ay * stretch - y) * share;
    z += (az * stretch - z) * share;
  }
  // Speed beyond the limit may last, but cannot grow.
  const most = Math.max(d.speedLimit * d.speedLimit, x * x + y * y + z * z);
  x += ax * seconds;
  y += ay * seconds;
  z += az * seconds;
  const squared = x * x + y * y + z * z;
  const shrink = squared > most ? Math.sqrt(most / squared) : 1;
  v.x = x * shrink;
  v.y = y * shrink;
  v.z = z * shrink;
}
