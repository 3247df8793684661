// Opens a pile. Pressure alone would not: its rim hardens into a wall, and its core sees too few neighbours to part.
// Instead each member drifts its own way at its own pace, through the others, until it comes to a place that is free.

import { Angle } from '../../math/angle';
import type { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { SEPARATION_SPEED } from '../context/snapshot';

/** Multiples of this spread evenly round a circle, and multiples of the other between 0 and 1. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const EVEN_STEP = Math.SQRT2;
/** The pace of the slowest, as a share of the fastest's. It has to get out of the middle in the end. */
const MIN_PACE = 0.4;
/** A drifter that makes less than this share of its step has met the level, and turns. */
const THWARTED = 0.5;

/** How far neighbours may turn a step aside, in its length. Below 1, so that they can never hold a drifter back. */
const MAX_SWAY = 0.5;

const angle = new Angle();

export function joinPile({ components: { Crowding }, id }: Mover): void {
  if (Crowding.drift[id] === 0) Crowding.drift[id] = id * GOLDEN_ANGLE;
}

/** Turns the step by which a member would get out of its neighbours into the step that it takes. */
export function addDrift({ components: { Crowding }, id, tick }: Mover, step: Vec3): void {
  // The root makes the pile spread evenly over its area.
  const length = Math.max(Math.sqrt((id * EVEN_STEP) % 1), MIN_PACE) * SEPARATION_SPEED * tick.seconds;
  angle.radians = Crowding.drift[id];
  angle.resolve();
  const sway = Math.min((MAX_SWAY * length) / Math.sqrt(step.x * step.x + step.y * step.y + step.z * step.z), 1);
  step.x = step.x * sway + angle.cos * length;
  step.y *= sway;
  step.z = step.z * sway + angle.sin * length;
}

/** Call it with the move made, and before `Position` has been told. */
export function turnIfThwarted({ components: { Crowding, Position }, id, position, move }: Mover): void {
  const made = (position.x - Position.x[id]) * move.x + (position.z - Position.z[id]) * move.z;
  if (made < THWARTED * (move.x * move.x + move.z * move.z)) Crowding.drift[id] += GOLDEN_ANGLE;
}
