// Shows stored triangles as seen from the probe: relative to its centre, so f32 is as exact anywhere in the world.
import { alongAxis, isTurned, positionOf, rowOf } from './collider';
import { allX, allY, allZ, dot, dots, sub, vector } from './lanes';
import { cornersX, cornersY, cornersZ, normalOf } from './triangle';

export let centreX: f64 = 0;
export let centreY: f64 = 0;
export let centreZ: f64 = 0;

export let collider: usize = 0;
/** The centre in the collider's frame, and what rounding it to f32 left out. */
export let localCentre: v128 = f32x4(0, 0, 0, 0);
let localRemainder: v128 = f32x4(0, 0, 0, 0);

/** The triangle in view: its address, its corners a coordinate at a time, and its normal. */
export let triangle: usize = 0;
export let xs: v128 = f32x4(0, 0, 0, 0);
export let ys: v128 = f32x4(0, 0, 0, 0);
export let zs: v128 = f32x4(0, 0, 0, 0);
export let face: v128 = f32x4(0, 0, 0, 0);

export function lookFrom(x: f64, y: f64, z: f64): void {
  centreX = x;
  centreY = y;
  centreZ = z;
  collider = 0;
}

export function lookAtCollider(next: usize): void {
  if (next === collider) return;
  collider = next;
  const x = centreX - positionOf(next, 0);
  const y = centreY - positionOf(next, 1);
  const z = centreZ - positionOf(next, 2);
  if (isTurned(next))
    setLocalCentre(alongAxis(next, 0, x, y, z), alongAxis(next, 1, x, y, z), alongAxis(next, 2, x, y, z));
  else setLocalCentre(x, y, z);
}

function setLocalCentre(x: f64, y: f64, z: f64): void {
  localCentre = vector(f32(x), f32(y), f32(z));
  localRemainder = vector(f32(x - f32(x)), f32(y - f32(y)), f32(z - f32(z)));
}

/** `next` belongs to the collider in view. */
export function lookAtTriangle(next: usize): void {
  triangle = next;
  xs = sub(sub(cornersX(next), allX(localCentre)), allX(localRemainder));
  ys = sub(sub(cornersY(next), allY(localCentre)), allY(localRemainder));
  zs = sub(sub(cornersZ(next), allZ(localCentre)), allZ(localRemainder));
  face = normalOf(next);
  if (isTurned(collider)) turn(rowOf(collider, 0), rowOf(collider, 1), rowOf(collider, 2));
}

function turn(rowX: v128, rowY: v128, rowZ: v128): void {
  const x = dots(rowX, xs, ys, zs);
  const y = dots(rowY, xs, ys, zs);
  zs = dots(rowZ, xs, ys, zs);
  xs = x;
  ys = y;
  face = vector(dot(rowX, face), dot(rowY, face), dot(rowZ, face));
}
