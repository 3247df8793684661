// Remembers the static parts (triangles and solids) around one moving probe, each with a plane that the whole part lies behind.
// A query tests four planes at a time, and looks only at the parts whose planes it reaches.
// The planes merely rule out parts that could not matter, so a cache cannot change an answer.
import { CACHE_BYTES, MOVING, STATIC } from '../exchange';
import { extentAlong } from './distance';
import { isSeen } from './filter';
import { toWorld } from './frame';
import { add, all, dot, dots, least, most, scaled, sub, vector, xOf, yOf, zOf } from './lanes';
import { isUnchangedSince, levelVersion, movingVersion } from './level';
import { allocateAligned } from './scratch';
import { beginWalk, firstPartOf, nextCollider, nextTriangle, worldHigh, worldLow } from './tree-walk';
import { centreX, centreY, centreZ, lookAtCollider, lookAtPart, lookFrom } from './view';

// The header. The cached region is everything within a radius of a box, which is centred on the origin.
const HALF_SIZE = 0;
const RADIUS = 12;
const ORIGIN = 16;
const VERSION = 40;
const COUNT = 44;
const ROOMINESS = 48;
const MOVING_NEAR = 49;
const MOVING_VERSION = 52;
const FAVOURITE = 56;
const HEADER_BYTES = 64;

// Then come groups of four planes, a coordinate at a time, and then each part's collider and address.
const GROUP_BYTES = 64;
const CAPACITY = ((CACHE_BYTES - HEADER_BYTES) / (GROUP_BYTES + 4 * 8)) * 4;
const OFFSETS = 48;
const ENTRIES = HEADER_BYTES + (CAPACITY / 4) * GROUP_BYTES;

/** The count of a cache whose region holds more parts than fit. */
const OVERFLOWED = -1;

let caches: usize = 0;
/** The probe's centre, relative to the origin of the cache last given to `covers`. */
let centre: v128 = f32x4(0, 0, 0, 0);

/** Call it on fresh memory, which is zero, so that no cache matches the level's version. */
export function createCaches(count: u32): usize {
  return allocateAligned(count * CACHE_BYTES);
}

export function useCaches(address: usize): void {
  caches = address;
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

/** Begins a walk through the cache's region. `covers` must have been asked about the cache in this query. */
function walkRegion(cache: usize, groups: i32): void {
  const half = v128.load(cache, HALF_SIZE);
  beginWalk(sub(f32x4.neg(half), centre), sub(half, centre), radiusOf(cache), groups);
}

/** Brings a stale cache up to date, if the level has only changed elsewhere. Returns whether it did. */
export function catchUp(cache: usize): bool {
  if (isCurrent(cache)) return false;
  walkRegion(cache, 0);
  if (!isUnchangedSince(load<u32>(cache, VERSION), worldLow, worldHigh)) return false;
  store<u64>(cache, 0, FAVOURITE);
  store<u32>(cache, levelVersion(), VERSION);
  return true;
}

/** Whether any moving collider may be in the region. Those are never cached. */
export function hasMovingNear(cache: usize): bool {
  if (load<u32>(cache, MOVING_VERSION) !== movingVersion()) {
    walkRegion(cache, MOVING);
    store<bool>(cache, nextCollider() !== 0, MOVING_NEAR);
    store<u32>(cache, movingVersion(), MOVING_VERSION);
  }
  return load<bool>(cache, MOVING_NEAR);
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
  return load<i8>(cache, ROOMINESS);
}

export function setRoominess(cache: usize, roominess: i32): void {
  store<i8>(cache, roominess, ROOMINESS);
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
  store<u32>(cache, movingVersion() - 1, MOVING_VERSION);
  store<f64>(cache, centreX, ORIGIN);
  store<f64>(cache, centreY, ORIGIN + 8);
  store<f64>(cache, centreZ, ORIGIN + 16);
  v128.store(cache, f32x4.replace_lane(half, 3, radius), HALF_SIZE);

  beginWalk(f32x4.neg(half), half, radius, STATIC);
  const count = collect(cache);
  store<i32>(cache, count, COUNT);
  // A plane that is infinitely far out rules out nothing. Each gets a better one when its part is first measured.
  for (let i = 0; i < count; i += 4) v128.store(planeAt(cache, i), all(Infinity), OFFSETS);
  lookFrom(x, y, z);
}

function collect(cache: usize): i32 {
  let count = 0;
  for (let collider = nextCollider(); collider; collider = nextCollider()) {
    for (let part = firstPartOf(collider); part; part = nextTriangle()) {
      if (count === CAPACITY) return OVERFLOWED;
      store<usize>(cache + count * 8, collider, ENTRIES);
      store<usize>(cache + count * 8, part, ENTRIES + 4);
      count++;
    }
  }
  return count;
}

function planeAt(cache: usize, index: i32): usize {
  return cache + HEADER_BYTES + (index >> 2) * GROUP_BYTES + (index & 3) * 4;
}

/** Gives the part in view the plane that just touches it, with this unit normal in the probe's frame. */
export function setPlane(cache: usize, index: i32, direction: v128): void {
  const plane = planeAt(cache, index);
  const normal = toWorld(direction);
  store<f32>(plane, xOf(normal));
  store<f32>(plane, yOf(normal), 16);
  store<f32>(plane, zOf(normal), 32);
  store<f32>(plane, extentAlong(direction) + dot(normal, centre), OFFSETS);
}

/** A bit for each plane that a moving capsule comes within `radius` of. `covers` must just have accepted it. */
export function reachedPlanes(cache: usize, radius: f32, axis: v128, move: v128): u64 {
  const count = load<i32>(cache, COUNT);
  const zero = all(0);
  const start = centre;
  let reached: u64 = 0;
  for (let first = 0, group = cache + HEADER_BYTES; first < count; first += 4, group += GROUP_BYTES) {
    const x = v128.load(group);
    const y = v128.load(group, 16);
    const z = v128.load(group, 32);
    const nearest = add(add(dots(start, x, y, z), least(dots(axis, x, y, z), zero)), least(dots(move, x, y, z), zero));
    reached |= u64(i32x4.bitmask(f32x4.lt(nearest, add(v128.load(group, OFFSETS), all(radius))))) << u64(first);
  }
  return reached & ((u64(1) << u64(count)) - 1);
}

function lookAtEntry(entry: usize): bool {
  const owner = load<usize>(entry);
  if (!isSeen(owner)) return false;
  lookAtCollider(owner);
  lookAtPart(load<usize>(entry, 4));
  return true;
}

/** Brings a cached part into view, unless the filter hides it. */
export function lookAtCached(cache: usize, index: i32): bool {
  return lookAtEntry(cache + ENTRIES + index * 8);
}

/** Notes a part that the next query should try first. */
export function setFavourite(cache: usize, owner: usize, favourite: usize): void {
  if (!isCurrent(cache)) return;
  store<usize>(cache, owner, FAVOURITE);
  store<usize>(cache, favourite, FAVOURITE + 4);
}

export function lookAtFavourite(cache: usize): bool {
  return isCurrent(cache) && load<usize>(cache, FAVOURITE) !== 0 && lookAtEntry(cache + FAVOURITE);
}
