// A node of a mesh's four-wide tree: four boxes, a coordinate at a time, then four references.
// A reference is the address of a node, or that of a triangle with its low bit set.
import { all, allX, allY, allZ, firstLanes, leastLane, mostLane, xOf, yOf, zOf } from './lanes';

export const NODE_BYTES = 128;
export const TRIANGLE_TAG: usize = 1;

const LOW = 0;
const HIGH = 48;
const CHILDREN = 96;

/** Gives every lane an inside-out box, which nothing overlaps. */
export function clearNode(node: usize): void {
  for (let offset = 0; offset < 48; offset += 16) {
    v128.store(node + offset, all(Infinity), LOW);
    v128.store(node + offset, all(-Infinity), HIGH);
  }
}

export function setChild(node: usize, lane: i32, child: usize, low: v128, high: v128): void {
  const at = node + lane * 4;
  storeAcross(at + LOW, low);
  storeAcross(at + HIGH, high);
  store<usize>(at, child, CHILDREN);
}

function storeAcross(at: usize, corner: v128): void {
  store<f32>(at, xOf(corner));
  store<f32>(at, yOf(corner), 16);
  store<f32>(at, zOf(corner), 32);
}

export function childOf(node: usize, lane: i32): usize {
  return load<usize>(node + lane * 4, CHILDREN);
}

/** A bit for each child whose box overlaps the given one. */
export function overlappingChildren(node: usize, low: v128, high: v128): i32 {
  const x = v128.and(f32x4.le(v128.load(node, LOW), allX(high)), f32x4.ge(v128.load(node, HIGH), allX(low)));
  const y = v128.and(f32x4.le(v128.load(node, LOW + 16), allY(high)), f32x4.ge(v128.load(node, HIGH + 16), allY(low)));
  const z = v128.and(f32x4.le(v128.load(node, LOW + 32), allZ(high)), f32x4.ge(v128.load(node, HIGH + 32), allZ(low)));
  return i32x4.bitmask(v128.and(v128.and(x, y), z));
}

/** The low corner of the box around all four children. */
export function lowOfNode(node: usize): v128 {
  return firstLanes(leastOfFour(node + LOW), leastOfFour(node + LOW + 16), leastOfFour(node + LOW + 32));
}

export function highOfNode(node: usize): v128 {
  return firstLanes(mostOfFour(node + HIGH), mostOfFour(node + HIGH + 16), mostOfFour(node + HIGH + 32));
}

function leastOfFour(at: usize): v128 {
  return f32x4.pmin(leastLane(v128.load(at)), v128.load32_splat(at, 12));
}

function mostOfFour(at: usize): v128 {
  return f32x4.pmax(mostLane(v128.load(at)), v128.load32_splat(at, 12));
}
