// A counting sort puts the agents into a row-major grid that wraps round, so that the cells of one
// row are one run of memory. Each class of size has cells of its own, and so a giant makes nobody else's larger.
import {
  ASLEEP,
  CLIMB,
  COLLIDES,
  DRIFTS,
  DRIVE,
  FAST,
  FORCED,
  HALF_AXIS,
  PUSHES,
  RADIUS,
  REACH,
  SKIN,
  TRUSTED,
} from '../../agent-layout';
import { add, scaled, splat } from '../simd';
import { agentAt, centreXYOf, centreZOf, has, numberOf, setFindings, upOf, vectorOf } from './agent';
import { cells, entries, header, MIN_CELLS, members, unsorted } from './memory';

// An entry is four i32: a centre in units, and a tag. From the top, the tag holds the class, a bit for a sleeper, and the agent.
// Whole numbers are as fine 10,000 km from the origin as at it.
const UNITS_PER_METRE: f64 = 128;
/** Metres. Coordinates and extents are clamped to these, so that their sums fit an i32. */
const MAX_COORDINATE: f64 = 1.2e7;
const MAX_EXTENT: f32 = 1e6;
const CLASS_SHIFT = 24;
const SLEEPER = 1 << 23;

// A class is a kind and a size. Drifters are apart because a pile is dense, and the paths of fast agents because few look for them.
export const BODIES: u64 = 0xffff;
export const DRIFTERS: u64 = BODIES << 16;
export const PATHS: u64 = BODIES << 32;
const FIRST_DRIFTER_CLASS = 16;
const FIRST_PATH_CLASS = 32;
/** Units: the greatest horizontal extent in the smallest size. Each size is four times the one before. */
const SMALLEST = 6;
const MAX_SIZE = 10;
/** The cells of the smallest size are 2 to this power units wide, and 2 to the other power times as high as wide. */
const CELL_BITS = 3;
const LAYER_BITS = 5;
/** In layers. Most levels are just above zero, and so fit in one. */
const LAYER_OFFSET_BITS = 2;
/** How many times its horizontal extent an agent may be high, within a size. */
const TALLNESS = 4;

/** Metres. The furthest that a push is passed on in one tick. */
const MAX_PUSH_REACH: f32 = 1;

// The header.
const CLASSES_IN_USE = 0;
const ENTRY_COUNT = 8;
const CELL_MASK = 12;
const ROW_STRIDE = 16;
const PUSH_REACH = 20;
/** A vector for each class: the greatest extents in it, in units. */
const EXTENTS = 32;
const CLASS_TABLE_BYTES = 64 * 16;
/** Two u64 for each class: a bit for each column that has an entry, modulo 64, and then the same for rows. */
const OCCUPANCY = EXTENTS + CLASS_TABLE_BYTES;

export function entryCount(): i32 {
  return load<i32>(header, ENTRY_COUNT);
}

/** @inline */
export function entryAt(index: i32): v128 {
  return v128.load(entries + index * 16);
}

/** @inline */
export function idOfEntry(entry: v128): u32 {
  return i32x4.extract_lane(entry, 3) & (SLEEPER - 1);
}

/** @inline */
export function isSleeper(entry: v128): bool {
  return (i32x4.extract_lane(entry, 3) & SLEEPER) !== 0;
}

/** @inline */
export function isAmong(entry: v128, classes: u64): bool {
  return ((classes >> classOf(entry)) & 1) !== 0;
}

/** @inline */
function classOf(entry: v128): i32 {
  return i32x4.extract_lane(entry, 3) >> CLASS_SHIFT;
}

/** The extents of an agent's body and reach, in units. @inline */
export function placedExtents(id: u32): v128 {
  return v128.load(unsorted + id * 32, 16);
}

/** How far, in metres, a push can take anyone in this tick. */
export function pushReach(): f32 {
  return load<f32>(header, PUSH_REACH);
}

/** Rounds half a box's size up, and allows for the rounding of centres. @inline */
export function extentsInUnits(metres: v128): v128 {
  const units = scaled(f32x4.pmin(metres, splat(MAX_EXTENT)), f32(UNITS_PER_METRE));
  return i32x4.add(i32x4.trunc_sat_f32x4_s(units), i32x4.splat(2));
}

/** An agent's centre, moved by an offset. @inline */
export function centreInUnits(agent: usize, offset: v128): v128 {
  const xy = inUnits(f64x2.add(centreXYOf(agent), f64x2.promote_low_f32x4(offset)));
  const z = inUnits(
    f64x2.add(centreZOf(agent), f64x2.promote_low_f32x4(v128.shuffle<f32>(offset, offset, 2, 3, 2, 3))),
  );
  return v128.shuffle<i32>(xy, z, 0, 1, 4, 6);
}

/** @inline */
function inUnits(pair: v128): v128 {
  const bounded = f64x2.pmin(f64x2.pmax(pair, f64x2.splat(-MAX_COORDINATE)), f64x2.splat(MAX_COORDINATE));
  return i32x4.trunc_sat_f64x2_s_zero(f64x2.mul(bounded, f64x2.splat(UNITS_PER_METRE)));
}

/** Half the size of the box round an agent's capsule, with its axis longer by `climb` and its radius by `margin`. @inline */
export function extentsOf(agent: usize, climb: f32, margin: f32): v128 {
  const axis = scaled(f32x4.abs(upOf(agent)), numberOf(agent, HALF_AXIS) + climb);
  return add(axis, splat(numberOf(agent, RADIUS) + numberOf(agent, SKIN) + margin));
}

/** Resets a range of `members` and makes their grid entries. Threads may run this for separate ranges at once. */
export function placeMembers(begin: i32, end: i32): void {
  for (let place = begin; place < end; place++) {
    const id = load<u32>(members + place * 4);
    if (!id) continue;
    const agent = agentAt(id);
    v128.store(agent, vectorOf(agent, TRUSTED), DRIVE * 4);
    setFindings(agent, 0);
    const extents = extentsInUnits(extentsOf(agent, numberOf(agent, CLIMB), numberOf(agent, REACH)));
    const tag = id | (has(agent, ASLEEP) ? SLEEPER : 0);
    const entry = tagged(centreInUnits(agent, splat(0)), extents, has(agent, DRIFTS) ? FIRST_DRIFTER_CLASS : 0, tag);
    v128.store(unsorted + id * 32, entry);
    // The last lane says whether the sort has to look at the agent itself.
    v128.store(unsorted + id * 32, i32x4.replace_lane(extents, 3, i32(has(agent, FAST | PUSHES | FORCED))), 16);
  }
}

/** @inline */
function tagged(centre: v128, extents: v128, firstClass: i32, tag: u32): v128 {
  const width = max(i32x4.extract_lane(extents, 0), i32x4.extract_lane(extents, 2));
  const extent = max(width, i32x4.extract_lane(extents, 1) / TALLNESS);
  const size = min((33 - clz((extent - 1) / SMALLEST)) >> 1, MAX_SIZE);
  return i32x4.replace_lane(centre, 3, ((firstClass + size) << CLASS_SHIFT) | tag);
}

function pathExtents(agent: usize): v128 {
  return extentsInUnits(add(extentsOf(agent, 0, 0), scaled(f32x4.abs(vectorOf(agent, TRUSTED)), 0.5)));
}

/** @rare */
function pathEntry(id: u32): v128 {
  const agent = agentAt(id);
  return tagged(centreInUnits(agent, scaled(vectorOf(agent, TRUSTED), 0.5)), pathExtents(agent), FIRST_PATH_CLASS, id);
}

/** @inline */
export function cellBitsOf(sizeClass: i32): i32 {
  return CELL_BITS + 2 * (sizeClass & 15);
}

/** @inline */
export function layerOf(y: i32, bits: i32): i32 {
  return ((y >> (bits + LAYER_BITS - LAYER_OFFSET_BITS)) + 1) >> LAYER_OFFSET_BITS;
}

/** Where a row's cell for x = 0 would be. Classes and layers start at unrelated places in the table. @inline */
export function rowStart(sizeClass: i32, layer: i32, row: i32): i32 {
  return row * load<i32>(header, ROW_STRIDE) + layer * 0x2f0b4c47 + sizeClass * 0x1b873593;
}

/** The address of an entry's place in the table. @inline */
function cellOf(entry: v128): usize {
  const bits = cellBitsOf(classOf(entry));
  const row = rowStart(
    classOf(entry),
    layerOf(i32x4.extract_lane(entry, 1), bits),
    i32x4.extract_lane(entry, 2) >> bits,
  );
  return cells + ((row + (i32x4.extract_lane(entry, 0) >> bits)) & load<i32>(header, CELL_MASK)) * 4;
}

/** Sorts the first `count` members into the grid. Only one thread may run this at a time. */
export function sortGrid(count: i32): void {
  const bits = 33 - clz(max(count, MIN_CELLS / 2) - 1);
  const size = 1 << bits;
  memory.fill(header, 0, OCCUPANCY + CLASS_TABLE_BYTES);
  memory.fill(cells, 0, (size + 1) * 4);
  store<i32>(header, size - 1, CELL_MASK);
  store<i32>(header, (1 << ((bits + 1) >> 1)) + 3, ROW_STRIDE);

  for (let place = 0; place < count; place++) {
    const id = load<u32>(members + place * 4);
    if (!id) continue;
    const extents = placedExtents(id);
    countEntry(v128.load(unsorted + id * 32), extents);
    if (i32x4.extract_lane(extents, 3)) countUnusual(id);
  }
  // Each cell's count becomes its end, and filling it from the back leaves its beginning.
  let total = 0;
  for (let cell = cells; cell <= cells + size * 4; cell += 4) {
    total += load<i32>(cell);
    store<i32>(cell, total);
  }
  store<i32>(header, total, ENTRY_COUNT);
  for (let place = count - 1; place >= 0; place--) {
    const id = load<u32>(members + place * 4);
    if (!id) continue;
    insertEntry(v128.load(unsorted + id * 32));
    if (load<i32>(unsorted + id * 32, 28) && has(agentAt(id), FAST)) insertEntry(pathEntry(id));
  }
}

/** @inline */
function countEntry(entry: v128, extents: v128): void {
  const cell = cellOf(entry);
  store<i32>(cell, load<i32>(cell) + 1);
  const record = header + classOf(entry) * 16;
  const bits = cellBitsOf(classOf(entry));
  setBit(record + OCCUPANCY, i32x4.extract_lane(entry, 0) >> bits);
  setBit(record + OCCUPANCY + 8, i32x4.extract_lane(entry, 2) >> bits);
  // Testing first keeps each entry from waiting for the store of the one before.
  if (!v128.any_true(i32x4.gt_s(extents, v128.load(record, EXTENTS)))) return;
  v128.store(record, i32x4.max_s(extents, v128.load(record, EXTENTS)), EXTENTS);
  store<u64>(header, load<u64>(header, CLASSES_IN_USE) | (u64(1) << classOf(entry)), CLASSES_IN_USE);
}

/** @inline */
function setBit(at: usize, index: i32): void {
  store<u64>(at, load<u64>(at) | rotl<u64>(1, index));
}

/** False if a block of a class's cells is certainly empty, so that a few giants cost the others almost nothing. @inline */
export function mayHold(sizeClass: i32, firstColumn: i32, columns: i32, firstRow: i32, rows: i32): bool {
  const at = header + sizeClass * 16 + OCCUPANCY;
  return (
    (i32(ctz(rotr(load<u64>(at), firstColumn)) < u64(columns)) &
      i32(ctz(rotr(load<u64>(at, 8), firstRow)) < u64(rows))) !==
    0
  );
}

/** @rare */
function countUnusual(id: u32): void {
  const agent = agentAt(id);
  if (has(agent, FAST)) countEntry(pathEntry(id), pathExtents(agent));
  if (has(agent, PUSHES | FORCED) && has(agent, COLLIDES))
    store<f32>(header, max(pushReach(), min(numberOf(agent, REACH), MAX_PUSH_REACH)), PUSH_REACH);
}

/** @inline */
function insertEntry(entry: v128): void {
  const cell = cellOf(entry);
  const index = load<i32>(cell) - 1;
  store<i32>(cell, index);
  v128.store(entries + index * 16, entry);
}

/** The least y in a layer. @inline */
export function layerBottom(layer: i32, bits: i32): i32 {
  return ((layer << LAYER_OFFSET_BITS) - 1) << (bits + LAYER_BITS - LAYER_OFFSET_BITS);
}

/** @inline */
export function classesInUse(): u64 {
  return load<u64>(header, CLASSES_IN_USE);
}

/** @inline */
export function extentsOfClass(sizeClass: i32): v128 {
  return v128.load(header + sizeClass * 16, EXTENTS);
}

/**
 * The first tag of a class. Its tags run up to the next class's first, with the awake agents in the first half.
 * @inline */
export function firstTagOf(sizeClass: i32): i32 {
  return sizeClass << CLASS_SHIFT;
}

/** @inline */
export function cellCount(): i32 {
  return load<i32>(header, CELL_MASK) + 1;
}

/** The index of a cell's first entry. One past the last cell is the number of entries. @inline */
export function cellStart(cell: i32): i32 {
  return load<i32>(cells + cell * 4);
}
