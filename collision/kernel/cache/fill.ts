// Keeps a capsule's cache up to date, and chooses its region. Any choice gives the same results; a good one lasts many ticks.
import { CENTRE, MOVING, RADIUS, REACH, STATIC } from '../../query-layout';
import { extentToWorld, highOf, isTurned, lowOf, offsetToWorld, scaleOf } from '../broadphase/collider';
import { isStillSince, isUnchangedSince, levelVersion, movingVersion } from '../broadphase/level';
import { beginTraversal, nextCollider, worldHigh, worldLow } from '../broadphase/traversal';
import { highOfLane, isWallLane, lowOfLane, nodeOfLane, triangleOfLane } from '../midphase/bvh-node';
import { beginBvhTraversal, findLanes } from '../midphase/bvh-traversal';
import { deselectCollider, isSolid, localCentre, selectCollider } from '../narrowphase/primitive';
import { readF32, readF64, readMove, toWorld, worldCentre } from '../query-slot';
import { FOUND, scratch } from '../scratch';
import { add, clamp, maxLane, mul, pmax, pmin, roundingOf, scaled, splat, sub, upright, xOf, yOf, zOf } from '../simd';
import {
  CAPACITY,
  centreIn,
  countOf,
  coversAround,
  halfSizeOf,
  inSteps,
  isCoarse,
  markCollider,
  movingNear,
  movingVersionOf,
  noteWall,
  OVERFLOWED,
  roominessOf,
  SEVERAL,
  setCoarse,
  setCount,
  setEntry,
  setMovingNear,
  setRegion,
  setRoominess,
  setVersion,
  versionOf,
} from './cache';
import { noteHeights } from './flat-floor';

// A region's margins double with each step of roominess. Below `TIGHTEST_FINE` the cache is coarse, and starts roomy again.
const ROOMIEST = 2;
const TIGHTEST_FINE = -1;
const COARSE_STEPS = 3;
const TIGHTEST = -5;
/** The margin on every side at roominess zero, in radii. */
const MARGIN: f32 = 0.8;
/** How far the region reaches ahead at roominess zero, in moves. */
const MOVES_AHEAD: f32 = 10;
/** The longest reach ahead, in margins, so that a fast capsule does not cache a whole street. */
const MAX_AHEAD: f32 = 4;
/** A cache with fewer entries gets a roomier region next time. */
const SPARSE = CAPACITY * 0.3;

/** Makes the cache cover a box, given relative to the capsule's centre, and a ground cast of `REACH` below the box. @rare */
export function cover(cache: usize, boxLow: v128, boxHigh: v128): void {
  const below = toWorld(upright(-readF32(REACH)));
  const low = add(boxLow, pmin(below, splat(0)));
  const high = add(boxHigh, pmax(below, splat(0)));
  if (versionOf(cache) !== levelVersion() && catchUp(cache) && coversAround(cache, low, high)) return;
  let roominess = roominessOf(cache);
  while (true) {
    chooseRegion(cache, low, high, roominess);
    refill(cache);
    if (countOf(cache) !== OVERFLOWED || roominess === TIGHTEST) break;
    roominess--;
  }
  // Where even the tightest holds too much, the next try is put off until the capsule has gone some way.
  if (countOf(cache) === OVERFLOWED) chooseRegion(cache, low, high, 0);
  else if (countOf(cache) < SPARSE) roominess = min(roominess + 1, ROOMIEST);
  setRoominess(cache, roominess);
  lookForMoving(cache);
}

function chooseRegion(cache: usize, low: v128, high: v128, roominess: i32): void {
  const coarse = roominess < TIGHTEST_FINE;
  setCoarse(cache, coarse);
  const size = f32(1 << (roominess + i32(coarse) * COARSE_STEPS - TIGHTEST)) / f32(1 << -TIGHTEST);
  const margin = splat(size * MARGIN * readF32(RADIUS));
  const furthest = scaled(margin, MAX_AHEAD);
  const ahead = clamp(scaled(toWorld(readMove()), size * MOVES_AHEAD), f32x4.neg(furthest), furthest);
  const middle = scaled(add(add(low, high), ahead), 0.5);
  const half = add(scaled(add(sub(high, low), f32x4.abs(ahead)), 0.5), margin);
  setRegion(
    cache,
    readF64(CENTRE) + xOf(middle),
    readF64(CENTRE + 1) + yOf(middle),
    readF64(CENTRE + 2) + zOf(middle),
    half,
  );
}

function traverseRegion(cache: usize, groups: i32): void {
  const half = halfSizeOf(cache);
  const centre = centreIn(cache);
  beginTraversal(sub(f32x4.neg(half), centre), sub(half, centre), 0, groups);
}

/**
 * Revalidates a stale cache if the level has changed only outside its region. False if the cache has to be refilled.
 */
function catchUp(cache: usize): bool {
  traverseRegion(cache, 0);
  if (!isUnchangedSince(versionOf(cache), worldLow, worldHigh)) return false;
  setVersion(cache, levelVersion());
  return true;
}

/** Brings `movingNear` up to date. The primitives of moving colliders are never cached. @rare */
export function catchUpOnMoving(cache: usize): void {
  traverseRegion(cache, 0);
  if (isStillSince(movingVersionOf(cache), worldLow, worldHigh))
    setMovingNear(cache, movingNear(cache), movingVersion());
  else lookForMoving(cache);
}

function lookForMoving(cache: usize): void {
  traverseRegion(cache, MOVING);
  const first = nextCollider();
  setMovingNear(cache, first && nextCollider() ? SEVERAL : first, movingVersion());
}

function refill(cache: usize): void {
  setVersion(cache, levelVersion());
  traverseRegion(cache, STATIC);
  deselectCollider();
  let count = 0;
  for (let next = nextCollider(); next && count !== OVERFLOWED; next = nextCollider())
    count = collect(cache, next, count);
  setCount(cache, count);
}

/** Adds a collider's primitives after the first `count` entries, and returns the new count. */
function collect(cache: usize, collider: usize, count: i32): i32 {
  selectCollider(collider);
  if (isSolid) return addCollider(cache, collider, count);
  beginBvhTraversal();
  const lanes = scratch + FOUND;
  let end = findLanes(lanes);
  if (end > lanes) count = addCollider(cache, collider, count);
  for (; end > lanes && count !== OVERFLOWED; end = findLanes(lanes))
    count = isCoarse(cache) ? addNodes(cache, collider, count, end) : addTriangles(cache, collider, count, end);
  return count;
}

function addCollider(cache: usize, collider: usize, count: i32): i32 {
  if (count === CAPACITY) return OVERFLOWED;
  const origin = sub(worldCentre(), centreIn(cache));
  const errorBound = roundingOf(origin);
  markCollider(cache, count);
  setEntry(
    cache,
    count,
    collider,
    inSteps(cache, sub(sub(lowOf(collider), origin), errorBound)),
    inSteps(cache, add(sub(highOf(collider), origin), errorBound)),
  );
  return count + 1;
}

/** Adds an entry for each of the lanes that were found, which end at `end`. */
function addTriangles(cache: usize, collider: usize, count: i32, end: usize): i32 {
  if (count + i32((end - scratch - FOUND) >> 2) > CAPACITY) return OVERFLOWED;
  for (let at = scratch + FOUND; at < end; at += 4) {
    const lane = load<usize>(at);
    noteWall(cache, count, isWallLane(lane));
    noteHeights(cache, count, collider, yOf(lowOfLane(lane)), yOf(highOfLane(lane)));
    addPartOfMesh(cache, count++, collider, triangleOfLane(lane), lowOfLane(lane), highOfLane(lane));
  }
  return count;
}

/** Adds an entry for each run of the found lanes that share a BVH node. */
function addNodes(cache: usize, collider: usize, count: i32, end: usize): i32 {
  for (let at = scratch + FOUND; at < end; count++) {
    if (count === CAPACITY) return OVERFLOWED;
    const node = nodeOfLane(load<usize>(at));
    let low = splat(Infinity);
    let high = splat(-Infinity);
    for (; at < end && nodeOfLane(load<usize>(at)) === node; at += 4) {
      low = pmin(low, lowOfLane(load<usize>(at)));
      high = pmax(high, highOfLane(load<usize>(at)));
    }
    addPartOfMesh(cache, count, collider, node, low, high);
  }
  return count;
}

/** Adds an entry for a triangle or a BVH node, given its box in the mesh's space. @inline */
function addPartOfMesh(cache: usize, index: i32, collider: usize, address: usize, meshLow: v128, meshHigh: v128): void {
  const centre = centreIn(cache);
  const errorBound = roundingOf(localCentre);
  let low = sub(sub(meshLow, localCentre), errorBound);
  let high = add(sub(meshHigh, localCentre), errorBound);
  if (isTurned(collider)) {
    const size = mul(sub(high, low), f32x4.abs(scaleOf(collider)));
    const middle = offsetToWorld(collider, mul(scaled(add(low, high), 0.5), scaleOf(collider)));
    const half = add(extentToWorld(collider, scaled(size, 0.5)), maxLane(roundingOf(size)));
    low = sub(middle, half);
    high = add(middle, half);
  }
  setEntry(cache, index, address, inSteps(cache, add(centre, low)), inSteps(cache, add(centre, high)));
}
