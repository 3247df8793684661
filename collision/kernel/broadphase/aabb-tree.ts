// A balanced binary tree of boxes that come and go one at a time.
// A leaf is the head of a larger record; a "tree" is the address of the word that holds the root.
import { allThree, boxArea, pmax, pmin } from '../simd';

const LOW = 0;
const HIGH = 16;
const PARENT = 32;
const FIRST = 36;
const SECOND = 40;
const HEIGHT = 44;
export const BRANCH_BYTES = 48;

export function firstOf(node: usize): usize {
  return load<usize>(node, FIRST);
}

export function secondOf(node: usize): usize {
  return load<usize>(node, SECOND);
}

export function isLeaf(node: usize): bool {
  return heightOf(node) === 0;
}

export function overlaps(node: usize, low: v128, high: v128): bool {
  return allThree(v128.and(f32x4.le(lowOfBranch(node), high), f32x4.ge(highOfBranch(node), low)));
}

export function contains(node: usize, low: v128, high: v128): bool {
  return allThree(v128.and(f32x4.le(lowOfBranch(node), low), f32x4.ge(highOfBranch(node), high)));
}

export function insertLeaf(tree: usize, leaf: usize, low: v128, high: v128): void {
  v128.store(leaf, low, LOW);
  v128.store(leaf, high, HIGH);
  store<i32>(leaf, 0, HEIGHT);
  let sibling = load<usize>(tree);
  if (!sibling) {
    attach(tree, 0, 0, leaf);
    return;
  }
  while (!isLeaf(sibling)) {
    const first = firstOf(sibling);
    const second = secondOf(sibling);
    sibling = costOfAdding(first, leaf) <= costOfAdding(second, leaf) ? first : second;
  }
  const branch = heap.alloc(BRANCH_BYTES);
  attach(tree, parentOf(sibling), sibling, branch);
  join(branch, sibling, leaf);
  rebalanceUpwards(parentOf(branch));
}

export function removeLeaf(tree: usize, leaf: usize): void {
  const branch = parentOf(leaf);
  if (!branch) {
    store<usize>(tree, 0);
    return;
  }
  const above = parentOf(branch);
  attach(tree, above, branch, otherChild(branch, leaf));
  heap.free(branch);
  rebalanceUpwards(above);
}

export function lowOfBranch(node: usize): v128 {
  return v128.load(node, LOW);
}

export function highOfBranch(node: usize): v128 {
  return v128.load(node, HIGH);
}

function parentOf(node: usize): usize {
  return load<usize>(node, PARENT);
}

function heightOf(node: usize): i32 {
  return load<i32>(node, HEIGHT);
}

function otherChild(branch: usize, child: usize): usize {
  return firstOf(branch) === child ? secondOf(branch) : firstOf(branch);
}

/** @rare */
function areaAround(a: usize, b: usize): f32 {
  return boxArea(pmin(lowOfBranch(a), lowOfBranch(b)), pmax(highOfBranch(a), highOfBranch(b)));
}

function costOfAdding(node: usize, leaf: usize): f32 {
  return areaAround(node, leaf) - (isLeaf(node) ? 0 : areaAround(node, node));
}

/** Puts `node` where `replaced` was under `parent`, or at the root when there is no parent. @rare */
function attach(tree: usize, parent: usize, replaced: usize, node: usize): void {
  store<usize>(node, parent, PARENT);
  if (!parent) store<usize>(tree, node);
  else store<usize>(parent + (firstOf(parent) === replaced ? FIRST : SECOND), node);
}

/** @rare */
function join(branch: usize, first: usize, second: usize): void {
  store<usize>(branch, first, FIRST);
  store<usize>(branch, second, SECOND);
  store<usize>(first, branch, PARENT);
  store<usize>(second, branch, PARENT);
  store<i32>(branch, 1 + max(heightOf(first), heightOf(second)), HEIGHT);
  v128.store(branch, pmin(lowOfBranch(first), lowOfBranch(second)), LOW);
  v128.store(branch, pmax(highOfBranch(first), highOfBranch(second)), HIGH);
}

/** Refits each branch up to the root, and keeps the heights of its two sides within one of each other. */
function rebalanceUpwards(start: usize): void {
  for (let branch = start; branch; branch = parentOf(branch)) {
    const tall = tallerChild(branch);
    const short = otherChild(branch, tall);
    if (heightOf(tall) - heightOf(short) > 1) {
      const raised = tallerChild(tall);
      join(tall, otherChild(tall, raised), short);
      join(branch, raised, tall);
    } else {
      join(branch, tall, short);
    }
  }
}

function tallerChild(branch: usize): usize {
  return heightOf(firstOf(branch)) >= heightOf(secondOf(branch)) ? firstOf(branch) : secondOf(branch);
}
