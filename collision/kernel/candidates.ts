// The parts that a query has to test: static ones from the probe's cache if that covers it, and the rest from the trees.
import { CENTRE, MOVING, STATIC, TURNED, VOLUMES, WATER } from '../exchange';
import {
  cacheAt,
  covers,
  hasMovingNear,
  hasOverflowed,
  lookAtCached,
  radiusOf,
  reachedPlanes,
  setPlane,
} from './cache';
import { setFilter } from './filter';
import { setFrameTurned, toWorld } from './frame';
import { add, all, least, most, vector } from './lanes';
import { rootOf } from './level';
import { read } from './scratch';
import { beginWalk, nextPart } from './tree-walk';
import { lookAtPart, lookFrom } from './view';

/** Metres added to each radius: more than rounding can change a distance, so culling never decides an answer. */
export const PADDING: f32 = 3e-4;
/** A probe narrower than this share of the cache's is a side question, and leaves the planes as they are. */
const FULL_SIZE: f32 = 0.8;

/** The probe's cache, or zero. */
export let cache: usize = 0;
export let groups: i32 = 0;

let entries: u64 = 0;
let entry: i32 = 0;
let teaches: bool = false;
let walking: bool = false;

/** `cacheIndex` is negative for a probe that has no cache. `filter.ts` explains `layers` and `entity`. */
export function beginQuery(cacheIndex: i32, flags: i32, layers: u32, entity: i32): void {
  cache = cacheIndex < 0 || !(flags & STATIC) ? 0 : cacheAt(cacheIndex);
  groups = flags & (STATIC | MOVING | VOLUMES | WATER);
  teaches = false;
  setFilter(layers, entity);
  setFrameTurned((flags & TURNED) !== 0);
  lookFrom(read(CENTRE), read(CENTRE + 1), read(CENTRE + 2));
}

/** The low corner of the box that an axis sweeps, relative to its foot. Both vectors are in the world. */
export function sweptLow(axis: v128, move: v128): v128 {
  return add(least(axis, all(0)), least(move, all(0)));
}

export function sweptHigh(axis: v128, move: v128): v128 {
  return add(most(axis, all(0)), most(move, all(0)));
}

/** Finds at least the parts that a moving capsule touches. */
export function findCandidates(radius: f32, axis: f32, move: v128): void {
  const worldAxis = toWorld(vector(0, axis, 0));
  const worldMove = toWorld(move);
  const low = sweptLow(worldAxis, worldMove);
  const high = sweptHigh(worldAxis, worldMove);
  let unseen = groups;
  entries = 0;
  if (cache && covers(cache, low, high, radius + PADDING)) {
    if (!rootOf(MOVING) || !hasMovingNear(cache)) unseen &= ~MOVING;
    if (!hasOverflowed(cache)) {
      unseen &= ~STATIC;
      teaches = radius > FULL_SIZE * radiusOf(cache);
      entries = reachedPlanes(cache, radius + PADDING, worldAxis, worldMove);
    }
  }
  walking = unseen !== 0;
  if (unseen) beginWalk(low, high, radius + PADDING, unseen);
}

/** Brings the next candidate into view. False when none is left. */
export function nextCandidate(): bool {
  while (entries) {
    entry = i32(ctz(entries));
    entries &= entries - 1;
    if (lookAtCached(cache, entry)) return true;
  }
  if (!walking) return false;
  teaches = false;
  const found = nextPart();
  if (found) lookAtPart(found);
  return found !== 0;
}

/** Tells the cache a direction in which the probe is clear of the candidate in view, or nearly so. */
export function noteDirection(normal: v128): void {
  if (teaches) setPlane(cache, entry, normal);
}
