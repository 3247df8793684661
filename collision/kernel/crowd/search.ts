// The neighbour search. Candidates are collected four at a time without branches, and visited in lists.
import { CROWD_FOUND, CROWD_FOUND_BYTES, scratch } from '../scratch';
import {
  cellBitsOf,
  cellCount,
  cellStart,
  classesInUse,
  entryAt,
  entryCount,
  extentsOfClass,
  firstTagOf,
  idOfEntry,
  layerBottom,
  layerOf,
  mayHold,
  rowStart,
} from './grid';

/** A visitor for a search that only asks whether anyone is there. */
export function stop(_first: usize, _end: usize): bool {
  return false;
}

// The search that is running.
let visitor: (first: usize, end: usize) => bool = stop;
let stopped: bool = false;

/**
 * Finds at least the agents of some classes whose boxes overlap one with this centre and these extents, in units, other
 * than `self`. `visit` gets them as lists of u32, in no order, until it returns false. The result is false if it did.
 */
export function search(
  self: u32,
  centre: v128,
  extents: v128,
  classes: u64,
  awakeOnly: bool,
  visit: (first: usize, end: usize) => bool,
): bool {
  visitor = visit;
  stopped = false;
  let end = scratch + CROWD_FOUND;
  for (let left = classes & classesInUse(); left; left &= left - 1) {
    const sizeClass = i32(ctz(left));
    const reach = i32x4.add(extents, extentsOfClass(sizeClass));
    const firstTag = firstTagOf(sizeClass);
    const lastTag = firstTag + (firstTagOf(1) >> i32(awakeOnly)) - 1;
    const low = i32x4.replace_lane(i32x4.sub(centre, reach), 3, firstTag);
    end = searchClass(self, end, sizeClass, low, i32x4.replace_lane(i32x4.add(centre, reach), 3, lastTag));
  }
  if (end > scratch + CROWD_FOUND) visitFound(end);
  return !stopped;
}

/**
 * Searches one class. Like the functions below, this adds to the list that ends at `end`, and returns the new end.
 * @inline */
function searchClass(self: u32, end: usize, sizeClass: i32, low: v128, high: v128): usize {
  const bits = cellBitsOf(sizeClass);
  const firstLayer = layerOf(i32x4.extract_lane(low, 1), bits);
  const lastLayer = layerOf(i32x4.extract_lane(high, 1), bits);
  const firstRow = i32x4.extract_lane(low, 2) >> bits;
  const lastRow = i32x4.extract_lane(high, 2) >> bits;
  const firstColumn = i32x4.extract_lane(low, 0) >> bits;
  const columns = (i32x4.extract_lane(high, 0) >> bits) - firstColumn + 1;
  if (!mayHold(sizeClass, firstColumn, columns, firstRow, lastRow - firstRow + 1)) return end;
  const size = cellCount();
  if (f32(lastLayer - firstLayer + 1) * f32(lastRow - firstRow + 1) * f32(columns) >= f32(size))
    return collectRarely(self, end, entryCount(), low, high);
  for (let layer = firstLayer; layer <= lastLayer; layer++) {
    // Two rows may share cells of the table, so each takes only the entries that are really in it.
    const layerLow = i32x4.replace_lane(low, 1, max(i32x4.extract_lane(low, 1), layerBottom(layer, bits)));
    const layerHigh = i32x4.replace_lane(high, 1, min(i32x4.extract_lane(high, 1), layerBottom(layer + 1, bits) - 1));
    for (let row = firstRow; row <= lastRow; row++) {
      const rowLow = i32x4.max_s(layerLow, i32x4.replace_lane(layerLow, 2, row << bits));
      const rowHigh = i32x4.min_s(layerHigh, i32x4.replace_lane(layerHigh, 2, ((row + 1) << bits) - 1));
      const first = (rowStart(sizeClass, layer, row) + firstColumn) & (size - 1);
      end = collect(self, end, cellStart(first), cellStart(min(first + columns, size)), rowLow, rowHigh);
      if (first + columns > size) end = collectRarely(self, end, cellStart(first + columns - size), rowLow, rowHigh);
    }
  }
  return end;
}

/** `collect` from the first entry on: for a run that wraps round, or a box with more cells than the table. @rare */
function collectRarely(self: u32, end: usize, last: i32, low: v128, high: v128): usize {
  return collect(self, end, 0, last, low, high);
}

/**
 * Collects the entries of a run that are in a box. Testing four even of an empty run is quicker than a branch.
 * @inline */
function collect(self: u32, end: usize, first: i32, last: i32, low: v128, high: v128): usize {
  do {
    end = keepInside(self, end, first, last, low, high);
    end = keepInside(self, end, first + 1, last, low, high);
    end = keepInside(self, end, first + 2, last, low, high);
    end = keepInside(self, end, first + 3, last, low, high);
    if (end > scratch + CROWD_FOUND + CROWD_FOUND_BYTES - 16) {
      end = visitFound(end);
      if (stopped) break;
    }
    first += 4;
  } while (first < last);
  return end;
}

/** @inline */
function keepInside(self: u32, end: usize, index: i32, last: i32, low: v128, high: v128): usize {
  const entry = entryAt(index);
  const outside = i32x4.bitmask(v128.or(i32x4.gt_s(low, entry), i32x4.gt_s(entry, high)));
  store<u32>(end, idOfEntry(entry));
  return end + ((i32(outside === 0) & i32(index < last) & i32(idOfEntry(entry) !== self)) << 2);
}

/** Hands the list to the visitor, and returns the end of the emptied list. @rare */
function visitFound(end: usize): usize {
  if (!stopped) stopped = !visitor(scratch + CROWD_FOUND, end);
  return scratch + CROWD_FOUND;
}
