// Shows colliders as seen from the probe: in its frame and from its centre, so f32 is as exact anywhere in the world.
import { MESH } from '../exchange';
import { alongAxis, isScaled, isTurned, kindOf, positionOf, rowOf, scaleOf, sizeOf, toLocal } from './collider';
import { frameAxis, isFrameTurned } from './frame';
import { all, allX, allY, allZ, dot, dots, mul, scaled, sub, vector, xOf, yOf, zOf } from './lanes';
import { cornersX, cornersY, cornersZ, normalOf } from './triangle';

export let centreX: f64 = 0;
export let centreY: f64 = 0;
export let centreZ: f64 = 0;

export let collider: usize = 0;
export let isSolid: bool = false;
/** The centre, along the collider's axes and in its units. */
export let localX: f64 = 0;
export let localY: f64 = 0;
export let localZ: f64 = 0;
/** The same as f32, and what rounding it to that left out. */
export let localCentre: v128 = f32x4(0, 0, 0, 0);
let localRemainder: v128 = f32x4(0, 0, 0, 0);
/** The probe's three axes along the collider's. Not set for a mesh that needs no turning. */
export let axisX: v128 = f32x4(0, 0, 0, 0);
export let axisY: v128 = f32x4(0, 0, 0, 0);
export let axisZ: v128 = f32x4(0, 0, 0, 0);
let needsTurning: bool = false;

/** The part in view: a triangle's address, or a solid's collider. */
export let part: usize = 0;
/** A triangle's corners, a coordinate at a time. */
export let xs: v128 = f32x4(0, 0, 0, 0);
export let ys: v128 = f32x4(0, 0, 0, 0);
export let zs: v128 = f32x4(0, 0, 0, 0);
/** A triangle's normal, or that of the face of a solid that was last measured to. */
export let face: v128 = f32x4(0, 0, 0, 0);

export function setFace(normal: v128): void {
  face = normal;
}

export function lookFrom(x: f64, y: f64, z: f64): void {
  centreX = x;
  centreY = y;
  centreZ = z;
  collider = 0;
}

export function lookAtCollider(next: usize): void {
  if (next === collider) return;
  collider = next;
  const solid = kindOf(next) !== MESH;
  const turning = solid || isFrameTurned || isTurned(next);
  isSolid = solid;
  needsTurning = turning;
  const x = centreX - positionOf(next, 0);
  const y = centreY - positionOf(next, 1);
  const z = centreZ - positionOf(next, 2);
  if (turning) lookAtTurned(x, y, z);
  else setLocalCentre(x, y, z);
}

function lookAtTurned(x: f64, y: f64, z: f64): void {
  axisX = isFrameTurned ? toLocal(collider, frameAxis(0)) : rowOf(collider, 0);
  axisY = isFrameTurned ? toLocal(collider, frameAxis(1)) : rowOf(collider, 1);
  axisZ = isFrameTurned ? toLocal(collider, frameAxis(2)) : rowOf(collider, 2);
  localX = alongAxis(collider, 0, x, y, z);
  localY = alongAxis(collider, 1, x, y, z);
  localZ = alongAxis(collider, 2, x, y, z);
  if (!isScaled(collider)) setLocalCentre(localX, localY, localZ);
  else setLocalCentre(localX / sizeOf(collider, 0), localY / sizeOf(collider, 1), localZ / sizeOf(collider, 2));
}

function setLocalCentre(x: f64, y: f64, z: f64): void {
  localCentre = vector(f32(x), f32(y), f32(z));
  localRemainder = vector(f32(x - f32(x)), f32(y - f32(y)), f32(z - f32(z)));
}

/** `next` belongs to the collider in view. */
export function lookAtPart(next: usize): void {
  part = next;
  if (isSolid) return;
  const centre = localCentre;
  const remainder = localRemainder;
  xs = sub(sub(cornersX(next), allX(centre)), allX(remainder));
  ys = sub(sub(cornersY(next), allY(centre)), allY(remainder));
  zs = sub(sub(cornersZ(next), allZ(centre)), allZ(remainder));
  face = normalOf(next);
  if (needsTurning) turnTriangle();
}

function turnTriangle(): void {
  if (isScaled(collider)) scaleTriangle(scaleOf(collider));
  const x = dots(axisX, xs, ys, zs);
  const y = dots(axisY, xs, ys, zs);
  zs = dots(axisZ, xs, ys, zs);
  xs = x;
  ys = y;
  face = toProbe(face);
}

function scaleTriangle(scale: v128): void {
  xs = mul(xs, allX(scale));
  ys = mul(ys, allY(scale));
  zs = mul(zs, allZ(scale));
  // A mirror reverses the corners' order, which the normal has to agree with.
  const normal = scaled(f32x4.div(face, scale), copysign<f32>(1, xOf(scale) * yOf(scale) * zOf(scale)));
  const length = sqrt(dot(normal, normal));
  face = length > 0 ? f32x4.div(normal, all(length)) : normal;
}

/** A direction along the axes of a turned collider or a solid, in the probe's frame. */
export function toProbe(v: v128): v128 {
  return vector(dot(axisX, v), dot(axisY, v), dot(axisZ, v));
}
