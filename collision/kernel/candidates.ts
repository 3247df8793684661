// The triangles that a query has to test, from the probe's cache if that covers it and from the trees if not.
import { CENTRE } from '../exchange';
import { cacheAt, covers, hasOverflowed, lookAtCached, radiusOf, reachedPlanes, setPlane } from './cache';
import { add, all, least, most, vector } from './lanes';
import { read } from './scratch';
import { beginWalk, walkOn } from './tree-walk';
import { lookAtTriangle, lookFrom } from './view';

/** Metres added to each radius: more than rounding can change a distance, so culling never decides an answer. */
export const PADDING: f32 = 3e-4;
/** A probe narrower than this share of the cache's is a side question, and leaves the planes as they are. */
const FULL_SIZE: f32 = 0.8;

/** The probe's cache, or zero. */
export let cache: usize = 0;
export let mask: u32 = 0;

let fromCache: bool = false;
let teaches: bool = false;
let entries: u64 = 0;
let entry: i32 = 0;

/** `cacheIndex` is negative for a probe that has no cache. */
export function beginQuery(cacheIndex: i32, layers: u32): void {
  cache = cacheIndex < 0 ? 0 : cacheAt(cacheIndex);
  mask = layers;
  teaches = false;
  lookFrom(read(CENTRE), read(CENTRE + 1), read(CENTRE + 2));
}

/** The low corner of the box that a capsule's axis sweeps, relative to the foot of the axis. */
export function sweptLow(move: v128): v128 {
  return least(move, all(0));
}

export function sweptHigh(axis: f32, move: v128): v128 {
  return add(most(move, all(0)), vector(0, axis, 0));
}

/** Finds at least the triangles that a moving capsule touches. */
export function findCandidates(radius: f32, axis: f32, move: v128): void {
  const low = sweptLow(move);
  const high = sweptHigh(axis, move);
  fromCache = cache !== 0 && covers(cache, low, high, radius + PADDING) && !hasOverflowed(cache);
  teaches = fromCache && radius > FULL_SIZE * radiusOf(cache);
  if (fromCache) entries = reachedPlanes(cache, radius + PADDING, axis, move);
  else beginWalk(low, high, radius + PADDING, mask);
}

/** Brings the next candidate into view. False when none is left. */
export function nextCandidate(): bool {
  if (!fromCache) {
    const found = walkOn();
    if (found) lookAtTriangle(found);
    return found !== 0;
  }
  while (entries) {
    entry = i32(ctz(entries));
    entries &= entries - 1;
    if (lookAtCached(cache, entry, mask)) return true;
  }
  return false;
}

/** Tells the cache a direction in which the probe is clear of the candidate in view, or nearly so. */
export function noteDirection(normal: v128): void {
  if (teaches) setPlane(cache, entry, normal);
}
