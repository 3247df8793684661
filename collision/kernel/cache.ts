// Remembers the triangles around one moving probe, so that most queries never touch a tree.
// It only ever offers more triangles than a query needs, so it cannot change an answer.
//
// A cache is a header and then groups of eight triangles. A group holds their boxes, as i16 on a grid that spans
// the cached region, a coordinate at a time, and then each one's collider and address.
import { layersOf } from './collider';
import {
  add,
  all,
  allThree,
  clamp,
  firstLanes,
  leastLane,
  mostLane,
  mul,
  scaled,
  sub,
  vector,
  xOf,
  yOf,
  zOf,
} from './lanes';
import { levelVersion } from './level';
import { allocateAligned } from './scratch';
import { beginWalk, walkOn } from './tree-walk';
import {
  centreX,
  centreY,
  centreZ,
  collider,
  lookAtCollider,
  lookAtTriangle,
  lookFrom,
  triangle,
  xs,
  ys,
  zs,
} from './view';

const CELLS_PER_METRE = 0;
const ORIGIN = 16;
const VERSION = 40;
const COUNT = 44;
const ROOMINESS = 48;
const FAVOURITE = 56;
const HEADER_BYTES = 64;

const GROUP_HIGH = 48;
const GROUP_ENTRIES = 96;
const GROUP_BYTES = 160;
const CAPACITY = 40;
const CACHE_BYTES = HEADER_BYTES + (CAPACITY / 8) * GROUP_BYTES + 32;

/** Grid cells from the middle of the region to each side. A little short of an i16's range. */
const HALF_GRID: f32 = 32000;
/** The count of a cache whose region holds more triangles than fit. */
const OVERFLOWED = -1;

let caches: usize = 0;

/** Call it on fresh memory, which is zero, so that no cache matches the level's version. */
export function createCaches(count: u32): void {
  caches = allocateAligned(count * CACHE_BYTES);
}

export function cacheAt(index: u32): usize {
  return caches + index * CACHE_BYTES;
}

// The box last given to `covers`, in cells.
let gridLow: v128 = f32x4(0, 0, 0, 0);
let gridHigh: v128 = f32x4(0, 0, 0, 0);

/** Whether a box around the probe's centre lies within an up-to-date cache's region. */
export function covers(cache: usize, low: v128, high: v128): bool {
  const offset = vector(
    f32(centreX - load<f64>(cache, ORIGIN)),
    f32(centreY - load<f64>(cache, ORIGIN + 8)),
    f32(centreZ - load<f64>(cache, ORIGIN + 16)),
  );
  const cells = v128.load(cache, CELLS_PER_METRE);
  gridLow = mul(add(offset, low), cells);
  gridHigh = mul(add(offset, high), cells);
  return isCurrent(cache) && allThree(v128.and(f32x4.gt(gridLow, all(-HALF_GRID)), f32x4.lt(gridHigh, all(HALF_GRID))));
}

function isCurrent(cache: usize): bool {
  return load<u32>(cache, VERSION) === levelVersion();
}

export function hasOverflowed(cache: usize): bool {
  return load<i32>(cache, COUNT) === OVERFLOWED;
}

/** How full the cache is, from 0 to 1. */
export function fullness(cache: usize): f32 {
  return f32(load<i32>(cache, COUNT)) / f32(CAPACITY);
}

/** A number kept for whoever chooses the regions. Zero at first. */
export function roominessOf(cache: usize): i32 {
  return load<i32>(cache, ROOMINESS);
}

export function setRoominess(cache: usize, roominess: i32): void {
  store<i32>(cache, roominess, ROOMINESS);
}

/** Makes a box around the probe's centre the cache's region. */
export function refill(cache: usize, low: v128, high: v128): void {
  const x = centreX;
  const y = centreY;
  const z = centreZ;
  const middle = scaled(add(low, high), 0.5);
  const half = sub(high, middle);
  lookFrom(x + xOf(middle), y + yOf(middle), z + zOf(middle));

  if (!isCurrent(cache)) store<u64>(cache, 0, FAVOURITE);
  store<u32>(cache, levelVersion(), VERSION);
  store<f64>(cache, centreX, ORIGIN);
  store<f64>(cache, centreY, ORIGIN + 8);
  store<f64>(cache, centreZ, ORIGIN + 16);
  v128.store(cache, f32x4.div(all(HALF_GRID), f32x4.replace_lane(half, 3, 1)), CELLS_PER_METRE);

  let count = 0;
  beginWalk(f32x4.neg(half), half, u32.MAX_VALUE);
  while (count !== OVERFLOWED && walkOn()) {
    if (count === CAPACITY) count = OVERFLOWED;
    else remember(cache, count++);
  }
  store<i32>(cache, count, COUNT);
  lookFrom(x, y, z);
}

function remember(cache: usize, index: i32): void {
  const group = cache + HEADER_BYTES + (index >> 3) * GROUP_BYTES;
  const lane = index & 7;
  const cells = v128.load(cache, CELLS_PER_METRE);
  const low = mul(firstLanes(leastLane(xs), leastLane(ys), leastLane(zs)), cells);
  const high = mul(firstLanes(mostLane(xs), mostLane(ys), mostLane(zs)), cells);
  storeAcross(group + lane * 2, toCells(low));
  storeAcross(group + lane * 2 + GROUP_HIGH, toCells(high));
  storeEntry(group + GROUP_ENTRIES + lane * 8);
}

/** 1.5 * 2^23. Adding it leaves a small number, rounded to a whole one, in an f32's low bits. */
const TO_INTEGER: f32 = 12582912;

/** An i16 in the low half of each lane. Rounding keeps order, so boxes that overlap still do. */
function toCells(v: v128): v128 {
  return add(clamp(v, all(-HALF_GRID), all(HALF_GRID)), all(TO_INTEGER));
}

function storeAcross(at: usize, cells: v128): void {
  v128.store16_lane(at, cells, 0);
  v128.store16_lane(at + 16, cells, 2);
  v128.store16_lane(at + 32, cells, 4);
}

function storeEntry(entry: usize): void {
  store<usize>(entry, collider);
  store<usize>(entry, triangle, 4);
}

function lookAtEntry(entry: usize, mask: u32): bool {
  const owner = load<usize>(entry);
  if (!(layersOf(owner) & mask)) return false;
  lookAtCollider(owner);
  lookAtTriangle(load<usize>(entry, 4));
  return true;
}

/** A bit for each cached triangle whose box overlaps the one that `covers` has just accepted. */
export function overlappingEntries(cache: usize): u64 {
  const low = toCells(gridLow);
  const high = toCells(gridHigh);
  const count = load<i32>(cache, COUNT);
  let apart: u64 = 0;
  for (let first = 0, group = cache + HEADER_BYTES; first < count; first += 8, group += GROUP_BYTES) {
    const x = apartOnAxis(group, i16x8.splat(i16x8.extract_lane_s(low, 0)), i16x8.splat(i16x8.extract_lane_s(high, 0)));
    const y = apartOnAxis(
      group + 16,
      i16x8.splat(i16x8.extract_lane_s(low, 2)),
      i16x8.splat(i16x8.extract_lane_s(high, 2)),
    );
    const z = apartOnAxis(
      group + 32,
      i16x8.splat(i16x8.extract_lane_s(low, 4)),
      i16x8.splat(i16x8.extract_lane_s(high, 4)),
    );
    apart |= u64(i16x8.bitmask(v128.or(v128.or(x, y), z))) << u64(first);
  }
  return ~apart & ((u64(1) << u64(count)) - 1);
}

function apartOnAxis(at: usize, low: v128, high: v128): v128 {
  return v128.or(i16x8.gt_s(v128.load(at), high), i16x8.gt_s(low, v128.load(at, GROUP_HIGH)));
}

/** Brings a cached triangle into view, unless the mask hides it. */
export function lookAtCached(cache: usize, index: i32, mask: u32): bool {
  return lookAtEntry(cache + HEADER_BYTES + (index >> 3) * GROUP_BYTES + GROUP_ENTRIES + (index & 7) * 8, mask);
}

/** Notes a triangle that the next query should try first. */
export function setFavourite(cache: usize, owner: usize, favourite: usize): void {
  if (!isCurrent(cache)) return;
  store<usize>(cache, owner, FAVOURITE);
  store<usize>(cache, favourite, FAVOURITE + 4);
}

export function lookAtFavourite(cache: usize, mask: u32): bool {
  return isCurrent(cache) && load<usize>(cache, FAVOURITE) !== 0 && lookAtEntry(cache + FAVOURITE, mask);
}
