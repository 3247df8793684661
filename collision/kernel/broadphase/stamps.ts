// A coarse, wrapping map, seen from above, of when the moving colliders' tree last changed in each place.
import { clamp, scaled, splat } from '../simd';

const CELLS_A_METRE: f32 = 0.25;
/** Cells from the origin. The clamp keeps the loops clear of the ends of an i32. */
const MAX_CELL: f32 = 1e9;
const SIDE = 64;
export const STAMPS_BYTES = SIDE * SIDE * 4;

function cellOf(point: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.floor(clamp(scaled(point, CELLS_A_METRE), splat(-MAX_CELL), splat(MAX_CELL))));
}

export function stamp(map: usize, low: v128, high: v128, now: u32): void {
  visit(map, low, high, now, true);
}

/** How many versions ago the last change under a box was. Ages, unlike versions, can be compared after the count has wrapped. */
export function ageOfLatest(map: usize, low: v128, high: v128, now: u32): u32 {
  return visit(map, low, high, now, false);
}

function visit(map: usize, low: v128, high: v128, now: u32, stamps: bool): u32 {
  const firstX = i32x4.extract_lane(cellOf(low), 0);
  const firstZ = i32x4.extract_lane(cellOf(low), 2);
  const lastX = min(i32x4.extract_lane(cellOf(high), 0), firstX + SIDE);
  const lastZ = min(i32x4.extract_lane(cellOf(high), 2), firstZ + SIDE);
  let youngest = u32.MAX_VALUE;
  for (let z = firstZ; z <= lastZ; z++) {
    for (let x = firstX; x <= lastX; x++) {
      const cell = map + ((z & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) * 4;
      if (stamps) store<u32>(cell, now);
      youngest = min(youngest, now - load<u32>(cell));
    }
  }
  return youngest;
}
