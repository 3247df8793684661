// Rules out most of the triangles near some probes. They are queued for many probes and then sifted in one loop, so that
// the processor has several under way at once, and waits for neither memory nor a branch.
import { addressOf } from './cache';
import { isPlain, meshOf } from './collider';
import { NO_PLANES, SIEVE_BYTES, SIEVES, scratch } from './scratch';
import { mayTouchSolid, missesCapsule, missesFoot, SIGHT_BYTES, setAnySight, setPlainSight } from './sight';
import { touchCorners, touchPlanes } from './triangle';

// A "pair" is a triangle's address, with the number of a sight in its low bits. A solid has a triangle with no planes.
const SIGHT_BITS = 127;
const MAX_PAIRS = 500;
const LIST_BYTES = 2048;

// A sieve holds its sights, then the pairs that are queued, then those that were kept.
// The last list is in the order of the sights, and ends with a pair whose sight is beyond them all.
const QUEUED = SIGHT_BITS * SIGHT_BYTES;
export const KEPT = QUEUED + LIST_BYTES;

// There are two, so that one probe can be sifted again while a batch is being answered.
export const BATCH_SIEVE = 0;
export const SINGLE_SIEVE = 1;

let sieve: usize = 0;
/** How many sights it has. */
export let sights: i32 = 0;
let queued: usize = 0;

/** Begins to fill one, and returns it. @inline */
export function emptySieve(which: i32): usize {
  sieve = scratch + SIEVES + which * SIEVE_BYTES;
  sights = 0;
  queued = sieve + QUEUED;
  return sieve;
}

/** @inline */
export function hasRoomFor(parts: i32): bool {
  return sights < SIGHT_BITS - parts && queued - sieve < usize(QUEUED + (MAX_PAIRS - parts) * 4);
}

/** Begins to queue a collider's parts for the probe, and returns whether it is a mesh. A solid is queued at once. @inline */
export function addSight(owner: usize, turned: bool, sizes: v128, up: v128, move: v128): bool {
  const sight = sieve + sights * SIGHT_BYTES;
  sights++;
  if (turned || !isPlain(owner)) return addAnySight(sight, owner, sizes, up, move);
  setPlainSight(sight, owner, sizes, up, move);
  return true;
}

/** @rare */
function addAnySight(sight: usize, owner: usize, sizes: v128, up: v128, move: v128): bool {
  setAnySight(sight, owner, sizes, up, move);
  if (meshOf(owner)) return true;
  if (mayTouchSolid(sight)) queueTriangle(scratch + NO_PLANES);
  return false;
}

/** @inline */
export function queueTriangle(triangle: usize): void {
  store<usize>(queued, triangle + sights - 1);
  queued += 4;
}

/** @inline */
export function queueCached(cache: usize, entries: u64): void {
  const sight = sights - 1;
  let at = queued;
  for (let left = entries; left; left &= left - 1, at += 4) store<usize>(at, addressOf(cache, i32(ctz(left))) + sight);
  queued = at;
}

/** Keeps the triangles that the capsules of a batch may touch. */
export function siftCapsules(): void {
  siftBatch(false);
}

/** Keeps the triangles that the feet of a batch may rest on. */
export function siftFeet(): void {
  siftBatch(true);
}

/** Each step is a short loop of its own, which lets the processor run far ahead. @inline */
function siftBatch(forFeet: bool): void {
  const base = sieve;
  const end = queued;
  let touched = 0;
  if (!forFeet) for (let at = base + QUEUED; at < end; at += 4) touched |= touchPlanes(triangleOf(load<usize>(at)));
  // The verdicts wait where the list will be, which never overtakes them.
  for (let at = base + QUEUED; at < end; at += 4) {
    const pair = load<usize>(at);
    const sight = sightOf(base, pair);
    store<i32>(at, forFeet ? missesFoot(sight, triangleOf(pair)) : missesCapsule(sight, triangleOf(pair)), LIST_BYTES);
  }
  let kept = base + KEPT;
  for (let at = base + QUEUED; at < end; at += 4) kept = keepUnless(load<i32>(at, LIST_BYTES), kept, load<usize>(at));
  for (let at = base + KEPT; at < kept; at += 4) touched |= touchCorners(triangleOf(load<usize>(at)));
  store<usize>(kept, SIGHT_BITS);
  // Or the compiler would drop the loads.
  store<i32>(end, touched);
}

/** Keeps the triangles that one capsule may touch, in the way that is quickest for a few pairs. */
export function siftSingle(): void {
  const base = sieve;
  const end = queued;
  let kept = base + KEPT;
  for (let at = base + QUEUED; at < end; at += 4) {
    const pair = load<usize>(at);
    kept = keepUnless(missesCapsule(sightOf(base, pair), triangleOf(pair)), kept, pair);
  }
  store<usize>(kept, SIGHT_BITS);
}

/** Returns the list's new end. @inline */
function keepUnless(misses: i32, end: usize, pair: usize): usize {
  store<usize>(end, pair);
  return end + (usize(misses === 0) << 2);
}

export function sightNumberOf(pair: usize): i32 {
  return i32(pair & SIGHT_BITS);
}

/** @inline */
export function sightOf(from: usize, pair: usize): usize {
  return from + sightNumberOf(pair) * SIGHT_BYTES;
}

export function triangleOf(pair: usize): usize {
  return pair & ~SIGHT_BITS;
}
