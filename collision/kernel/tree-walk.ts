// Finds, one by one, the colliders or the parts whose boxes are within a radius of a box near the probe's centre.
import { firstOf, isLeaf, overlaps, secondOf } from './box-tree';
import { extentToLocal, isScaled, isTurned, meshOf, scaleOf, toLocal } from './collider';
import { isSeen } from './filter';
import { add, all, mostLane, roundingOf, scaled, sub, vector } from './lanes';
import { rootOf } from './level';
import { childOf, childrenNear, TRIANGLE_TAG } from './mesh-node';
import { stack } from './scratch';
import { centreX, centreY, centreZ, collider, isSolid, localCentre, lookAtCollider } from './view';

/** The start of the stack is for the level's trees, and the rest for the mesh being searched. */
const LEVEL_STACK_BYTES = 256;

let levelTop: usize = 0;
let meshTop: usize = 0;

// The box: relative to the centre, in the world, and in the frame of the collider in view.
let middle: v128 = f32x4(0, 0, 0, 0);
let half: v128 = f32x4(0, 0, 0, 0);
let radius: f32 = 0;
export let worldLow: v128 = f32x4(0, 0, 0, 0);
export let worldHigh: v128 = f32x4(0, 0, 0, 0);
let localLow: v128 = f32x4(0, 0, 0, 0);
let localHigh: v128 = f32x4(0, 0, 0, 0);
let localRadius: f32 = 0;

export function beginWalk(low: v128, high: v128, within: f32, groups: i32): void {
  radius = within;
  middle = scaled(add(low, high), 0.5);
  half = sub(high, middle);
  const centre = vector(f32(centreX), f32(centreY), f32(centreZ));
  const reach = add(add(half, all(radius)), add(roundingOf(centre), roundingOf(half)));
  worldLow = sub(add(centre, middle), reach);
  worldHigh = add(add(centre, middle), reach);
  levelTop = stack;
  meshTop = stack + LEVEL_STACK_BYTES;
  for (let left = groups; left; left &= left - 1) pushIfNear(rootOf(left & -left));
}

function pushIfNear(node: usize): void {
  if (!node || !overlaps(node, worldLow, worldHigh)) return;
  store<usize>(levelTop, node);
  levelTop += 4;
}

/** The next collider, whatever the filter says of it. Zero when none is left. */
export function nextCollider(): usize {
  while (levelTop > stack) {
    levelTop -= 4;
    const node = load<usize>(levelTop);
    if (isLeaf(node)) return node;
    pushIfNear(firstOf(node));
    pushIfNear(secondOf(node));
  }
  return 0;
}

/** The next part, with its collider brought into view. Zero when none is left. */
export function nextPart(): usize {
  let part = nextTriangle();
  while (!part) {
    const next = nextCollider();
    if (!next) return 0;
    if (isSeen(next)) part = firstPartOf(next);
  }
  return part;
}

/** Brings a collider into view and begins to search it. */
export function firstPartOf(next: usize): usize {
  lookAtCollider(next);
  meshTop = stack + LEVEL_STACK_BYTES;
  if (isSolid) return next;
  boxInCollider();
  store<usize>(meshTop, meshOf(next));
  meshTop += 4;
  return nextTriangle();
}

/** The next triangle of the collider in view. */
export function nextTriangle(): usize {
  const bottom = stack + LEVEL_STACK_BYTES;
  const low = localLow;
  const high = localHigh;
  const within = localRadius;
  let top = meshTop;
  while (top > bottom) {
    top -= 4;
    const node = load<usize>(top);
    if (node & TRIANGLE_TAG) {
      meshTop = top;
      return node ^ TRIANGLE_TAG;
    }
    // Every child is written and only the wanted ones are kept, because a branch here is a guess.
    const lanes = childrenNear(node, low, high, within);
    store<usize>(top, childOf(node, 0));
    top += (lanes & 1) << 2;
    store<usize>(top, childOf(node, 1));
    top += (lanes & 2) << 1;
    store<usize>(top, childOf(node, 2));
    top += lanes & 4;
    store<usize>(top, childOf(node, 3));
    top += (lanes & 8) >> 1;
  }
  meshTop = top;
  return 0;
}

function boxInCollider(): void {
  const turned = isTurned(collider);
  let offset = turned ? toLocal(collider, middle) : middle;
  let size = turned ? extentToLocal(collider, half) : half;
  localRadius = radius;
  if (isScaled(collider)) {
    // A scale squashes the rounding, so the box takes it in.
    offset = f32x4.div(offset, scaleOf(collider));
    size = f32x4.div(add(size, all(radius)), f32x4.abs(scaleOf(collider)));
    localRadius = 0;
  }
  const reach = add(size, add(roundingOf(localCentre), mostLane(roundingOf(size))));
  localLow = sub(add(localCentre, offset), reach);
  localHigh = add(add(localCentre, offset), reach);
}
