// The one question that every query asks: how far is the probe's upright axis from the part in view?
// Distance to a convex shape is convex, so the plane through the nearest point separates the two.
import { countMeasurement } from './counts';
import { add, dots, mostLane, roundingOf, xOf } from './lanes';
import { measureSolid, solidExtent } from './solid';
import { measureTriangle } from './triangle-distance';
import { isSolid, xs, ys, zs } from './view';

/**
 * The distance from an axis that rises `axis` metres from `offset`. The rest of the answer is in `contact.ts`.
 * When the axis is inside a solid or pierces a triangle, it is negative: the least move that frees it.
 */
export function measure(offset: v128, axis: f32): f32 {
  countMeasurement();
  return isSolid ? measureSolid(offset, axis) : measureTriangle(offset, axis);
}

/** At least how far the part in view reaches from the probe's centre, in a unit direction. */
export function extentAlong(direction: v128): f32 {
  if (isSolid) return solidExtent(direction);
  const rounding = dots(f32x4.abs(direction), roundingOf(xs), roundingOf(ys), roundingOf(zs));
  return xOf(mostLane(add(dots(direction, xs, ys, zs), rounding)));
}
