// The set of colliders that queries run against.
import { insertLeaf, removeLeaf } from './box-tree';
import { createCollider, positionOf, rowOf } from './collider';
import { add, dot, mostLane, roundingOf, scaled, sub, vector } from './lanes';
import { highOfNode, lowOfNode } from './mesh-node';

const ROOT = 0;
const VERSION = 4;

let level: usize = 0;

export function createLevel(): void {
  level = heap.alloc(8);
  store<usize>(level, 0, ROOT);
  store<u32>(level, 1, VERSION);
}

export function levelRoot(): usize {
  return load<usize>(level, ROOT);
}

/** Changes whenever a collider comes or goes. Never zero. */
export function levelVersion(): u32 {
  return load<u32>(level, VERSION);
}

/** Takes its pose from the exchange block. */
export function addCollider(mesh: usize, entity: u32, layers: u32): usize {
  const collider = createCollider(mesh, entity, layers);
  const x = rowOf(collider, 0);
  const y = rowOf(collider, 1);
  const z = rowOf(collider, 2);
  const middle = scaled(add(lowOfNode(mesh), highOfNode(mesh)), 0.5);
  const size = sub(highOfNode(mesh), middle);
  const position = vector(f32(positionOf(collider, 0)), f32(positionOf(collider, 1)), f32(positionOf(collider, 2)));
  const centre = add(position, vector(dot(x, middle), dot(y, middle), dot(z, middle)));
  const half = vector(dot(f32x4.abs(x), size), dot(f32x4.abs(y), size), dot(f32x4.abs(z), size));
  const rounding = add(roundingOf(position), mostLane(add(roundingOf(middle), roundingOf(size))));
  insertLeaf(level + ROOT, collider, sub(centre, add(half, rounding)), add(centre, add(half, rounding)));
  noteChange();
  return collider;
}

export function removeCollider(collider: usize): void {
  removeLeaf(level + ROOT, collider);
  heap.free(collider);
  noteChange();
}

function noteChange(): void {
  store<u32>(level, max<u32>(levelVersion() + 1, 1), VERSION);
}
