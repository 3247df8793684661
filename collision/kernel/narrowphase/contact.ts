// What the last measurement found, besides the distance.
import { add, scaled, sub, upright } from '../simd';

/** Metres. An axis nearer than this to an edge or a core has no direction away from it. */
export const TOUCHING: f32 = 1e-4;

/** The unit direction from the part in view to the axis. */
export let normal: v128 = f32x4(0, 0, 0, 0);
export let onEdge: bool = false;
/** How far up the axis the nearest point is. */
let heightOnAxis: f32 = 0;

export function setContact(direction: v128, height: f32, edge: bool): void {
  normal = direction;
  heightOnAxis = height;
  onEdge = edge;
}

/** The point measured to, relative to the probe's centre. */
export function contactPoint(offset: v128, distance: f32): v128 {
  return sub(add(offset, upright(heightOnAxis)), scaled(normal, distance));
}
