// BVH traversal: finds one mesh's triangles near the AABB that the broadphase is searching.
// The order is breadth first, so that the processor can fetch and test several nodes at once.
import { extentToLocal, isScaled, isTurned, meshOf, scaleOf, toLocal } from '../broadphase/collider';
import { half, middle, radius } from '../broadphase/traversal';
import { collider, localCentre } from '../narrowphase/primitive';
import { BVH_QUEUE, PACKING, scratch } from '../scratch';
import { add, maxLane, roundingOf, splat, sub } from '../simd';
import { childrenNear, childrenOf, lanesOf, triangleLanes } from './bvh-node';

/** Bytes. Beyond this the queue is a stack, which a tree under 64 deep makes at most 768 bytes longer. */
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

/** Lists, for each set of lanes, the bytes that put those lanes first. */
export function writePackingTable(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let left = lanes, at = scratch + PACKING + lanes * 16; left; left &= left - 1, at += 4) {
      store<u32>(at, 0x03020100 + ctz(left) * 0x04040404);
    }
  }
}

/** Writes the chosen lanes one after another, without a branch, and returns where they end. @inline */
export function append(at: usize, values: v128, lanes: i32): usize {
  v128.store(at, i8x16.swizzle(values, v128.load(scratch + lanes * 16, PACKING)));
  return at + popcnt(lanes) * 4;
}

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
    let node: usize;
    if (last < longest) {
      node = load<usize>(first);
      first += 4;
    } else {
      last -= 4;
      node = load<usize>(last);
    }
    const near = childrenNear(node, low, high, radiusSquared);
    const children = childrenOf(node);
    const triangles = triangleLanes(children);
    found = append(found, lanesOf(node), near & triangles);
    last = append(last, children, near & ~triangles);
  }
  head = first;
  tail = last;
  return found;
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
