// One thread's working memory. Instances that share a memory share static data too, so none is used.
import { POSE_FIELDS, SLOT_BYTES, SLOT_COUNT } from '../query-layout';
import { vector } from './simd';

// The query slots come first. Each region after them belongs to one other file.
const POSE = SLOT_COUNT * SLOT_BYTES;
export const NO_PLANES = (POSE + POSE_FIELDS * 8 + 127) & ~127;
export const SPILL = NO_PLANES + 64;
export const PREFETCHED = SPILL + 48;
export const LEVEL_STACK = PREFETCHED + 16;
export const PACKING = LEVEL_STACK + 256;
export const FOUND = PACKING + 256;
export const BVH_QUEUE = FOUND + 512;
export const CULL_LISTS = BVH_QUEUE + 4096;
export const CULL_LIST_BYTES = 16384;
export const CROWD_FOUND = CULL_LISTS + 2 * CULL_LIST_BYTES;
export const CROWD_FOUND_BYTES = 256;
export const CROWD_WORK = CROWD_FOUND + CROWD_FOUND_BYTES;
export const CROWD_NEAREST = CROWD_WORK + 512;
const SCRATCH_BYTES = CROWD_NEAREST + 256;

export let scratch: usize = 0;

/** Returns the address of the query slots. */
export function createScratch(): usize {
  const created = allocateAligned(SCRATCH_BYTES);
  memory.fill(created, 0, SCRATCH_BYTES);
  return created;
}

export function setScratch(address: usize): void {
  scratch = address;
}

export function readPoseField(field: i32): f64 {
  return load<f64>(scratch + field * 8, POSE);
}

/** @rare */
export function readPoseVector(field: i32): v128 {
  return vector(f32(readPoseField(field)), f32(readPoseField(field + 1)), f32(readPoseField(field + 2)));
}

const ALIGNMENT = 128;

/** `size` bytes that start on a pair of cache lines. */
export function allocateAligned(size: usize): usize {
  const block = heap.alloc(size + ALIGNMENT);
  const aligned = (block + ALIGNMENT) & ~(ALIGNMENT - 1);
  store<usize>(aligned - 4, block);
  return aligned;
}

export function freeAligned(aligned: usize): void {
  heap.free(load<usize>(aligned - 4));
}
