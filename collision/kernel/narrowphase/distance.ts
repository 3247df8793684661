// The narrowphase test that every query is built on: the signed distance from the capsule's axis to the current primitive.
// Distance to a convex shape is convex, so the plane through the nearest point separates the two.

import { isSolid } from './primitive';
import { distanceToSolid } from './solid-distance';
import { distanceToTriangle } from './triangle-distance';

/**
 * The distance from an axis that rises `axis` metres from `offset`. The normal and the point are left in `contact.ts`.
 * The distance is negative when the axis penetrates: it is then the least translation that frees the axis.
 * @inline */
export function signedDistance(offset: v128, axis: f32): f32 {
  return isSolid ? distanceToSolid(offset, axis) : distanceToTriangle(offset, axis);
}
