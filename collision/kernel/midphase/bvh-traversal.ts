// BVH traversal: finds one mesh's triangles near the AABB that the broadphase is searching.
// The order is breadth first, so that the processor can fetch and test several nodes at once.
import { extentToLocal, isScaled, isTurned, meshOf, scaleOf, toLocal } from '../broadphase/collider';
import { half, middle, radius } from '../broadphase/traversal';
import { collider, localCentre } from '../narrowphase/primitive';
import { append } from '../packing';
import { endPrefetch } from '../prefetch';
import { BVH_QUEUE, scratch } from '../scratch';
import { add, maxLane, roundingOf, splat, sub } from '../simd';
import { childrenNear, childrenOf, lanesOf, touchNode, triangleLanes } from './bvh-node';

/** Bytes of the queue whose nodes are fetched together. They add at most four times as many to either list. */
const WAVE_BYTES = 48;
/** Bytes. After the wave that passes this the queue is a stack, which a tree under 64 deep makes at most 768 bytes longer. */
const MAX_QUEUE_BYTES = 3072;
/** Bytes of triangles that are found before any is handed out. */
const MAX_FOUND_BYTES = 256;

// The nodes that are waiting.
let head: usize = 0;
let tail: usize = 0;

// The box, in the collider's frame.
let localLow: v128 = f32x4(0, 0, 0, 0);
let localHigh: v128 = f32x4(0, 0, 0, 0);
let localRadius: f32 = 0;

export function endBvhTraversal(): void {
  head = tail = scratch + BVH_QUEUE;
}

/** Begins to search the current mesh. */
export function beginBvhTraversal(): void {
  boxInCollider();
  endBvhTraversal();
  store<usize>(tail, meshOf(collider));
  tail += 4;
}

/**
 * Lists more triangles' lanes from `start` on, and returns where the list ends. An empty list means that none is left.
 */
export function findLanes(start: usize): usize {
  const low = localLow;
  const high = localHigh;
  const radiusSquared = localRadius * localRadius;
  const longest = scratch + BVH_QUEUE + MAX_QUEUE_BYTES;
  let first = head;
  let last = tail;
  let found = start;
  while (first < last && found < start + MAX_FOUND_BYTES) {
    let at = first;
    let end = last;
    if (last < longest) first = end = min(last, first + WAVE_BYTES);
    else at = last -= 4;
    prefetchNodes(at, end);
    for (; at < end; at += 4) {
      const node = load<usize>(at);
      const near = childrenNear(node, low, high, radiusSquared);
      const children = childrenOf(node);
      const triangles = triangleLanes(children);
      found = append(found, lanesOf(node), near & triangles);
      last = append(last, children, near & ~triangles);
    }
  }
  head = first;
  tail = last;
  return found;
}

/** @inline */
function prefetchNodes(first: usize, end: usize): void {
  let touched = 0;
  for (let at = first; at < end; at += 4) touched |= touchNode(load<usize>(at));
  endPrefetch(touched);
}

function boxInCollider(): void {
  const turned = isTurned(collider);
  let offset = turned ? toLocal(collider, middle) : middle;
  let size = turned ? extentToLocal(collider, half) : half;
  localRadius = radius;
  if (isScaled(collider)) {
    // A scale would squash the radius into an ellipsoid, so the box grows by the radius instead.
    offset = f32x4.div(offset, scaleOf(collider));
    size = f32x4.div(add(size, splat(radius)), f32x4.abs(scaleOf(collider)));
    localRadius = 0;
  }
  const reach = add(size, add(roundingOf(localCentre), maxLane(roundingOf(size))));
  localLow = sub(add(localCentre, offset), reach);
  localHigh = add(add(localCentre, offset), reach);
}
