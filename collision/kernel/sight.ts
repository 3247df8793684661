// A sight is one probe as one collider sees it: along that collider's axes, in its units, and in f32.
import { boundingHalfOf, doubtOf, positionXYOf, positionZOf, roundingOfSolid, scaleOf, toLocal } from './collider';
import {
  add,
  all,
  allW,
  clamp,
  dot,
  least,
  leastLane,
  most,
  mostLane,
  mul,
  roundingOf,
  scaled,
  sub,
  withLast,
  yOf,
  zOf,
} from './lanes';
import { centreFrom, toWorld } from './question';
import { planesOf } from './triangle';

/** The foot's centre half way through the move, then half the move, then the axis. */
const MIDDLE = 0;
const HALF_MOVE = 16;
const UP = 32;
/** The square of how near a part has to come to the capsule's axis. */
const REACH = 48;
/** A face that the axis rises from by less than this is too steep for the foot. */
const MIN_RISE = 56;
const OWNER = 60;
export const SIGHT_BYTES = 64;

/** Metres added to each radius: more than an exact test may stop short by. */
const MARGIN: f32 = 5e-5;
/** A little over a half, for the rounding of a long move. */
const HALF: f32 = 0.5000002;

export function ownerOf(sight: usize): usize {
  return load<usize>(sight, OWNER);
}

/** For a plain collider and a frame that is not turned. `sizes` has the capsule's radius in x, and the least `y` of a floor in z. @inline */
export function setPlainSight(sight: usize, owner: usize, sizes: v128, up: v128, move: v128): void {
  const centre = centreFrom(positionXYOf(owner), positionZOf(owner));
  setSight(sight, owner, centre, up, move, add(sizes, all(doubtOf(owner) + MARGIN)));
  store<f32>(sight, (zOf(sizes) - MARGIN) * yOf(up), MIN_RISE);
}

/** For any other. A scale squashes the capsule, so its radius becomes that of the widest part. */
export function setAnySight(sight: usize, owner: usize, sizes: v128, up: v128, move: v128): void {
  const scale = scaleOf(owner);
  const centre = centreFrom(positionXYOf(owner), positionZOf(owner));
  const radii = add(add(sizes, all(MARGIN)), mostLane(add(roundingOf(centre), roundingOf(move))));
  const reaches = add(f32x4.div(radii, leastLane(f32x4.abs(scale))), all(doubtOf(owner)));
  const localUp = f32x4.div(toLocal(owner, toWorld(up)), scale);
  const localMove = f32x4.div(toLocal(owner, toWorld(move)), scale);
  setSight(sight, owner, f32x4.div(toLocal(owner, centre), scale), localUp, localMove, reaches);
  store<f32>(sight, 0, MIN_RISE);
}

/** @inline */
function setSight(sight: usize, owner: usize, centre: v128, up: v128, move: v128, reaches: v128): void {
  v128.store(sight, add(centre, scaled(move, HALF)), MIDDLE);
  v128.store(sight, scaled(move, HALF), HALF_MOVE);
  v128.store(sight, up, UP);
  v128.store32_lane(sight + REACH, mul(reaches, reaches), 0);
  store<usize>(sight, owner, OWNER);
}

/** Tries the plane that faces the middle of the move from the box round the core of the sight's solid. */
export function mayTouchSolid(sight: usize): bool {
  const middle = v128.load(sight, MIDDLE);
  const half = boundingHalfOf(ownerOf(sight));
  const away = sub(middle, clamp(middle, f32x4.neg(half), half));
  const squared = dot(away, away);
  const gap = squared - abs(dot(away, v128.load(sight, HALF_MOVE))) + min<f32>(dot(away, v128.load(sight, UP)), 0);
  const reach = sqrt(load<f32>(sight, REACH));
  return gap <= (reach + f32(roundingOfSolid(ownerOf(sight)))) * sqrt(squared);
}

/** How far one of a sight's vectors goes along each of four normals. @inline */
function along(vector: usize, x: v128, y: v128, z: v128): v128 {
  const first = add(mul(v128.load32_splat(vector), x), mul(v128.load32_splat(vector, 4), y));
  return add(first, mul(v128.load32_splat(vector, 8), z));
}

/**
 * Each lane tries the plane through one edge that faces the middle of the move. Its normal is a sum of the edge's and the
 * face's, weighted by how far beyond each the middle is, and is left at that length so that no root is needed.
 * @inline */
export function missesCapsule(sight: usize, triangle: usize): i32 {
  const x = planesOf(triangle, 0);
  const y = planesOf(triangle, 1);
  const z = planesOf(triangle, 2);
  const offsets = sub(along(sight + MIDDLE, x, y, z), planesOf(triangle, 3));
  const moves = along(sight + HALF_MOVE, x, y, z);
  const rises = along(sight + UP, x, y, z);
  const zero = all(0);
  const beyond = most(offsets, zero);
  const above = allW(offsets);
  const squared = add(mul(beyond, beyond), mul(above, above));
  const closing = add(mul(beyond, moves), mul(above, allW(moves)));
  const leaning = add(mul(beyond, rises), mul(above, allW(rises)));
  const gap = sub(add(squared, least(leaning, zero)), most(closing, sub(zero, closing)));
  return i32x4.bitmask(f32x4.gt(mul(gap, most(gap, zero)), mul(v128.load32_splat(sight, REACH), squared))) & 7;
}

/** The same for a sphere that stands still. The last lane says whether the face is too steep. @inline */
export function missesFoot(sight: usize, triangle: usize): i32 {
  const x = planesOf(triangle, 0);
  const y = planesOf(triangle, 1);
  const z = planesOf(triangle, 2);
  const offsets = sub(along(sight + MIDDLE, x, y, z), planesOf(triangle, 3));
  const rises = along(sight + UP, x, y, z);
  const beyond = most(offsets, all(0));
  const above = allW(offsets);
  const apart = f32x4.gt(add(mul(beyond, beyond), mul(above, above)), v128.load32_splat(sight, REACH));
  return i32x4.bitmask(withLast(apart, f32x4.lt(f32x4.abs(rises), v128.load32_splat(sight, MIN_RISE))));
}
