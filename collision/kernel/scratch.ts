// One thread's working memory. Instances that share a memory share static data too, so none is used.
import { SLOTS } from '../exchange';
import { vector, xOf, yOf, zOf } from './lanes';

/** Entries. A mesh tree is under 64 deep and leaves three a level waiting; the collider tree leaves one. */
const STACK_ENTRIES = 320;

let exchange: usize = 0;
export let stack: usize = 0;

/** Returns the address of its exchange block. */
export function createScratch(): usize {
  return allocateAligned(SLOTS * 8 + STACK_ENTRIES * 4);
}

export function useScratch(address: usize): void {
  exchange = address;
  stack = address + SLOTS * 8;
}

export function read(slot: i32): f64 {
  return load<f64>(exchange + slot * 8);
}

export function write(slot: i32, value: f64): void {
  store<f64>(exchange + slot * 8, value);
}

export function readVector(slot: i32): v128 {
  return vector(f32(read(slot)), f32(read(slot + 1)), f32(read(slot + 2)));
}

export function writeVector(slot: i32, v: v128): void {
  write(slot, xOf(v));
  write(slot + 1, yOf(v));
  write(slot + 2, zOf(v));
}

/** `size` bytes that start on a cache line. */
export function allocateAligned(size: usize): usize {
  const block = heap.alloc(size + 64);
  const aligned = (block + 64) & ~63;
  store<usize>(aligned - 4, block);
  return aligned;
}

export function freeAligned(aligned: usize): void {
  heap.free(load<usize>(aligned - 4));
}
