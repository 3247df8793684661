// The ranges within which every computation stays finite and accurate.
import type { Vec3, VectorColumns } from '../math/vec3';

/** Metres from the origin, on each axis. */
export const MAX_COORDINATE = 1e7;
/** Metres a second, on each axis. */
export const MAX_SPEED = 1e5;
/** Metres. */
export const MIN_RADIUS = 0.01;
export const MAX_HEIGHT = 1000;
/** A factor, for the scales in `MovementMode`. */
export const MAX_SCALE = 1000;
/** A `timeScale` below this freezes a character, whose tick would be all rounding. */
export const MIN_TIME_SCALE = 1e-3;
/** Metres a second squared. */
export const MAX_ACCELERATION = 1e9;

export function isPossiblePlace({ x, y, z }: VectorColumns, id: number): boolean {
  return Math.abs(x[id]) <= MAX_COORDINATE && Math.abs(y[id]) <= MAX_COORDINATE && Math.abs(z[id]) <= MAX_COORDINATE;
}

export function isPossibleCapsule({ radius, height }: Record<'radius' | 'height', Float64Array>, id: number): boolean {
  return radius[id] >= MIN_RADIUS && height[id] >= 2 * radius[id] && height[id] <= MAX_HEIGHT;
}

export function limitVelocity(velocity: Vec3): void {
  velocity.x = Math.min(Math.max(velocity.x, -MAX_SPEED), MAX_SPEED);
  velocity.y = Math.min(Math.max(velocity.y, -MAX_SPEED), MAX_SPEED);
  velocity.z = Math.min(Math.max(velocity.z, -MAX_SPEED), MAX_SPEED);
}
