// The midphase: separating planes cull most nearby triangles. Many queries' are queued and then tested in one loop, so that
// the processor has several under way at once, and waits for neither memory nor a branch.

import { isTranslatedMesh, meshOf } from '../broadphase/collider';
import { addressOf, isCoarse } from '../cache/cache';
import { append } from '../packing';
import { endPrefetch } from '../prefetch';
import { CULL_LIST_BYTES, CULL_LISTS, NO_PLANES, scratch } from '../scratch';
import { addressesOf, childrenOf, triangleLanes } from './bvh-node';
import {
  childrenInReach,
  LOCAL_QUERY_BYTES,
  mayTouchSolid,
  missesCapsule,
  missesFoot,
  setTransformedQuery,
  setTranslatedQuery,
} from './local-query';
import { touchCorners, touchPlanes } from './triangle';

// A "pair" is a triangle's address, with the index of a local query in its low bits. A solid has a triangle with no planes.
const LOCAL_QUERY_MASK = 127;
const MAX_PAIRS = 640;
/** With room for the vector that is written at the end. */
const PAIRS_BYTES = 4 * MAX_PAIRS + 64;

// A cull list holds its local queries, then the pairs that are queued, then those that were kept.
// The last list is in the order of the local queries, and ends with a pair whose index is beyond them all.
const QUEUED = LOCAL_QUERY_MASK * LOCAL_QUERY_BYTES;
export const KEPT = QUEUED + PAIRS_BYTES;

// There are two lists, so that one query can be culled again while a batch is being finished.
export const BATCH_LIST = 0;
export const SINGLE_LIST = 1;

let cullList: usize = 0;
export let localQueryCount: i32 = 0;
let queued: usize = 0;

/** Begins to fill a cull list, and returns its address. @inline */
export function resetCullList(which: i32): usize {
  cullList = scratch + CULL_LISTS + which * CULL_LIST_BYTES;
  localQueryCount = 0;
  queued = cullList + QUEUED;
  return cullList;
}

/** Whether the list can take so many entries of a cache. One entry is a collider, or up to four triangles. @inline */
export function hasRoomFor(entries: i32): bool {
  return (
    localQueryCount < LOCAL_QUERY_MASK - entries && queued - cullList < usize(QUEUED + (MAX_PAIRS - 4 * entries) * 4)
  );
}

/** Begins to queue a collider's primitives for the capsule. True for a mesh. A solid is queued at once. @inline */
export function addLocalQuery(collider: usize, turned: bool, sizes: v128, up: v128, move: v128): bool {
  const localQuery = cullList + localQueryCount * LOCAL_QUERY_BYTES;
  localQueryCount++;
  if (turned || !isTranslatedMesh(collider)) return addTransformedQuery(localQuery, collider, sizes, up, move);
  setTranslatedQuery(localQuery, collider, sizes, up, move);
  return true;
}

/** @rare */
function addTransformedQuery(localQuery: usize, collider: usize, sizes: v128, up: v128, move: v128): bool {
  setTransformedQuery(localQuery, collider, sizes, up, move);
  if (meshOf(collider)) return true;
  if (mayTouchSolid(localQuery)) queueTriangle(scratch + NO_PLANES);
  return false;
}

/** @inline */
export function queueTriangle(triangle: usize): void {
  store<usize>(queued, triangle + localQueryCount - 1);
  queued += 4;
}

/** @inline */
export function queueCached(cache: usize, entries: u64): void {
  if (isCoarse(cache)) {
    queueCachedNodes(cache, entries);
    return;
  }
  const localQuery = localQueryCount - 1;
  let at = queued;
  for (let left = entries; left; left &= left - 1, at += 4)
    store<usize>(at, addressOf(cache, i32(ctz(left))) + localQuery);
  queued = at;
}

/** @rare */
function queueCachedNodes(cache: usize, entries: u64): void {
  const localQuery = localQueryOf(cullList, localQueryCount - 1);
  let at = queued;
  for (let left = entries; left; left &= left - 1) {
    const node = addressOf(cache, i32(ctz(left)));
    const children = childrenOf(node);
    const pairs = i32x4.add(addressesOf(children), i32x4.splat(localQueryCount - 1));
    at = append(at, pairs, childrenInReach(localQuery, node) & triangleLanes(children));
  }
  queued = at;
}

/** Keeps the triangles that the capsules of a batch may touch. */
export function cullForCapsules(): void {
  cullBatch(false);
}

/** Keeps the triangles that the feet of a batch may rest on. */
export function cullForFeet(): void {
  cullBatch(true);
}

/** Culls the queued pairs. Each phase is a short loop of its own, which lets the processor run far ahead. @inline */
function cullBatch(forFeet: bool): void {
  const base = cullList;
  const end = queued;
  let touched = 0;
  if (!forFeet) for (let at = base + QUEUED; at < end; at += 4) touched |= touchPlanes(triangleOf(load<usize>(at)));
  // The cull masks are stored where the kept list will be, which never overtakes them.
  for (let at = base + QUEUED; at < end; at += 4) {
    const pair = load<usize>(at);
    const localQuery = localQueryOf(base, pair);
    store<i32>(
      at,
      forFeet ? missesFoot(localQuery, triangleOf(pair)) : missesCapsule(localQuery, triangleOf(pair)),
      PAIRS_BYTES,
    );
  }
  let kept = base + KEPT;
  for (let at = base + QUEUED; at < end; at += 4) kept = keepUnless(load<i32>(at, PAIRS_BYTES), kept, load<usize>(at));
  for (let at = base + KEPT; at < kept; at += 4) touched |= touchCorners(triangleOf(load<usize>(at)));
  store<usize>(kept, LOCAL_QUERY_MASK);
  endPrefetch(touched);
}

/** Keeps the triangles that one capsule may touch, in the way that is quickest for a few pairs. */
export function cullSingle(): void {
  const base = cullList;
  const end = queued;
  let kept = base + KEPT;
  for (let at = base + QUEUED; at < end; at += 4) {
    const pair = load<usize>(at);
    kept = keepUnless(missesCapsule(localQueryOf(base, pair), triangleOf(pair)), kept, pair);
  }
  store<usize>(kept, LOCAL_QUERY_MASK);
}

/** Appends a pair unless its cull mask has a bit set, and returns the list's new end. @inline */
function keepUnless(misses: i32, end: usize, pair: usize): usize {
  store<usize>(end, pair);
  return end + (usize(misses === 0) << 2);
}

export function localQueryIndexOf(pair: usize): i32 {
  return i32(pair & LOCAL_QUERY_MASK);
}

/** @inline */
export function localQueryOf(from: usize, pair: usize): usize {
  return from + localQueryIndexOf(pair) * LOCAL_QUERY_BYTES;
}

export function triangleOf(pair: usize): usize {
  return pair & ~LOCAL_QUERY_MASK;
}
