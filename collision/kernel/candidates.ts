// The triangles that a query has to test, from the probe's cache if that covers it and from the trees if not.
import { CENTRE } from '../exchange';
import { cacheAt, covers, hasOverflowed, lookAtCached, overlappingEntries } from './cache';
import { add, all, least, most, sub, vector } from './lanes';
import { read } from './scratch';
import { beginWalk, walkOn } from './tree-walk';
import { lookFrom } from './view';

/** Metres added to each box: more than rounding can change a distance, so culling never decides an answer. */
const PADDING: f32 = 3e-4;

/** The probe's cache, or zero. */
export let cache: usize = 0;
export let mask: u32 = 0;

let fromCache: bool = false;
let entries: u64 = 0;

/** `cacheIndex` is negative for a probe that has no cache. */
export function beginQuery(cacheIndex: i32, layers: u32): void {
  cache = cacheIndex < 0 ? 0 : cacheAt(cacheIndex);
  mask = layers;
  lookFrom(read(CENTRE), read(CENTRE + 1), read(CENTRE + 2));
}

/** The low corner of the box that a capsule sweeps, relative to its lower centre. */
export function sweptLow(radius: f32, move: v128): v128 {
  return sub(least(move, all(0)), all(radius + PADDING));
}

export function sweptHigh(radius: f32, axis: f32, move: v128): v128 {
  return add(add(most(move, all(0)), vector(0, axis, 0)), all(radius + PADDING));
}

export function findCandidates(low: v128, high: v128): void {
  fromCache = cache !== 0 && covers(cache, low, high) && !hasOverflowed(cache);
  if (fromCache) entries = overlappingEntries(cache);
  else beginWalk(low, high, mask);
}

/** Brings the next candidate into view. False when none is left. */
export function nextCandidate(): bool {
  if (!fromCache) return walkOn();
  while (entries) {
    const index = i32(ctz(entries));
    entries &= entries - 1;
    if (lookAtCached(cache, index, mask)) return true;
  }
  return false;
}
