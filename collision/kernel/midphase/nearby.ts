// Finds what is near a query's capsule: in its cache if the region covers the capsule, and otherwise by traversing the trees.
// Three notes are left in the query slot. `UNCACHED` is the groups that the cache does not hold, `MOVING_COLLIDER` is the
// cache's `movingNear`, and `LOCAL_QUERIES_END` is one more than the index of the query's last local query.
import {
  AXIS,
  CACHE,
  FLAGS,
  GROUPS,
  LEADS,
  LOCAL_QUERIES_END,
  MIN_WALKABLE_NORMAL_Y,
  MOVING,
  MOVING_COLLIDER,
  RADIUS,
  STATIC,
  TURNED,
  UNCACHED,
} from '../../query-layout';
import { meshOf } from '../broadphase/collider';
import { movingVersion } from '../broadphase/level';
import { addToTraversal, beginTraversal } from '../broadphase/traversal';
import {
  addressOf,
  cacheAt,
  centreIn,
  colliderEntriesOf,
  countOf,
  covers,
  coversAround,
  entriesNear,
  inSteps,
  movingNear,
  movingVersionOf,
  OVERFLOWED,
  SEVERAL,
} from '../cache/cache';
import { catchUpOnMoving, cover } from '../cache/fill';
import { castOnFlat, harmlessToGroundCast, harmlessToSweep } from '../cache/flat-floor';
import { readF32, readF64, readI32, readMove, toWorld, turnToWorld, writeI32 } from '../query-slot';
import { add, pmax, pmin, splat, sub, upright, vector } from '../simd';
import { addLocalQuery, localQueryCount, queueCached } from './cull';

/** Metres added to each radius: more than rounding can change a distance, so boxes never decide a result. */
export const PADDING: f32 = 3e-4;

/** The low corner of the box that an axis sweeps, relative to its foot. Both vectors are in the world. @inline */
function sweptLow(axis: v128, move: v128): v128 {
  return add(pmin(axis, splat(0)), pmin(move, splat(0)));
}

/** @inline */
function sweptHigh(axis: v128, move: v128): v128 {
  return add(pmax(axis, splat(0)), pmax(move, splat(0)));
}

// What a query is for. The first two have a fast path over a level floor.
export const FOR_SWEEP = 0;
export const FOR_GROUND = 1;
export const FOR_ANY = 2;

/** `queueNearby` for a query on its own. @rare */
export function queueAlone(purpose: i32, radius: f32, axis: f32, move: v128): void {
  queueNearby(purpose === FOR_SWEEP ? FOR_SWEEP : FOR_ANY, radius, axis, move);
}

/** Queues what the cache has near a moving capsule. @inline */
export function queueNearby(purpose: i32, radius: f32, axis: f32, move: v128): void {
  const flags = readI32(FLAGS);
  const index = readI32(CACHE);
  let uncached = flags & GROUPS;
  let moving = SEVERAL;
  if (index >= 0 && flags & STATIC) {
    const cache = cacheAt(index);
    const up = upright(axis);
    const turned = (flags & TURNED) !== 0;
    const worldUp = turned ? turnToWorld(up) : up;
    const worldMove = turned ? turnToWorld(move) : move;
    const low = sub(sweptLow(worldUp, worldMove), splat(radius + PADDING));
    const high = add(sweptHigh(worldUp, worldMove), splat(radius + PADDING));
    let lowSteps = inSteps(cache, add(centreIn(cache), low));
    let highSteps = inSteps(cache, add(centreIn(cache), high));
    let covered = covers(cache, lowSteps, highSteps);
    if (!covered && flags & LEADS) {
      cover(cache, low, high);
      lowSteps = inSteps(cache, add(centreIn(cache), low));
      highSteps = inSteps(cache, add(centreIn(cache), high));
      covered = covers(cache, lowSteps, highSteps);
    }
    if (covered) {
      moving = movingIn(cache);
      if (!moving) uncached &= ~MOVING;
      if (countOf(cache) !== OVERFLOWED) {
        uncached &= ~STATIC;
        const simple = !turned && colliderEntriesOf(cache) === 1;
        const entries = entriesNear(cache, lowSteps, highSteps) & ~(simple ? harmlessFor(purpose, cache) : 0);
        if (!simple || uncached || !finishEarly(purpose, cache, entries & ~1))
          queueEntries(cache, entries, turned, vector(radius, radius, f32(readF64(MIN_WALKABLE_NORMAL_Y))), up, move);
      }
    }
  }
  writeI32(UNCACHED, uncached);
  writeI32(MOVING_COLLIDER, i32(moving));
  writeI32(LOCAL_QUERIES_END, localQueryCount);
}

/** @inline */
function harmlessFor(purpose: i32, cache: usize): u64 {
  return purpose === FOR_GROUND ? harmlessToGroundCast(cache) : purpose === FOR_SWEEP ? harmlessToSweep(cache) : 0;
}

/** Whether the query needs nothing queued. `entries` are those of a mesh's parts. @inline */
function finishEarly(purpose: i32, cache: usize, entries: u64): bool {
  if (purpose === FOR_GROUND) return castOnFlat(cache, entries);
  return !entries && meshOf(addressOf(cache, 0)) !== 0;
}

/** @inline */
function movingIn(cache: usize): usize {
  if (movingVersionOf(cache) !== movingVersion()) catchUpOnMoving(cache);
  return movingNear(cache);
}

/** @inline */
function queueEntries(cache: usize, entries: u64, turned: bool, sizes: v128, up: v128, move: v128): void {
  if (colliderEntriesOf(cache) !== 1) queueEachCollider(cache, entries, turned, sizes, up, move);
  else if (addLocalQuery(addressOf(cache, 0), turned, sizes, up, move)) queueCached(cache, entries & ~1);
}

/** @rare */
function queueEachCollider(cache: usize, entries: u64, turned: bool, sizes: v128, up: v128, move: v128): void {
  const colliders = colliderEntriesOf(cache);
  for (let left = entries; left; ) {
    const first = ctz(left);
    const collider = addressOf(cache, i32(first - clz(colliders << (63 - first))));
    const laterColliders = colliders & (u64(-2) << first);
    const own = left & (laterColliders - 1) & ~laterColliders;
    left ^= own;
    if (addLocalQuery(collider, turned, sizes, up, move)) queueCached(cache, own & ~colliders);
  }
}

/** Begins to traverse the groups that `queueNearby` found no cache for. */
export function traverseUncached(radius: f32, axis: f32, move: v128): void {
  const worldUp = toWorld(upright(axis));
  const worldMove = toWorld(move);
  traverse(
    sweptLow(worldUp, worldMove),
    sweptHigh(worldUp, worldMove),
    radius + PADDING,
    readI32(UNCACHED),
    readI32(MOVING_COLLIDER),
  );
}

/** Begins to traverse all the colliders near the query's move. */
export function traverseNearby(): void {
  const up = toWorld(upright(readF32(AXIS)));
  const move = toWorld(readMove());
  const low = sub(sweptLow(up, move), splat(readF32(RADIUS) + PADDING));
  const high = add(sweptHigh(up, move), splat(readF32(RADIUS) + PADDING));
  let moving = SEVERAL;
  if (readI32(CACHE) >= 0) {
    const cache = cacheAt(readI32(CACHE));
    if (coversAround(cache, low, high)) moving = movingIn(cache);
  }
  traverse(low, high, 0, readI32(FLAGS) & GROUPS, moving);
}

function traverse(low: v128, high: v128, radius: f32, groups: i32, moving: usize): void {
  const known = moving !== SEVERAL && (groups & MOVING) !== 0;
  beginTraversal(low, high, radius, known ? groups & ~MOVING : groups);
  if (known) addToTraversal(moving);
}
