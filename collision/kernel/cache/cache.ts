// Remembers the static primitives (triangles and solids) in a region around one moving capsule, each with a rough box.
// Where triangles are too many, the cache is coarse, and remembers the BVH nodes that hold them.
// A query tests sixteen boxes at a time. They merely rule out primitives that could not matter, so a cache cannot change a result.
import { CACHE_BYTES } from '../../query-layout';
import { levelVersion } from '../broadphase/level';
import { centreFrom } from '../query-slot';
import { allocateAligned, SPILL, scratch } from '../scratch';
import { add, allThree, clamp, mul, pmax, splat, withLast } from '../simd';

// The header. The region is a box round the origin, and reaches `EDGE` steps from there to each side.
const ORIGIN = 0;
/** Steps to a metre, along each axis. */
const STEPS = 32;
/** A bit for each entry that is a collider. A solid is its own primitive, and a mesh's triangles follow it. */
const COLLIDERS = 48;
const VERSION = 56;
const MOVING_VERSION = 60;
const COUNT = 24;
const ROOMINESS = 25;
const COARSE = 26;
const MOVING_NEAR = 28;
const HARMLESS = 64;
const WALLS = 72;
/** Three f32, and then the floor's height. */
const PATCH = 80;
const FLAT_Y = PATCH + 12;
const HEADER_BYTES = 96;

// Then come groups of sixteen boxes, as low and high corners a coordinate at a time, and then the entries' addresses.
const GROUP_BYTES = 16 * 6;
/** Three groups, which is what `entriesNear` tests. */
export const CAPACITY = ((CACHE_BYTES - HEADER_BYTES) / (GROUP_BYTES + 16 * 4)) * 16;
const LOWS = HEADER_BYTES;
const HIGHS = LOWS + 48;
const ADDRESSES = HEADER_BYTES + (CAPACITY / 16) * GROUP_BYTES;

const EDGE: f32 = 125;
/** Adding this leaves a number's nearest integer in its low bits. */
const TO_INTEGER: f32 = 12582912;

/** The count of a cache whose region holds more primitives than fit. */
export const OVERFLOWED = -1;

export const SEVERAL: usize = 1;

let caches: usize = 0;

/** The memory has to be fresh, and so zero, so that no cache matches the level's version. */
export function createCaches(count: u32): usize {
  return allocateAligned(count * CACHE_BYTES);
}

export function useCaches(address: usize): void {
  caches = address;
}

export function cacheAt(index: u32): usize {
  return caches + index * CACHE_BYTES;
}

/** The capsule's centre, relative to the origin. @inline */
export function centreIn(cache: usize): v128 {
  return centreFrom(v128.load(cache, ORIGIN), v128.load64_zero(cache, ORIGIN + 16));
}

/** Converts a point from metres to steps. Both are relative to the origin. @inline */
export function inSteps(cache: usize, point: v128): v128 {
  return mul(point, v128.load(cache, STEPS));
}

export function halfSizeOf(cache: usize): v128 {
  return withLast(f32x4.div(splat(EDGE), v128.load(cache, STEPS)), splat(0));
}

/** Makes the region a box of this size round a place in the world, with no entries yet. */
export function setRegion(cache: usize, x: f64, y: f64, z: f64, halfSize: v128): void {
  store<f64>(cache, x, ORIGIN);
  store<f64>(cache, y, ORIGIN + 8);
  store<f64>(cache, z, ORIGIN + 16);
  v128.store(cache, withLast(f32x4.div(splat(EDGE), halfSize), splat(0)), STEPS);
  store<u64>(cache, 0, COLLIDERS);
  store<u64>(cache, 0, HARMLESS);
  store<u64>(cache, 0, WALLS);
  setFlatY(cache, NaN);
  setPatch(cache, splat(0));
}

/** The height, in the mesh's space, of the level floor that the capsule stood on when the cache was filled, or NaN. */
export function flatYOf(cache: usize): f32 {
  return load<f32>(cache, FLAT_Y);
}

export function setFlatY(cache: usize, y: f32): void {
  store<f32>(cache, y, FLAT_Y);
}

/** A disc within one triangle of the flat floor: its centre in the mesh, with its squared radius in place of y. */
export function patchOf(cache: usize): v128 {
  return v128.load(cache, PATCH);
}

export function setPatch(cache: usize, patch: v128): void {
  v128.store(cache, f32x4.replace_lane(patch, 3, flatYOf(cache)), PATCH);
}

/** A bit for each entry that is part of the flat floor, or wholly below that floor. */
export function harmlessOf(cache: usize): u64 {
  return load<u64>(cache, HARMLESS);
}

export function markHarmless(cache: usize, index: i32): void {
  store<u64>(cache, harmlessOf(cache) | (u64(1) << u64(index)), HARMLESS);
}

/** A bit for each entry that is a wall in its mesh. */
export function wallsOf(cache: usize): u64 {
  return load<u64>(cache, WALLS);
}

export function noteWall(cache: usize, index: i32, isWall: bool): void {
  store<u64>(cache, wallsOf(cache) | (u64(isWall) << u64(index)), WALLS);
}

/** Whether the cache is up to date and holds everything in a box, given in steps. @inline */
export function covers(cache: usize, low: v128, high: v128): bool {
  return versionOf(cache) === levelVersion() && allThree(f32x4.le(pmax(high, f32x4.neg(low)), splat(EDGE)));
}

/** `covers`, for a box that is relative to the capsule's centre. */
export function coversAround(cache: usize, low: v128, high: v128): bool {
  const centre = centreIn(cache);
  return covers(cache, inSteps(cache, add(centre, low)), inSteps(cache, add(centre, high)));
}

/** The `levelVersion` that the entries are valid for. */
export function versionOf(cache: usize): u32 {
  return load<u32>(cache, VERSION);
}

export function setVersion(cache: usize, version: u32): void {
  store<u32>(cache, version, VERSION);
}

/** The `movingVersion` that `movingNear` is valid for. */
export function movingVersionOf(cache: usize): u32 {
  return load<u32>(cache, MOVING_VERSION);
}

/** The one moving collider that may be in the region, or zero, or `SEVERAL`. */
export function movingNear(cache: usize): usize {
  return load<usize>(cache, MOVING_NEAR);
}

export function setMovingNear(cache: usize, near: usize, version: u32): void {
  store<usize>(cache, near, MOVING_NEAR);
  store<u32>(cache, version, MOVING_VERSION);
}

export function countOf(cache: usize): i32 {
  return load<i8>(cache, COUNT);
}

export function setCount(cache: usize, count: i32): void {
  store<i8>(cache, count, COUNT);
}

/** The size class that `fill.ts` will try first for the next region. Zero in a new cache. */
export function roominessOf(cache: usize): i32 {
  return load<i8>(cache, ROOMINESS);
}

export function setRoominess(cache: usize, roominess: i32): void {
  store<i8>(cache, roominess, ROOMINESS);
}

/** Whether a mesh's entries are BVH nodes, each of which stands for the triangles among its children. */
export function isCoarse(cache: usize): bool {
  return load<bool>(cache, COARSE);
}

export function setCoarse(cache: usize, coarse: bool): void {
  store<bool>(cache, coarse, COARSE);
}

export function colliderEntriesOf(cache: usize): u64 {
  return load<u64>(cache, COLLIDERS);
}

export function markCollider(cache: usize, index: i32): void {
  store<u64>(cache, colliderEntriesOf(cache) | (u64(1) << u64(index)), COLLIDERS);
}

export function addressOf(cache: usize, index: i32): usize {
  return load<usize>(cache + index * 4, ADDRESSES);
}

/** Writes an entry and its box, which is in steps. @inline */
export function setEntry(cache: usize, index: i32, address: usize, low: v128, high: v128): void {
  const box = cache + (index >> 4) * GROUP_BYTES + (index & 15);
  store<usize>(cache + index * 4, address, ADDRESSES);
  storeCorner(box + LOWS, low);
  storeCorner(box + HIGHS, high);
}

/** @inline */
function storeCorner(at: usize, corner: v128): void {
  const whole = add(clamp(corner, splat(-EDGE - 1), splat(EDGE + 1)), splat(TO_INTEGER));
  v128.store8_lane(at, whole, 0);
  v128.store8_lane(at + 16, whole, 4);
  v128.store8_lane(at + 32, whole, 8);
}

/** A bit for each entry that may overlap a box which `covers` has accepted. Rounding both alike keeps their order. @inline */
export function entriesNear(cache: usize, low: v128, high: v128): u64 {
  const count = countOf(cache);
  const box = scratch + SPILL;
  v128.store(box, add(low, splat(TO_INTEGER)));
  v128.store(box, add(high, splat(TO_INTEGER)), 16);
  let apart = apartOfSixteen(cache, box);
  if (count > 16)
    apart |= (apartOfSixteen(cache + GROUP_BYTES, box) << 16) | (apartOfSixteen(cache + 2 * GROUP_BYTES, box) << 32);
  return ~apart & ((u64(1) << u64(count)) - 1);
}

/** @inline */
function apartOfSixteen(group: usize, box: usize): u64 {
  const x = v128.or(
    isAbove(v128.load(group, LOWS), v128.load8_splat(box, 16)),
    isAbove(v128.load8_splat(box), v128.load(group, HIGHS)),
  );
  const y = v128.or(
    isAbove(v128.load(group, LOWS + 16), v128.load8_splat(box, 20)),
    isAbove(v128.load8_splat(box, 4), v128.load(group, HIGHS + 16)),
  );
  const z = v128.or(
    isAbove(v128.load(group, LOWS + 32), v128.load8_splat(box, 24)),
    isAbove(v128.load8_splat(box, 8), v128.load(group, HIGHS + 32)),
  );
  return u32(i8x16.bitmask(v128.or(v128.or(x, y), z)));
}

function isAbove(a: v128, b: v128): v128 {
  return i8x16.gt_s(a, b);
}
