// A stored triangle fills two cache lines. One without area has a zero normal, and collides as its edges.
import { touch } from '../prefetch';
import { add, mul, pmax, rotated, splat, splatW, splatX, sub, vector, withLast, xOf, yOf, zOf } from '../simd';

/** Four planes, as their normals' x, y and z and then their offsets: one upright on each edge, facing out, and the face's. */
const PLANES = 0;
/** Three vectors, for x, y and z. The lanes of each are the three corners and the normal. */
const CORNERS = 64;
const MATERIAL = 112;
export const TRIANGLE_BYTES = 128;

/** Square metres. Stands in for the length of an edge that has none. */
export const NO_LENGTH: f32 = 1e-30;

/** A face whose normal has less `y` than this, in its mesh, is a wall: steeper than 89.4 degrees. */
export const WALL_NORMAL_Y: f32 = 0.01;

/** One coordinate of the planes' normals, or with 3 their offsets. */
export function planesOf(triangle: usize, coordinate: i32): v128 {
  return v128.load(triangle + coordinate * 16, PLANES);
}

export function cornersOf(triangle: usize, coordinate: i32): v128 {
  return v128.load(triangle + coordinate * 16, CORNERS);
}

export function materialOfTriangle(triangle: usize): i32 {
  return load<i32>(triangle, MATERIAL);
}

export function isWall(triangle: usize): bool {
  return abs(f32x4.extract_lane(cornersOf(triangle, 1), 3)) < WALL_NORMAL_Y;
}

export function coordinateOf(triangle: usize, corner: i32, coordinate: i32): f32 {
  return load<f32>(triangle + coordinate * 16 + corner * 4, CORNERS);
}

// Each of these prefetches half of a triangle.
export function touchPlanes(triangle: usize): i32 {
  return touch(triangle + PLANES);
}

export function touchCorners(triangle: usize): i32 {
  return touch(triangle + CORNERS);
}

export function storeTriangle(triangle: usize, a: v128, b: v128, c: v128, material: i32): void {
  store<i32>(triangle, material, MATERIAL);
  // In f64, because a sliver's normal is the small difference of large products.
  const normal = unitCross(
    f64(xOf(b)) - xOf(a),
    f64(yOf(b)) - yOf(a),
    f64(zOf(b)) - zOf(a),
    f64(xOf(c)) - xOf(a),
    f64(yOf(c)) - yOf(a),
    f64(zOf(c)) - zOf(a),
  );
  v128.store(triangle, f32x4(xOf(a), xOf(b), xOf(c), xOf(normal)), CORNERS);
  v128.store(triangle, f32x4(yOf(a), yOf(b), yOf(c), yOf(normal)), CORNERS + 16);
  v128.store(triangle, f32x4(zOf(a), zOf(b), zOf(c), zOf(normal)), CORNERS + 32);
  storePlanes(triangle);
}

function unitCross(ux: f64, uy: f64, uz: f64, vx: f64, vy: f64, vz: f64): v128 {
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const length = sqrt(x * x + y * y + z * z);
  return length > 0 ? vector(f32(x / length), f32(y / length), f32(z / length)) : vector(0, 0, 0);
}

function storePlanes(triangle: usize): void {
  const x = cornersOf(triangle, 0);
  const y = cornersOf(triangle, 1);
  const z = cornersOf(triangle, 2);
  const outX = sub(mul(edgesOf(y), splatW(z)), mul(edgesOf(z), splatW(y)));
  const outY = sub(mul(edgesOf(z), splatW(x)), mul(edgesOf(x), splatW(z)));
  const outZ = sub(mul(edgesOf(x), splatW(y)), mul(edgesOf(y), splatW(x)));
  const length = f32x4.sqrt(pmax(add(add(mul(outX, outX), mul(outY, outY)), mul(outZ, outZ)), splat(NO_LENGTH)));
  const planesX = withLast(f32x4.div(outX, length), x);
  const planesY = withLast(f32x4.div(outY, length), y);
  const planesZ = withLast(f32x4.div(outZ, length), z);
  const offsets = add(
    add(mul(planesX, withLast(x, splatX(x))), mul(planesY, withLast(y, splatX(y)))),
    mul(planesZ, withLast(z, splatX(z))),
  );
  v128.store(triangle, planesX, PLANES);
  v128.store(triangle, planesY, PLANES + 16);
  v128.store(triangle, planesZ, PLANES + 32);
  v128.store(triangle, offsets, PLANES + 48);
}

/** One coordinate of each edge, from that of each corner. */
export function edgesOf(corners: v128): v128 {
  return sub(rotated(corners), corners);
}
