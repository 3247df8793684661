// The broadphase: finds, one by one, the colliders whose AABBs are within a radius of a box near the capsule's centre.

import { worldCentre } from '../query-slot';
import { LEVEL_STACK, scratch } from '../scratch';
import { add, roundingOf, scaled, splat, sub } from '../simd';
import { firstOf, isLeaf, overlaps, secondOf } from './aabb-tree';
import { rootOf } from './level';

let top: usize = 0;

// The box, along the world's axes: relative to the capsule's centre, and then in the world with its radius.
export let middle: v128 = f32x4(0, 0, 0, 0);
export let half: v128 = f32x4(0, 0, 0, 0);
export let radius: f32 = 0;
export let worldLow: v128 = f32x4(0, 0, 0, 0);
export let worldHigh: v128 = f32x4(0, 0, 0, 0);

export function beginTraversal(low: v128, high: v128, within: f32, groups: i32): void {
  radius = within;
  middle = scaled(add(low, high), 0.5);
  half = sub(high, middle);
  const centre = worldCentre();
  const reach = add(add(half, splat(radius)), add(roundingOf(centre), roundingOf(half)));
  worldLow = sub(add(centre, middle), reach);
  worldHigh = add(add(centre, middle), reach);
  top = scratch + LEVEL_STACK;
  for (let left = groups; left; left &= left - 1) addToTraversal(rootOf(left & -left));
}

/** Adds a tree's root or one collider to the traversal. Zero adds nothing. */
export function addToTraversal(node: usize): void {
  if (node) pushIfNear(node);
}

/** Pushes a node whose AABB overlaps the box. There is no branch, since it would be mispredicted often. @inline */
function pushIfNear(node: usize): void {
  store<usize>(top, node);
  top += usize(overlaps(node, worldLow, worldHigh)) << 2;
}

/** The next collider, before any filter. Zero when none is left. */
export function nextCollider(): usize {
  while (top > scratch + LEVEL_STACK) {
    top -= 4;
    const node = load<usize>(top);
    if (isLeaf(node)) return node;
    pushIfNear(firstOf(node));
    pushIfNear(secondOf(node));
  }
  return 0;
}
