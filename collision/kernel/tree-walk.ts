// Finds, one by one, the triangles whose boxes are within a radius of a box near the probe's centre.
import { firstOf, isLeaf, overlaps, secondOf } from './box-tree';
import { extentToLocal, isTurned, layersOf, meshOf, toLocal } from './collider';
import { add, all, mostLane, roundingOf, scaled, sub, vector } from './lanes';
import { levelRoot } from './level';
import { childOf, childrenNear, TRIANGLE_TAG } from './mesh-node';
import { stack } from './scratch';
import { centreX, centreY, centreZ, collider, localCentre, lookAtCollider } from './view';

/** Marks the stack entries that belong to the level's tree and not to a mesh's. */
const LEVEL_TAG: usize = 2;

let top: usize = 0;
let layers: u32 = 0;
let radius: f32 = 0;

// The box: relative to the centre, in the world, and in the frame of the collider in view.
let middle: v128 = f32x4(0, 0, 0, 0);
let half: v128 = f32x4(0, 0, 0, 0);
let worldLow: v128 = f32x4(0, 0, 0, 0);
let worldHigh: v128 = f32x4(0, 0, 0, 0);
let localLow: v128 = f32x4(0, 0, 0, 0);
let localHigh: v128 = f32x4(0, 0, 0, 0);

export function beginWalk(low: v128, high: v128, within: f32, mask: u32): void {
  layers = mask;
  radius = within;
  middle = scaled(add(low, high), 0.5);
  half = sub(high, middle);
  const centre = vector(f32(centreX), f32(centreY), f32(centreZ));
  const reach = add(add(half, all(radius)), add(roundingOf(centre), roundingOf(half)));
  worldLow = sub(add(centre, middle), reach);
  worldHigh = add(add(centre, middle), reach);
  top = stack;
  if (levelRoot()) push(levelRoot() | LEVEL_TAG);
}

/** The next triangle, with its collider brought into view. Zero when none is left. */
export function walkOn(): usize {
  while (top > stack) {
    top -= 4;
    const entry = load<usize>(top);
    if (entry & TRIANGLE_TAG) return entry ^ TRIANGLE_TAG;
    if (entry & LEVEL_TAG) openLevelNode(entry ^ LEVEL_TAG);
    else openMeshNode(entry);
  }
  return 0;
}

function push(entry: usize): void {
  store<usize>(top, entry);
  top += 4;
}

function openMeshNode(node: usize): void {
  const lanes = childrenNear(node, localLow, localHigh, radius);
  // Every child is written and only the wanted ones are kept, because a branch here is a guess.
  let next = top;
  store<usize>(next, childOf(node, 0));
  next += (lanes & 1) << 2;
  store<usize>(next, childOf(node, 1));
  next += (lanes & 2) << 1;
  store<usize>(next, childOf(node, 2));
  next += lanes & 4;
  store<usize>(next, childOf(node, 3));
  top = next + ((lanes & 8) >> 1);
}

function openLevelNode(node: usize): void {
  if (!overlaps(node, worldLow, worldHigh)) return;
  if (!isLeaf(node)) {
    push(firstOf(node) | LEVEL_TAG);
    push(secondOf(node) | LEVEL_TAG);
  } else if (layersOf(node) & layers) {
    lookAtCollider(node);
    boxInCollider();
    push(meshOf(node));
  }
}

function boxInCollider(): void {
  const turned = isTurned(collider);
  const centre = add(localCentre, turned ? toLocal(collider, middle) : middle);
  const size = turned ? extentToLocal(collider, half) : half;
  const reach = add(size, add(roundingOf(localCentre), mostLane(roundingOf(size))));
  localLow = sub(centre, reach);
  localHigh = add(centre, reach);
}
