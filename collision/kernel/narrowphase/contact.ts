// The contact that the last distance test found.
import { add, scaled, sub, upright } from '../simd';

/** Metres. An axis nearer than this to an edge or a core has no direction away from it. */
export const TOUCHING: f32 = 1e-4;

/** The unit direction from the current primitive to the axis. */
export let normal: v128 = f32x4(0, 0, 0, 0);
export let onEdge: bool = false;
/** How far up the axis the nearest point is. */
let heightOnAxis: f32 = 0;

export function setContact(direction: v128, height: f32, edge: bool): void {
  normal = direction;
  heightOnAxis = height;
  onEdge = edge;
}

/** The closest point on the primitive, relative to the capsule's centre. */
export function contactPoint(offset: v128, distance: f32): v128 {
  return sub(add(offset, upright(heightOnAxis)), scaled(normal, distance));
}
