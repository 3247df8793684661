// The colliders that queries run against: a tree for each group, and a log of where static ones came and went.
import { MOVING, SPIN, STATIC } from '../../query-layout';
import { readPoseField } from '../scratch';
import { add, allThree, dot, pmax, pmin, roundingOf, scaled, splat, sub } from '../simd';
import { contains, highOfBranch, insertLeaf, lowOfBranch, removeLeaf } from './aabb-tree';
import { createCollider, groupOf, highOf, lowOf, readPose, setSwept } from './collider';
import { ageOfLatest, STAMPS_BYTES, stamp } from './stamps';

/** One for each group. */
const ROOTS = 0;
const VERSION = 20;
const MOVING_VERSION = 16;
const LOG = 32;
const LOG_LENGTH: u32 = 64;
const STAMPS = LOG + LOG_LENGTH * 32;

/** Metres by which a moving collider's leaf is fattened, so that the tree seldom has to change. */
const LEAF_MARGIN: f32 = 0.25;

/** Metres added to the box of a change, besides a rounding that grows with the coordinates. */
const NOTICE_MARGIN: f32 = 0.05;

let level: usize = 0;

export function createLevel(): usize {
  const created = heap.alloc(STAMPS + STAMPS_BYTES);
  memory.fill(created, 0, STAMPS + STAMPS_BYTES);
  store<u32>(created, 1, VERSION);
  store<u32>(created, 1, MOVING_VERSION);
  return created;
}

export function useLevel(address: usize): void {
  level = address;
}

function treeOf(group: i32): usize {
  return level + ROOTS + ctz(group) * 4;
}

export function rootOf(group: i32): usize {
  return load<usize>(treeOf(group));
}

/** Counts the static colliders that have come or gone. Never zero. */
export function levelVersion(): u32 {
  return load<u32>(level, VERSION);
}

/** Counts the changes to the moving colliders' tree. */
export function movingVersion(): u32 {
  return load<u32>(level, MOVING_VERSION);
}

/** Whether the static colliders in a box are certainly those of an earlier version. */
export function isUnchangedSince(version: u32, low: v128, high: v128): bool {
  if (!version || levelVersion() - version > LOG_LENGTH) return false;
  for (let past = version; past !== levelVersion(); past++) {
    const box = logEntry(past);
    if (allThree(v128.and(f32x4.le(v128.load(box), high), f32x4.ge(v128.load(box, 16), low)))) return false;
  }
  return true;
}

/** Whether the moving colliders' leaves in a box are certainly those of an earlier version. */
export function isStillSince(version: u32, low: v128, high: v128): bool {
  return ageOfLatest(level + STAMPS, low, high, movingVersion()) >= movingVersion() - version;
}

function logEntry(version: u32): usize {
  return level + LOG + (version % LOG_LENGTH) * 32;
}

/** Adds a collider with the pose and the size in the pose fields. */
export function addCollider(kind: i32, mesh: usize, group: i32, entity: u32, layers: u32): usize {
  const collider = createCollider(kind, mesh, group, entity, layers);
  insertLeaf(treeOf(group), collider, lowOf(collider), highOf(collider));
  noteChange(collider);
  return collider;
}

export function removeCollider(collider: usize): void {
  removeLeaf(treeOf(groupOf(collider)), collider);
  noteChange(collider);
  heap.free(collider);
}

/** Gives a collider that is not static the pose in the pose fields. */
export function moveCollider(collider: usize): void {
  const lowBefore = lowOf(collider);
  const highBefore = highOf(collider);
  readPose(collider);
  let low = pmin(lowBefore, lowOf(collider));
  let high = pmax(highBefore, highOf(collider));
  // The arc of a turn bulges beyond the boxes of the first and the last pose.
  const size = sub(high, low);
  const bulge = splat(f32(readPoseField(SPIN) * readPoseField(SPIN)) * 0.125 * sqrt(dot(size, size)));
  low = sub(low, bulge);
  high = add(high, bulge);
  setSwept(collider, low, high);
  if (contains(collider, low, high)) return;

  const tree = treeOf(groupOf(collider));
  const margin = add(splat(LEAF_MARGIN), scaled(f32x4.abs(sub(lowOf(collider), lowBefore)), 2));
  removeLeaf(tree, collider);
  noteChange(collider);
  insertLeaf(tree, collider, sub(low, margin), add(high, margin));
  noteChange(collider);
}

/** @rare */
function noteChange(collider: usize): void {
  // With a margin, so that every cache which may know of the collider hears of the change, whatever the rounding.
  const rounding = add(roundingOf(lowOfBranch(collider)), roundingOf(highOfBranch(collider)));
  const low = sub(lowOfBranch(collider), add(rounding, splat(NOTICE_MARGIN)));
  const high = add(highOfBranch(collider), add(rounding, splat(NOTICE_MARGIN)));
  if (groupOf(collider) === MOVING) {
    store<u32>(level, movingVersion() + 1, MOVING_VERSION);
    stamp(level + STAMPS, low, high, movingVersion());
  } else if (groupOf(collider) === STATIC) {
    v128.store(logEntry(levelVersion()), low);
    v128.store(logEntry(levelVersion()), high, 16);
    store<u32>(level, max<u32>(levelVersion() + 1, 1), VERSION);
  }
}
