// A collider is a mesh or a solid, with a pose. Its memory begins with its leaf in one of the level's trees.
import {
  BASIS,
  ONE_WAY,
  OWN_MATERIAL,
  OWN_WALKABLE_NORMAL_Y,
  POSITION,
  ROUNDING,
  SIZE,
  TRAITS,
  TRIANGLE_MATERIALS,
} from '../../query-layout';
import { highOfNode, lowOfNode } from '../midphase/bvh-node';
import { readPoseField, readPoseVector } from '../scratch';
import { add, allThree, combine, dot, maxLane, mul, pmax, roundingOf, scaled, splat, sub, vector } from '../simd';
import { BRANCH_BYTES } from './aabb-tree';

const LAYERS = BRANCH_BYTES;
const ENTITY = LAYERS + 4;
const KIND = ENTITY + 4;
const GROUP = KIND + 1;
const IS_TURNED = GROUP + 1;
const IS_SCALED = IS_TURNED + 1;
const MIN_WALKABLE_NORMAL_Y = KIND + 4;
/** Twelve f64: the position, then the columns of the rotation. */
const POSE = MIN_WALKABLE_NORMAL_Y + 4;
/** Four f64: the size, then the rounding. */
const DIMENSIONS = POSE + 96;
/** Three vectors: the rows of the rotation. */
const ROWS = DIMENSIONS + 32;
const SCALE = ROWS + 48;
/** Two AABBs in the world: round the collider now, and round all that its last move passed through. */
const BOUNDS = SCALE + 16;
const SWEPT = BOUNDS + 32;
const MESH_ROOT = SWEPT + 32;
/** In the mesh's units: more than rounding can change a distance to one of its triangles. */
const ERROR_BOUND = MESH_ROOT + 4;
const IS_TRANSLATED_MESH = ERROR_BOUND + 4;
const TRAIT_BITS = IS_TRANSLATED_MESH + 1;
const MATERIAL = IS_TRANSLATED_MESH + 4;
const COLLIDER_BYTES = MATERIAL + 4;

/** Creates a collider with the pose and the size in the pose fields. `mesh` is zero for a solid. */
export function createCollider(kind: i32, mesh: usize, group: i32, entity: u32, layers: u32): usize {
  const collider = heap.alloc(COLLIDER_BYTES);
  const scale = mesh ? f32x4.replace_lane(readPoseVector(SIZE), 3, 1) : splat(1);
  store<u32>(collider, layers, LAYERS);
  store<u32>(collider, entity, ENTITY);
  store<u8>(collider, kind, KIND);
  store<u8>(collider, group, GROUP);
  store<u8>(collider, i32(readPoseField(TRAITS)), TRAIT_BITS);
  store<i32>(collider, i32(readPoseField(OWN_MATERIAL)), MATERIAL);
  store<bool>(collider, !allThree(f32x4.eq(scale, splat(1))), IS_SCALED);
  store<f32>(collider, f32(readPoseField(OWN_WALKABLE_NORMAL_Y)), MIN_WALKABLE_NORMAL_Y);
  for (let i = 0; i < 3; i++) store<f64>(collider + i * 8, readPoseField(SIZE + i), DIMENSIONS);
  store<f64>(collider, readPoseField(ROUNDING), DIMENSIONS + 24);
  v128.store(collider, scale, SCALE);
  store<usize>(collider, mesh, MESH_ROOT);
  const extent = mesh
    ? pmax(f32x4.abs(lowOfNode(mesh)), f32x4.abs(highOfNode(mesh)))
    : add(boundingHalfOf(collider), splat(f32(roundingOfSolid(collider))));
  store<f32>(collider, dot(roundingOf(extent), splat(1)), ERROR_BOUND);
  readPose(collider);
  setSwept(collider, lowOf(collider), highOf(collider));
  return collider;
}

/** Takes a new pose from the pose fields. */
export function readPose(collider: usize): void {
  for (let i = 0; i < 12; i++) store<f64>(collider + i * 8, readPoseField(POSITION + i), POSE);
  for (let i = 0; i < 3; i++) {
    const row = vector(
      f32(readPoseField(BASIS + i)),
      f32(readPoseField(BASIS + 3 + i)),
      f32(readPoseField(BASIS + 6 + i)),
    );
    v128.store(collider + i * 16, row, ROWS);
  }
  const keepsX = f32x4.eq(readPoseVector(BASIS), vector(1, 0, 0));
  const keepsY = f32x4.eq(readPoseVector(BASIS + 3), vector(0, 1, 0));
  store<bool>(collider, isScaled(collider) || !allThree(v128.and(keepsX, keepsY)), IS_TURNED);

  const mesh = meshOf(collider);
  store<bool>(
    collider,
    mesh !== 0 && !isTurned(collider) && load<f32>(collider, MIN_WALKABLE_NORMAL_Y) < 0,
    IS_TRANSLATED_MESH,
  );
  if (mesh) {
    const low = mul(lowOfNode(mesh), scaleOf(collider));
    const high = mul(highOfNode(mesh), scaleOf(collider));
    setBounds(collider, scaled(add(low, high), 0.5), scaled(f32x4.abs(sub(high, low)), 0.5));
  } else {
    setBounds(collider, splat(0), add(boundingHalfOf(collider), splat(f32(roundingOfSolid(collider)))));
  }
}

function setBounds(collider: usize, middle: v128, size: v128): void {
  const position = readPoseVector(POSITION);
  const centre = add(position, offsetToWorld(collider, middle));
  const half = extentToWorld(collider, size);
  const reach = add(half, add(roundingOf(position), maxLane(add(roundingOf(middle), roundingOf(size)))));
  v128.store(collider, sub(centre, reach), BOUNDS);
  v128.store(collider, add(centre, reach), BOUNDS + 16);
}

export function lowOf(collider: usize): v128 {
  return v128.load(collider, BOUNDS);
}

export function highOf(collider: usize): v128 {
  return v128.load(collider, BOUNDS + 16);
}

export function setSwept(collider: usize, low: v128, high: v128): void {
  v128.store(collider, low, SWEPT);
  v128.store(collider, high, SWEPT + 16);
}

export function sweptLowOf(collider: usize): v128 {
  return v128.load(collider, SWEPT);
}

export function sweptHighOf(collider: usize): v128 {
  return v128.load(collider, SWEPT + 16);
}

export function sweptThrough(collider: usize, low: v128, high: v128): bool {
  return allThree(v128.and(f32x4.le(sweptLowOf(collider), high), f32x4.ge(sweptHighOf(collider), low)));
}

export function layersOf(collider: usize): u32 {
  return load<u32>(collider, LAYERS);
}

export function entityOf(collider: usize): u32 {
  return load<u32>(collider, ENTITY);
}

export function kindOf(collider: usize): i32 {
  return load<u8>(collider, KIND);
}

export function groupOf(collider: usize): i32 {
  return load<u8>(collider, GROUP);
}

/** Whether a collider is rotated or scaled. */
export function isTurned(collider: usize): bool {
  return load<bool>(collider, IS_TURNED);
}

/** Whether a collider is a mesh that is neither rotated nor scaled, and has no slope limit of its own. */
export function isTranslatedMesh(collider: usize): bool {
  return load<bool>(collider, IS_TRANSLATED_MESH);
}

export function isOneWay(collider: usize): bool {
  return (load<u8>(collider, TRAIT_BITS) & ONE_WAY) !== 0;
}

export function hasTriangleMaterials(collider: usize): bool {
  return (load<u8>(collider, TRAIT_BITS) & TRIANGLE_MATERIALS) !== 0;
}

/** Whether a collider is neither one-way nor of several materials, so that its level triangles are all alike. */
export function isUniform(collider: usize): bool {
  return load<u8>(collider, TRAIT_BITS) === 0;
}

export function materialOf(collider: usize): i32 {
  return load<i32>(collider, MATERIAL);
}

export function isScaled(collider: usize): bool {
  return load<bool>(collider, IS_SCALED);
}

/** The least `y` of a walkable normal on a collider: its own limit, or else `usual`. */
export function minWalkableNormalYOf(collider: usize, usual: f64): f64 {
  const own = load<f32>(collider, MIN_WALKABLE_NORMAL_Y);
  return own < 0 ? usual : own;
}

export function meshOf(collider: usize): usize {
  return load<usize>(collider, MESH_ROOT);
}

export function errorBoundOf(collider: usize): f32 {
  return load<f32>(collider, ERROR_BOUND);
}

export function scaleOf(collider: usize): v128 {
  return v128.load(collider, SCALE);
}

export function sizeOf(collider: usize, axis: i32): f64 {
  return load<f64>(collider + axis * 8, DIMENSIONS);
}

/** The half size of the box round a solid's core. @rare */
export function boundingHalfOf(collider: usize): v128 {
  return vector(f32(sizeOf(collider, 0)), f32(sizeOf(collider, 1)), f32(sizeOf(collider, 2)));
}

export function roundingOfSolid(collider: usize): f64 {
  return load<f64>(collider, DIMENSIONS + 24);
}

export function positionOf(collider: usize, axis: i32): f64 {
  return load<f64>(collider + axis * 8, POSE);
}

/** The position's x and y. */
export function positionXYOf(collider: usize): v128 {
  return v128.load(collider, POSE);
}

export function positionZOf(collider: usize): v128 {
  return v128.load64_zero(collider, POSE + 16);
}

/** One row of the rotation from the collider's axes to the world's. */
export function rowOf(collider: usize, axis: i32): v128 {
  return v128.load(collider + axis * 16, ROWS);
}

/** How far an offset in the world goes along one of the collider's axes. */
export function alongAxis(collider: usize, axis: i32, x: f64, y: f64, z: f64): f64 {
  const column = collider + POSE + 24 + axis * 24;
  return load<f64>(column) * x + load<f64>(column, 8) * y + load<f64>(column, 16) * z;
}

/** An offset in the world, along the collider's axes. */
export function toLocal(collider: usize, v: v128): v128 {
  return combine(rowOf(collider, 0), rowOf(collider, 1), rowOf(collider, 2), v);
}

/** The half size, along the collider's axes, of the box around one with this half size in the world. */
export function extentToLocal(collider: usize, half: v128): v128 {
  return combine(f32x4.abs(rowOf(collider, 0)), f32x4.abs(rowOf(collider, 1)), f32x4.abs(rowOf(collider, 2)), half);
}

/** @rare */
export function offsetToWorld(collider: usize, v: v128): v128 {
  return vector(dot(rowOf(collider, 0), v), dot(rowOf(collider, 1), v), dot(rowOf(collider, 2), v));
}

/** @rare */
export function extentToWorld(collider: usize, half: v128): v128 {
  const x = f32x4.abs(rowOf(collider, 0));
  const y = f32x4.abs(rowOf(collider, 1));
  const z = f32x4.abs(rowOf(collider, 2));
  return vector(dot(x, half), dot(y, half), dot(z, half));
}
