// Remembers the triangles around one moving probe, each with a plane that the whole triangle lies behind.
// A query tests four planes at a time, and looks only at the triangles whose planes it reaches.
// The planes merely rule out triangles that could not matter, so a cache cannot change an answer.
import { CACHE_BYTES } from '../exchange';
import { layersOf } from './collider';
import {
  add,
  all,
  dot,
  dots,
  least,
  most,
  mostLane,
  mul,
  roundingOf,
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
import { centreX, centreY, centreZ, collider, lookAtCollider, lookAtTriangle, lookFrom, xs, ys, zs } from './view';

// The header. The cached region is everything within a radius of a box, which is centred on the origin.
const HALF_SIZE = 0;
const RADIUS = 12;
const ORIGIN = 16;
const VERSION = 40;
const COUNT = 44;
const ROOMINESS = 48;
const FAVOURITE = 56;
const HEADER_BYTES = 64;

// Then come groups of four planes, a coordinate at a time, and then each triangle's collider and address.
const GROUP_BYTES = 64;
const CAPACITY = ((CACHE_BYTES - HEADER_BYTES) / (GROUP_BYTES + 4 * 8)) * 4;
const OFFSETS = 48;
const ENTRIES = HEADER_BYTES + (CAPACITY / 4) * GROUP_BYTES;

/** The count of a cache whose region holds more triangles than fit. */
const OVERFLOWED = -1;

let caches: usize = 0;
/** The probe's centre, relative to the origin of the cache last given to `covers`. */
let centre: v128 = f32x4(0, 0, 0, 0);

/** Call it on fresh memory, which is zero, so that no cache matches the level's version. */
export function createCaches(count: u32): void {
  caches = allocateAligned(count * CACHE_BYTES);
}

export function cacheAt(index: u32): usize {
  return caches + index * CACHE_BYTES;
}

/** Whether an up-to-date cache holds everything within `radius` of a box, given relative to the probe's centre. */
export function covers(cache: usize, low: v128, high: v128, radius: f32): bool {
  centre = vector(
    f32(centreX - load<f64>(cache, ORIGIN)),
    f32(centreY - load<f64>(cache, ORIGIN + 8)),
    f32(centreZ - load<f64>(cache, ORIGIN + 16)),
  );
  const furthest = most(add(centre, high), f32x4.neg(add(centre, low)));
  const beyond = most(sub(furthest, v128.load(cache, HALF_SIZE)), all(0));
  const spare = radiusOf(cache) - radius;
  return isCurrent(cache) && spare >= 0 && dot(beyond, beyond) <= spare * spare;
}

function isCurrent(cache: usize): bool {
  return load<u32>(cache, VERSION) === levelVersion();
}

export function radiusOf(cache: usize): f32 {
  return load<f32>(cache, RADIUS);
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

/** Makes everything within `radius` of a box, given relative to the probe's centre, the cache's region. */
export function refill(cache: usize, low: v128, high: v128, radius: f32): void {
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
  v128.store(cache, f32x4.replace_lane(half, 3, radius), HALF_SIZE);

  let count = 0;
  beginWalk(f32x4.neg(half), half, radius, u32.MAX_VALUE);
  for (let found = walkOn(); found; found = walkOn()) {
    if (count === CAPACITY) {
      count = OVERFLOWED;
      break;
    }
    store<usize>(cache + count * 8, collider, ENTRIES);
    store<usize>(cache + count * 8, found, ENTRIES + 4);
    count++;
  }
  store<i32>(cache, count, COUNT);
  // A plane that is infinitely far out rules out nothing. Each gets a better one when its triangle is first measured.
  for (let i = 0; i < count; i += 4) v128.store(planeAt(cache, i), all(Infinity), OFFSETS);
  lookFrom(x, y, z);
}

function planeAt(cache: usize, index: i32): usize {
  return cache + HEADER_BYTES + (index >> 2) * GROUP_BYTES + (index & 3) * 4;
}

/** Gives the triangle in view the plane with this unit normal that just touches it. */
export function setPlane(cache: usize, index: i32, normal: v128): void {
  const plane = planeAt(cache, index);
  const rounding = dots(f32x4.abs(normal), roundingOf(xs), roundingOf(ys), roundingOf(zs));
  store<f32>(plane, xOf(normal));
  store<f32>(plane, yOf(normal), 16);
  store<f32>(plane, zOf(normal), 32);
  store<f32>(plane, xOf(mostLane(add(dots(normal, xs, ys, zs), rounding))) + dot(normal, centre), OFFSETS);
}

/** A bit for each plane that a moving capsule comes within `radius` of. `covers` must just have accepted it. */
export function reachedPlanes(cache: usize, radius: f32, axis: f32, move: v128): u64 {
  const count = load<i32>(cache, COUNT);
  const zero = all(0);
  const start = centre;
  let reached: u64 = 0;
  for (let first = 0, group = cache + HEADER_BYTES; first < count; first += 4, group += GROUP_BYTES) {
    const x = v128.load(group);
    const y = v128.load(group, 16);
    const z = v128.load(group, 32);
    const nearest = add(add(dots(start, x, y, z), least(mul(y, all(axis)), zero)), least(dots(move, x, y, z), zero));
    reached |= u64(i32x4.bitmask(f32x4.lt(nearest, add(v128.load(group, OFFSETS), all(radius))))) << u64(first);
  }
  return reached & ((u64(1) << u64(count)) - 1);
}

function lookAtEntry(entry: usize, mask: u32): bool {
  const owner = load<usize>(entry);
  if (!(layersOf(owner) & mask)) return false;
  lookAtCollider(owner);
  lookAtTriangle(load<usize>(entry, 4));
  return true;
}

/** Brings a cached triangle into view, unless the mask hides it. */
export function lookAtCached(cache: usize, index: i32, mask: u32): bool {
  return lookAtEntry(cache + ENTRIES + index * 8, mask);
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
