// The one question that every query asks: how far is the probe's upright axis from the part in view?
// Distance to a convex shape is convex, so the plane through the nearest point separates the two.

import { isSolid } from './primitive';
import { distanceToSolid } from './solid-distance';
import { distanceToTriangle } from './triangle-distance';

/**
 * The distance from an axis that rises `axis` metres from `offset`. The rest of the answer is in `contact.ts`.
 * When the axis is inside a solid or pierces a triangle, it is negative: the least move that frees it.
 * @inline */
export function signedDistance(offset: v128, axis: f32): f32 {
  return isSolid ? distanceToSolid(offset, axis) : distanceToTriangle(offset, axis);
}
