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
/** The squares of how near a part has to come to the capsule, and to the foot at the end of the move. */
const REACHES = 48;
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

/** For a plain collider and a frame that is not turned. `sizes` is the capsule's radius, the foot's, and the least `y` of a floor. @inline */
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
  v128.store64_lane(sight + REACHES, mul(reaches, reaches), 0);
  store<usize>(sight, owner, OWNER);
}

/** Tries the plane that faces the middle of the move from the box round the core of the sight's solid. */
export function mayTouchSolid(sight: usize): bool {
  const middle = v128.load(sight, MIDDLE);
  const half = boundingHalfOf(ownerOf(sight));
  const away = sub(middle, clamp(middle, f32x4.neg(half), half));
  const squared = dot(away, away);
  const gap = squared - abs(dot(away, v128.load(sight, HALF_MOVE))) + min<f32>(dot(away, v128.load(sight, UP)), 0);
  const reach = sqrt(max(load<f32>(sight, REACHES), load<f32>(sight, REACHES + 4)));
  return gap <= (reach + f32(roundingOfSolid(ownerOf(sight)))) * sqrt(squared);
}

/** Bits of a verdict. Any of them rules the triangle out. */
export const MISSES_CAPSULE = 0x07;
export const MISSES_FOOT = 0xf0;

/** Judges a triangle by its planes alone, without a branch. The foot's bits are set only `withFoot`. @inline */
export function verdictOn(sight: usize, triangle: usize, withFoot: bool): i32 {
  const x = planesOf(triangle, 0);
  const y = planesOf(triangle, 1);
  const z = planesOf(triangle, 2);
  const offsets = sub(along(sight + MIDDLE, x, y, z), planesOf(triangle, 3));
  const moves = along(sight + HALF_MOVE, x, y, z);
  const rises = along(sight + UP, x, y, z);
  const capsule = missesCapsule(sight, offsets, moves, rises);
  if (!withFoot) return i32x4.bitmask(capsule);
  return i16x8.bitmask(i16x8.narrow_i32x4_s(capsule, missesFoot(sight, add(offsets, moves), rises)));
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
function missesCapsule(sight: usize, offsets: v128, moves: v128, rises: v128): v128 {
  const zero = all(0);
  const beyond = most(offsets, zero);
  const above = allW(offsets);
  const squared = add(mul(beyond, beyond), mul(above, above));
  const closing = add(mul(beyond, moves), mul(above, allW(moves)));
  const leaning = add(mul(beyond, rises), mul(above, allW(rises)));
  const gap = sub(add(squared, least(leaning, zero)), most(closing, sub(zero, closing)));
  return f32x4.gt(mul(gap, most(gap, zero)), mul(v128.load32_splat(sight, REACHES), squared));
}

/** The same for a sphere that stands still. The last lane says whether the face is too steep. @inline */
function missesFoot(sight: usize, offsets: v128, rises: v128): v128 {
  const beyond = most(offsets, all(0));
  const above = allW(offsets);
  const apart = f32x4.gt(add(mul(beyond, beyond), mul(above, above)), v128.load32_splat(sight, REACHES + 4));
  return withLast(apart, f32x4.lt(most(rises, sub(all(0), rises)), v128.load32_splat(sight, MIN_RISE)));
}
