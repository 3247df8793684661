// A local query is a capsule and its move in one collider's space: along the collider's axes, in its units, and in f32.
import {
  boundingHalfOf,
  errorBoundOf,
  positionXYOf,
  positionZOf,
  roundingOfSolid,
  scaleOf,
  toLocal,
} from '../broadphase/collider';
import { centreFrom, toWorld } from '../query-slot';
import {
  add,
  clamp,
  dot,
  maxLane,
  minLane,
  mul,
  pmax,
  pmin,
  roundingOf,
  scaled,
  splat,
  splatW,
  sub,
  withLast,
  yOf,
  zOf,
} from '../simd';
import { childrenNear } from './bvh-node';
import { planesOf } from './triangle';

/** The foot's centre half way through the move, then half the move, then the axis. */
const MIDDLE = 0;
const HALF_MOVE = 16;
const UP = 32;
/** The square of how near a primitive has to come to the capsule's axis. */
const REACH = 48;
/** A face that the axis rises from by less than this is too steep for the foot. */
const MIN_RISE = 56;
const COLLIDER = 60;
export const LOCAL_QUERY_BYTES = 64;

/** Metres added to each radius: more than an exact test may stop short by. */
const MARGIN: f32 = 5e-5;
/** A little over a half, for the rounding of a long move. */
const HALF: f32 = 0.5000002;

export function colliderOf(localQuery: usize): usize {
  return load<usize>(localQuery, COLLIDER);
}

/** For a mesh that is only translated, and a frame that is not turned. `sizes` has the capsule's radius in x, and the least `y` of a floor in z. @inline */
export function setTranslatedQuery(localQuery: usize, collider: usize, sizes: v128, up: v128, move: v128): void {
  const centre = centreFrom(positionXYOf(collider), positionZOf(collider));
  setLocalQuery(localQuery, collider, centre, up, move, add(sizes, splat(errorBoundOf(collider) + MARGIN)));
  store<f32>(localQuery, (zOf(sizes) - MARGIN) * yOf(up), MIN_RISE);
}

/** For any other collider or frame. A scale squashes the capsule, so its radius becomes that of the widest part. */
export function setTransformedQuery(localQuery: usize, collider: usize, sizes: v128, up: v128, move: v128): void {
  const scale = scaleOf(collider);
  const centre = centreFrom(positionXYOf(collider), positionZOf(collider));
  const radii = add(add(sizes, splat(MARGIN)), maxLane(add(roundingOf(centre), roundingOf(move))));
  const reaches = add(f32x4.div(radii, minLane(f32x4.abs(scale))), splat(errorBoundOf(collider)));
  const localUp = f32x4.div(toLocal(collider, toWorld(up)), scale);
  const localMove = f32x4.div(toLocal(collider, toWorld(move)), scale);
  setLocalQuery(localQuery, collider, f32x4.div(toLocal(collider, centre), scale), localUp, localMove, reaches);
  store<f32>(localQuery, 0, MIN_RISE);
}

/** @inline */
function setLocalQuery(localQuery: usize, collider: usize, centre: v128, up: v128, move: v128, reaches: v128): void {
  v128.store(localQuery, add(centre, scaled(move, HALF)), MIDDLE);
  v128.store(localQuery, scaled(move, HALF), HALF_MOVE);
  v128.store(localQuery, up, UP);
  v128.store32_lane(localQuery + REACH, mul(reaches, reaches), 0);
  store<usize>(localQuery, collider, COLLIDER);
}

/** A bit for each of a BVH node's children whose box the local query's capsule may touch. @inline */
export function childrenInReach(localQuery: usize, node: usize): i32 {
  const middle = v128.load(localQuery, MIDDLE);
  const half = f32x4.abs(v128.load(localQuery, HALF_MOVE));
  const up = v128.load(localQuery, UP);
  const low = add(sub(middle, half), pmin(up, splat(0)));
  const high = add(add(middle, half), pmax(up, splat(0)));
  return childrenNear(node, low, high, load<f32>(localQuery, REACH));
}

/**
 * False if a separating plane lies between the capsule and the box round a solid's core.
 * The plane faces the middle of the move.
 */
export function mayTouchSolid(localQuery: usize): bool {
  const middle = v128.load(localQuery, MIDDLE);
  const half = boundingHalfOf(colliderOf(localQuery));
  const away = sub(middle, clamp(middle, f32x4.neg(half), half));
  const squared = dot(away, away);
  const gap =
    squared - abs(dot(away, v128.load(localQuery, HALF_MOVE))) + min<f32>(dot(away, v128.load(localQuery, UP)), 0);
  const reach = sqrt(load<f32>(localQuery, REACH));
  return gap <= (reach + f32(roundingOfSolid(colliderOf(localQuery)))) * sqrt(squared);
}

/** How far one of a local query's vectors goes along each of four normals. @inline */
function along(vector: usize, x: v128, y: v128, z: v128): v128 {
  const first = add(mul(v128.load32_splat(vector), x), mul(v128.load32_splat(vector, 4), y));
  return add(first, mul(v128.load32_splat(vector, 8), z));
}

/**
 * Each lane tries the plane through one edge that faces the middle of the move. Its normal is a sum of the edge's and the
 * face's, weighted by how far beyond each the middle is, and is left at that length so that no root is needed.
 * @inline */
export function missesCapsule(localQuery: usize, triangle: usize): i32 {
  const x = planesOf(triangle, 0);
  const y = planesOf(triangle, 1);
  const z = planesOf(triangle, 2);
  const offsets = sub(along(localQuery + MIDDLE, x, y, z), planesOf(triangle, 3));
  const moves = along(localQuery + HALF_MOVE, x, y, z);
  const rises = along(localQuery + UP, x, y, z);
  const zero = splat(0);
  const beyond = pmax(offsets, zero);
  const above = splatW(offsets);
  const squared = add(mul(beyond, beyond), mul(above, above));
  const closing = add(mul(beyond, moves), mul(above, splatW(moves)));
  const leaning = add(mul(beyond, rises), mul(above, splatW(rises)));
  const gap = sub(add(squared, pmin(leaning, zero)), pmax(closing, sub(zero, closing)));
  return i32x4.bitmask(f32x4.gt(mul(gap, pmax(gap, zero)), mul(v128.load32_splat(localQuery, REACH), squared))) & 7;
}

/** `missesCapsule`, for a sphere that stands still. The last lane says whether the face is too steep. @inline */
export function missesFoot(localQuery: usize, triangle: usize): i32 {
  const x = planesOf(triangle, 0);
  const y = planesOf(triangle, 1);
  const z = planesOf(triangle, 2);
  const offsets = sub(along(localQuery + MIDDLE, x, y, z), planesOf(triangle, 3));
  const rises = along(localQuery + UP, x, y, z);
  const beyond = pmax(offsets, splat(0));
  const above = splatW(offsets);
  const apart = f32x4.gt(add(mul(beyond, beyond), mul(above, above)), v128.load32_splat(localQuery, REACH));
  return i32x4.bitmask(withLast(apart, f32x4.lt(f32x4.abs(rises), v128.load32_splat(localQuery, MIN_RISE))));
}
