// Builds lists from the chosen lanes of vectors, without branches.
import { PACKING, scratch } from './scratch';

/** Lists, for each set of lanes, the bytes that put those lanes first. */
export function writePackingTable(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let left = lanes, at = scratch + PACKING + lanes * 16; left; left &= left - 1, at += 4) {
      store<u32>(at, 0x03020100 + ctz(left) * 0x04040404);
    }
  }
}

/** Writes the chosen lanes one after another, without a branch, and returns where they end. @inline */
export function append(at: usize, values: v128, lanes: i32): usize {
  v128.store(at, i8x16.swizzle(values, v128.load(scratch + lanes * 16, PACKING)));
  return at + popcnt(lanes) * 4;
}
