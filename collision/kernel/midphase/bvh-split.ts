// Sorts a mesh's triangles into halves that overlap little, by the binned surface-area heuristic.
// While a mesh is built, each triangle is an "item": its box, with its index in the low corner's spare lane.
import { add, boxArea, maxLane, pmax, pmin, splat, splatLane, sub, xOf } from '../simd';

export const ITEM_BYTES = 32;

const BINS = 12;
// A bin is a box, then the cost of the bins from it onwards, then a count.
const BIN_BYTES = 48;
const BIN_COST = 32;
const BIN_COUNT = 36;
export const BINS_BYTES = BINS * BIN_BYTES;

export function storeItem(item: usize, index: i32, low: v128, high: v128): void {
  // As a number, not as bits: small integers' bits are denormals, which are slow to add.
  v128.store(item, f32x4.replace_lane(low, 3, f32(index)));
  v128.store(item, high, 16);
}

export function indexOfItem(item: usize): i32 {
  return i32(load<f32>(item, 12));
}

export function lowOfItem(item: usize): v128 {
  return v128.load(item);
}

export function highOfItem(item: usize): v128 {
  return v128.load(item, 16);
}

export function countItems(begin: usize, end: usize): i32 {
  return i32((end - begin) / ITEM_BYTES);
}

export function middleItem(begin: usize, end: usize): usize {
  return begin + (countItems(begin, end) >> 1) * ITEM_BYTES;
}

// The axis along which items are being binned, and the map from a (doubled) centre on it to a bin.
let axis: i32 = 0;
let axisStart: f32 = 0;
let binsPerUnit: f32 = 0;

/** Reorders two or more items and returns where the second part begins. Neither part is empty. */
export function splitItems(begin: usize, end: usize, bins: usize): usize {
  if (!chooseAxis(begin, end)) return middleItem(begin, end);
  fillBins(begin, end, bins);
  return partition(begin, end, cheapestCut(bins));
}

/** False when the centres coincide. */
function chooseAxis(begin: usize, end: usize): bool {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let item = begin; item < end; item += ITEM_BYTES) {
    const centre = add(lowOfItem(item), highOfItem(item));
    low = pmin(low, centre);
    high = pmax(high, centre);
  }
  const size = sub(high, low);
  const longest = maxLane(size);
  axis = ctz(i32x4.bitmask(f32x4.eq(size, longest)));
  axisStart = xOf(splatLane(low, axis));
  binsPerUnit = f32(BINS) / xOf(longest);
  return Number.isFinite(binsPerUnit);
}

function binOf(item: usize): i32 {
  const centre = load<f32>(item + axis * 4) + load<f32>(item + axis * 4, 16);
  return min(i32((centre - axisStart) * binsPerUnit), BINS - 1);
}

function fillBins(begin: usize, end: usize, bins: usize): void {
  for (let bin = bins; bin < bins + BINS_BYTES; bin += BIN_BYTES) {
    v128.store(bin, splat(Infinity));
    v128.store(bin, splat(-Infinity), 16);
    store<i32>(bin, 0, BIN_COUNT);
  }
  for (let item = begin; item < end; item += ITEM_BYTES) {
    const bin = bins + binOf(item) * BIN_BYTES;
    v128.store(bin, pmin(lowOfItem(bin), lowOfItem(item)));
    v128.store(bin, pmax(highOfItem(bin), highOfItem(item)), 16);
    store<i32>(bin, load<i32>(bin, BIN_COUNT) + 1, BIN_COUNT);
  }
}

/** The first bin of the second part. The outermost bins are never empty, so any cut will do. */
function cheapestCut(bins: usize): i32 {
  accumulateCosts(bins + (BINS - 1) * BIN_BYTES, -BIN_BYTES, 0);
  accumulateCosts(bins, BIN_BYTES, BIN_BYTES);
  let cut = 1;
  for (let i = 2; i < BINS; i++) {
    if (load<f32>(bins + i * BIN_BYTES, BIN_COST) < load<f32>(bins + cut * BIN_BYTES, BIN_COST)) cut = i;
  }
  return cut;
}

/** Sweeps the bins from one end, and adds the cost of the bins passed to the cut `ahead` bytes further on. */
function accumulateCosts(first: usize, stride: i32, ahead: i32): void {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  let count = 0;
  for (let i = 0; i < BINS - 1; i++) {
    const bin = first + i * stride;
    low = pmin(low, lowOfItem(bin));
    high = pmax(high, highOfItem(bin));
    count += load<i32>(bin, BIN_COUNT);
    const otherSide: f32 = ahead ? load<f32>(bin + ahead, BIN_COST) : 0;
    store<f32>(bin + ahead, otherSide + boxArea(low, high) * f32(count), BIN_COST);
  }
}

function partition(begin: usize, end: usize, cut: i32): usize {
  let boundary = begin;
  for (let item = begin; item < end; item += ITEM_BYTES) {
    const goesFirst = binOf(item) < cut;
    // Swapping every item is quicker than a branch that is wrong half the time.
    const low = lowOfItem(item);
    const high = highOfItem(item);
    v128.store(item, lowOfItem(boundary));
    v128.store(item, highOfItem(boundary), 16);
    v128.store(boundary, low);
    v128.store(boundary, high, 16);
    boundary += i32(goesFirst) * ITEM_BYTES;
  }
  return boundary;
}
