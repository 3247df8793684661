// A collider is a mesh with a pose. Its record begins with its leaf in the level's tree.
import { BASIS, POSITION } from '../exchange';
import { BRANCH_BYTES } from './box-tree';
import { add, allThree, allX, allY, allZ, mul, vector } from './lanes';
import { read, readVector } from './scratch';

const MESH = BRANCH_BYTES;
const ENTITY = MESH + 4;
const LAYERS = ENTITY + 4;
const TURNED = LAYERS + 4;
/** Three vectors: the rows of the rotation. */
const ROWS = TURNED + 4;
/** Twelve f64: the position, then the columns of the rotation. */
const POSE = ROWS + 48;
const COLLIDER_BYTES = POSE + 96;

/** Takes its pose from the exchange block. */
export function createCollider(mesh: usize, entity: u32, layers: u32): usize {
  const collider = heap.alloc(COLLIDER_BYTES);
  store<usize>(collider, mesh, MESH);
  store<u32>(collider, entity, ENTITY);
  store<u32>(collider, layers, LAYERS);
  for (let i = 0; i < 12; i++) store<f64>(collider + i * 8, read(POSITION + i), POSE);
  for (let i = 0; i < 3; i++) {
    const row = vector(f32(read(BASIS + i)), f32(read(BASIS + 3 + i)), f32(read(BASIS + 6 + i)));
    v128.store(collider + i * 16, row, ROWS);
  }
  const keepsX = f32x4.eq(readVector(BASIS), vector(1, 0, 0));
  const keepsY = f32x4.eq(readVector(BASIS + 3), vector(0, 1, 0));
  store<bool>(collider, !allThree(v128.and(keepsX, keepsY)), TURNED);
  return collider;
}

export function meshOf(collider: usize): usize {
  return load<usize>(collider, MESH);
}

export function entityOf(collider: usize): u32 {
  return load<u32>(collider, ENTITY);
}

export function layersOf(collider: usize): u32 {
  return load<u32>(collider, LAYERS);
}

export function isTurned(collider: usize): bool {
  return load<bool>(collider, TURNED);
}

export function positionOf(collider: usize, axis: i32): f64 {
  return load<f64>(collider + axis * 8, POSE);
}

/** What a direction in the mesh's frame is dotted with to give one coordinate in the world. */
export function rowOf(collider: usize, axis: i32): v128 {
  return v128.load(collider + axis * 16, ROWS);
}

/** One coordinate, in the mesh's frame, of an offset in the world. */
export function alongAxis(collider: usize, axis: i32, x: f64, y: f64, z: f64): f64 {
  const column = collider + POSE + 24 + axis * 24;
  return load<f64>(column) * x + load<f64>(column, 8) * y + load<f64>(column, 16) * z;
}

/** An offset in the world, in the mesh's frame. */
export function toLocal(collider: usize, v: v128): v128 {
  return combine(rowOf(collider, 0), rowOf(collider, 1), rowOf(collider, 2), v);
}

/** The half size, in the mesh's frame, of the box around one with this half size in the world. */
export function extentToLocal(collider: usize, half: v128): v128 {
  return combine(f32x4.abs(rowOf(collider, 0)), f32x4.abs(rowOf(collider, 1)), f32x4.abs(rowOf(collider, 2)), half);
}

function combine(x: v128, y: v128, z: v128, weights: v128): v128 {
  return add(add(mul(x, allX(weights)), mul(y, allY(weights))), mul(z, allZ(weights)));
}
