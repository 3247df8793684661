// Builds a mesh: a block that holds its BVH, root first, and another with its triangles in the tree's order.

import { allocateAligned, freeAligned } from '../scratch';
import { pmax, pmin, vector } from '../simd';
import { clearNode, highOfNode, lowOfNode, NODE_BYTES, referenceTo, SPARE, setChild } from './bvh-node';
import {
  BINS_BYTES,
  countItems,
  highOfItem,
  ITEM_BYTES,
  indexOfItem,
  lowOfItem,
  middleItem,
  splitItems,
  storeItem,
} from './bvh-split';
import { coordinateOf, isWall, storeTriangle, TRIANGLE_BYTES } from './triangle';

/** Levels of the tree. Deeper ranges are halved without the heuristic, which bounds the depth whatever the input. */
const MAX_HEURISTIC_DEPTH = 40;

let vertices: usize = 0;
let indices: usize = 0;
let materials: usize = 0;
let bins: usize = 0;
let nextNode: usize = 0;
let nextTriangle: usize = 0;

/** `positions` holds three f32 a vertex, and for each of `count` triangles (at least one) `corners` holds three u32 and `surfaces` a material. */
export function buildMesh(positions: usize, corners: usize, surfaces: usize, count: i32): usize {
  vertices = positions;
  indices = corners;
  materials = surfaces;
  // A node with a node below it has four children, and any other at least two.
  const mesh = allocateAligned(usize((2 * count) / 3 + 1) * NODE_BYTES);
  nextNode = mesh;
  nextTriangle = allocateAligned(usize(count) * TRIANGLE_BYTES);
  store<usize>(mesh, nextTriangle, SPARE);

  bins = heap.alloc(BINS_BYTES + count * ITEM_BYTES);
  const items = bins + BINS_BYTES;
  for (let i = 0; i < count; i++) {
    const a = corner(i, 0);
    const b = corner(i, 1);
    const c = corner(i, 2);
    storeItem(items + i * ITEM_BYTES, i, pmin(pmin(a, b), c), pmax(pmax(a, b), c));
  }
  buildNode(items, items + count * ITEM_BYTES, 0);
  heap.free(bins);
  return mesh;
}

export function freeMesh(mesh: usize): void {
  freeAligned(load<usize>(mesh, SPARE));
  freeAligned(mesh);
}

/** One of a mesh's numbers, counting three to a corner and three corners to a triangle. */
export function meshCoordinate(mesh: usize, index: i32): f32 {
  return coordinateOf(load<usize>(mesh, SPARE) + usize(index / 9) * TRIANGLE_BYTES, (index / 3) % 3, index % 3);
}

/** @rare */
function corner(triangle: i32, which: i32): v128 {
  const at = vertices + load<u32>(indices + (triangle * 3 + which) * 4) * 12;
  return vector(load<f32>(at), load<f32>(at, 4), load<f32>(at, 8));
}

function buildNode(begin: usize, end: usize, depth: i32): usize {
  const node = nextNode;
  nextNode += NODE_BYTES;
  clearNode(node);
  const count = countItems(begin, end);
  if (count <= 4) {
    for (let lane = 0; lane < count; lane++) addTriangle(node, lane, begin + lane * ITEM_BYTES);
  } else {
    fillLanes(node, 0, 4, begin, end, depth);
  }
  return node;
}

/** Shares a range of at least `lanes` items among that many lanes. */
function fillLanes(node: usize, firstLane: i32, lanes: i32, begin: usize, end: usize, depth: i32): void {
  if (lanes > 1) {
    const middle = depth < MAX_HEURISTIC_DEPTH ? splitItems(begin, end, bins) : middleItem(begin, end);
    const before = max(min(lanes >> 1, countItems(begin, middle)), lanes - countItems(middle, end));
    fillLanes(node, firstLane, before, begin, middle, depth);
    fillLanes(node, firstLane + before, lanes - before, middle, end, depth);
  } else if (countItems(begin, end) === 1) {
    addTriangle(node, firstLane, begin);
  } else {
    const child = buildNode(begin, end, depth + 1);
    setChild(node, firstLane, child, lowOfNode(child), highOfNode(child));
  }
}

function addTriangle(node: usize, lane: i32, item: usize): void {
  const index = indexOfItem(item);
  storeTriangle(nextTriangle, corner(index, 0), corner(index, 1), corner(index, 2), load<i32>(materials + index * 4));
  setChild(node, lane, referenceTo(nextTriangle, isWall(nextTriangle)), lowOfItem(item), highOfItem(item));
  nextTriangle += TRIANGLE_BYTES;
}
