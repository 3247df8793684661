// Holds the current collider and primitive, in the capsule's frame and relative to its centre, so f32 is as exact anywhere in the world.
import { CENTRE, MESH, MIN_WALKABLE_NORMAL_Y } from '../../query-layout';
import {
  alongAxis,
  isScaled,
  isTranslatedMesh,
  kindOf,
  minWalkableNormalYOf,
  positionOf,
  positionXYOf,
  positionZOf,
  rowOf,
  scaleOf,
  sizeOf,
  toLocal,
} from '../broadphase/collider';
import { cornersOf } from '../midphase/triangle';
import { centreXY, centreZ, frameAxis, isFrameTurned, readF64 } from '../query-slot';
import {
  combine,
  dot,
  dots,
  lastLanes,
  mul,
  narrowed,
  scaled,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  vector,
  xOf,
  yOf,
  zOf,
} from '../simd';

export let collider: usize = 0;
export let isSolid: bool = false;
/** The capsule's centre, along the collider's axes and in its units. */
export let localX: f64 = 0;
export let localY: f64 = 0;
export let localZ: f64 = 0;
/** The local centre as f32, and the remainder that the rounding left out. */
export let localCentre: v128 = f32x4(0, 0, 0, 0);
let localRemainder: v128 = f32x4(0, 0, 0, 0);
/** The capsule's three axes along the collider's. Not set for a mesh that needs no turning. */
let axisX: v128 = f32x4(0, 0, 0, 0);
export let axisY: v128 = f32x4(0, 0, 0, 0);
let axisZ: v128 = f32x4(0, 0, 0, 0);
export let needsTurning: bool = false;

/** The current primitive: a triangle's address, or a solid's collider. */
export let primitive: usize = 0;
/** A triangle's corners and normal, a coordinate at a time. */
export let xs: v128 = f32x4(0, 0, 0, 0);
export let ys: v128 = f32x4(0, 0, 0, 0);
export let zs: v128 = f32x4(0, 0, 0, 0);
/** A triangle's normal, or that of the face of a solid that was last measured to. */
export let face: v128 = f32x4(0, 0, 0, 0);

export function setFace(normal: v128): void {
  face = normal;
}

/** Whether `face` is no steeper than a floor. @inline */
export function isGentle(): bool {
  return abs(yOf(face)) >= minWalkableNormalYOf(collider, readF64(MIN_WALKABLE_NORMAL_Y));
}

/** A new query has another centre, so its first collider has to be selected anew. */
export function deselectCollider(): void {
  collider = 0;
}

/** @inline */
export function selectCollider(next: usize): void {
  collider = next;
  if (isFrameTurned() || !isTranslatedMesh(next)) {
    selectTransformed();
    return;
  }
  isSolid = needsTurning = false;
  setLocalCentre(f64x2.sub(centreXY(), positionXYOf(next)), f64x2.sub(centreZ(), positionZOf(next)));
}

/** For a solid, a rotated or scaled mesh, or a turned frame. @rare */
function selectTransformed(): void {
  isSolid = kindOf(collider) !== MESH;
  needsTurning = true;
  const x = readF64(CENTRE) - positionOf(collider, 0);
  const y = readF64(CENTRE + 1) - positionOf(collider, 1);
  const z = readF64(CENTRE + 2) - positionOf(collider, 2);
  axisX = isFrameTurned() ? toLocal(collider, frameAxis(0)) : rowOf(collider, 0);
  axisY = isFrameTurned() ? toLocal(collider, frameAxis(1)) : rowOf(collider, 1);
  axisZ = isFrameTurned() ? toLocal(collider, frameAxis(2)) : rowOf(collider, 2);
  localX = alongAxis(collider, 0, x, y, z);
  localY = alongAxis(collider, 1, x, y, z);
  localZ = alongAxis(collider, 2, x, y, z);
  const xy = f64x2(localX, localY);
  if (!isScaled(collider)) setLocalCentre(xy, f64x2(localZ, 0));
  else
    setLocalCentre(
      f64x2.div(xy, f64x2(sizeOf(collider, 0), sizeOf(collider, 1))),
      f64x2(localZ / sizeOf(collider, 2), 0),
    );
}

/** Takes two pairs of f64. @inline */
function setLocalCentre(xy: v128, z: v128): void {
  const nearXY = f32x4.demote_f64x2_zero(xy);
  const nearZ = f32x4.demote_f64x2_zero(z);
  localCentre = v128.shuffle<f32>(nearXY, nearZ, 0, 1, 4, 5);
  localRemainder = narrowed(
    f64x2.sub(xy, f64x2.promote_low_f32x4(nearXY)),
    f64x2.sub(z, f64x2.promote_low_f32x4(nearZ)),
  );
}

/** Makes one of the current collider's primitives the current primitive. @inline */
export function selectPrimitive(next: usize): void {
  primitive = next;
  if (isSolid) return;
  const centre = localCentre;
  const remainder = localRemainder;
  const x = sub(sub(cornersOf(next, 0), cornersAtX(centre)), cornersAtX(remainder));
  const y = sub(sub(cornersOf(next, 1), cornersAtY(centre)), cornersAtY(remainder));
  const z = sub(sub(cornersOf(next, 2), cornersAtZ(centre)), cornersAtZ(remainder));
  if (needsTurning) turnTriangle(x, y, z);
  else setTriangle(x, y, z);
}

// One coordinate of a point in each corner's lane. The normal's lane gets the vector's last, which is zero.
function cornersAtX(point: v128): v128 {
  return v128.shuffle<f32>(point, point, 0, 0, 0, 3);
}

function cornersAtY(point: v128): v128 {
  return v128.shuffle<f32>(point, point, 1, 1, 1, 3);
}

function cornersAtZ(point: v128): v128 {
  return v128.shuffle<f32>(point, point, 2, 2, 2, 3);
}

/** @inline */
function setTriangle(x: v128, y: v128, z: v128): void {
  xs = x;
  ys = y;
  zs = z;
  face = lastLanes(x, y, z);
}

/** @rare */
function turnTriangle(x: v128, y: v128, z: v128): void {
  if (isScaled(collider)) {
    const scale = scaleOf(collider);
    const normal = scaledNormal(lastLanes(x, y, z), scale);
    x = f32x4.replace_lane(mul(x, splatX(scale)), 3, xOf(normal));
    y = f32x4.replace_lane(mul(y, splatY(scale)), 3, yOf(normal));
    z = f32x4.replace_lane(mul(z, splatZ(scale)), 3, zOf(normal));
  }
  setTriangle(dots(axisX, x, y, z), dots(axisY, x, y, z), dots(axisZ, x, y, z));
}

function scaledNormal(unit: v128, scale: v128): v128 {
  // A mirror reverses the corners' order, which the normal has to agree with.
  const normal = scaled(f32x4.div(unit, scale), copysign<f32>(1, xOf(scale) * yOf(scale) * zOf(scale)));
  const length = sqrt(dot(normal, normal));
  return length > 0 ? f32x4.div(normal, splat(length)) : normal;
}

/** A direction along the axes of a turned collider or a solid, in the capsule's frame. @rare */
export function toCapsuleFrame(v: v128): v128 {
  return vector(dot(axisX, v), dot(axisY, v), dot(axisZ, v));
}

/** A direction in the capsule's frame, along the axes of a turned collider or a solid. @rare */
export function fromCapsuleFrame(v: v128): v128 {
  return combine(axisX, axisY, axisZ, v);
}
