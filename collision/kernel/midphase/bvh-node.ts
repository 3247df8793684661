// A node of a mesh's four-wide BVH: four boxes, a coordinate at a time, then four references.
// A reference is the address of a node, or that of a triangle with tags in its low bits.
import { touch } from '../prefetch';
import {
  add,
  firstLanes,
  maxLane,
  minLane,
  mul,
  pmax,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  xOf,
  yOf,
  zOf,
} from '../simd';

export const NODE_BYTES = 128;
const TRIANGLE_TAG: usize = 1;
/** The triangle is a wall, which no foot can rest on. */
const WALL_TAG: usize = 2;
const TAGS = TRIANGLE_TAG | WALL_TAG;

const LOW = 0;
const HIGH = 48;
const CHILDREN = 96;
/** Bytes that the node has no use for. */
export const SPARE = 112;

/** Gives every lane an inside-out box, which nothing overlaps. */
export function clearNode(node: usize): void {
  for (let offset = 0; offset < 48; offset += 16) {
    v128.store(node + offset, splat(Infinity), LOW);
    v128.store(node + offset, splat(-Infinity), HIGH);
  }
}

/** @rare */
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

export function referenceTo(triangle: usize, isWall: bool): usize {
  return triangle | TRIANGLE_TAG | (isWall ? WALL_TAG : 0);
}

/** The addresses in four references. */
export function addressesOf(children: v128): v128 {
  return v128.andnot(children, i32x4.splat(i32(TAGS)));
}

/** @inline */
export function touchNode(node: usize): i32 {
  return touch(node + LOW) | touch(node + CHILDREN);
}

export function childrenOf(node: usize): v128 {
  return v128.load(node, CHILDREN);
}

/** A bit for each of four references that is to a triangle. */
export function triangleLanes(children: v128): i32 {
  return i32x4.bitmask(i32x4.shl(children, 31));
}

/** A "lane" is an address that stands for one child of one node. */
export function lanesOf(node: usize): v128 {
  return i32x4.add(i32x4.splat(i32(node)), i32x4(0, 4, 8, 12));
}

export function nodeOfLane(lane: usize): usize {
  return lane & ~(NODE_BYTES - 1);
}

export function triangleOfLane(lane: usize): usize {
  return load<usize>(lane, CHILDREN) & ~TAGS;
}

export function isWallLane(lane: usize): bool {
  return (load<usize>(lane, CHILDREN) & WALL_TAG) !== 0;
}

export function lowOfLane(lane: usize): v128 {
  return loadAcross(lane + LOW);
}

export function highOfLane(lane: usize): v128 {
  return loadAcross(lane + HIGH);
}

/** @inline */
function loadAcross(at: usize): v128 {
  return v128.load32_lane(at, v128.load32_lane(at, v128.load32_zero(at), 1, 16), 2, 32);
}

/** A bit for each child whose box is within a radius of the given one. @inline */
export function childrenNear(node: usize, low: v128, high: v128, radiusSquared: f32): i32 {
  const x = gapOnAxis(node, splatX(low), splatX(high));
  const y = gapOnAxis(node + 16, splatY(low), splatY(high));
  const z = gapOnAxis(node + 32, splatZ(low), splatZ(high));
  return i32x4.bitmask(f32x4.le(add(add(mul(x, x), mul(y, y)), mul(z, z)), splat(radiusSquared)));
}

function gapOnAxis(at: usize, low: v128, high: v128): v128 {
  return pmax(pmax(sub(v128.load(at, LOW), high), sub(low, v128.load(at, HIGH))), splat(0));
}

/** The low corner of the box around all four children. @rare */
export function lowOfNode(node: usize): v128 {
  return firstLanes(minOfFour(node + LOW), minOfFour(node + LOW + 16), minOfFour(node + LOW + 32));
}

/** @rare */
export function highOfNode(node: usize): v128 {
  return firstLanes(maxOfFour(node + HIGH), maxOfFour(node + HIGH + 16), maxOfFour(node + HIGH + 32));
}

function minOfFour(at: usize): v128 {
  return f32x4.pmin(minLane(v128.load(at)), v128.load32_splat(at, 12));
}

function maxOfFour(at: usize): v128 {
  return f32x4.pmax(maxLane(v128.load(at)), v128.load32_splat(at, 12));
}
