// The records in which the kernel is asked about a capsule, and answers.

import { asV8Constants } from '../math/v8-constants';
import type { Vec3 } from '../math/vec3';
import * as slot from './query-layout';
import type { GroundLimits, Hit, Shape } from './shapes';

export interface Filter {
  /** The layers of colliders that a question sees. */
  readonly collisionMask: number;
  /** The least `y` of a walkable normal, on surfaces that have no opinion. */
  readonly minWalkableNormalY: number;
}

/** Slots of four bytes in a record, and of eight. */
const SLOTS = slot.SLOT_BYTES / 4;
const WIDE_SLOTS = slot.SLOT_BYTES / 8;

export const viewQuerySlots = (buffer: ArrayBufferLike, address: number): QuerySlots =>
  asV8Constants('records', new QuerySlots(buffer, address));

export class QuerySlots {
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  readonly doubles: Float64Array;
  /** The slots after the records. */
  readonly pose: Float64Array;

  constructor(buffer: ArrayBufferLike, address: number) {
    this.floats = new Float32Array(buffer, address, slot.SLOT_COUNT * SLOTS);
    this.ints = new Int32Array(buffer, address, slot.SLOT_COUNT * SLOTS);
    this.doubles = new Float64Array(buffer, address, slot.SLOT_COUNT * WIDE_SLOTS);
    this.pose = new Float64Array(buffer, address + slot.SLOT_COUNT * slot.SLOT_BYTES, slot.POSE_SLOTS);
  }

  setShape(record: number, shape: Shape, at: Vec3, flags: number): void {
    const { floats, ints, doubles } = this;
    const narrow = record * SLOTS;
    const wide = record * WIDE_SLOTS;
    doubles[wide + slot.CENTRE] = at.x;
    doubles[wide + slot.CENTRE + 1] = at.y + shape.lift;
    doubles[wide + slot.CENTRE + 2] = at.z;
    floats[narrow + slot.RADIUS] = shape.radius;
    floats[narrow + slot.AXIS] = shape.axis;
    floats[narrow + slot.SLOP] = shape.slop;
    ints[narrow + slot.FLAGS] = flags;
  }

  /** The cache has no effect on the answer. `only` is the one entity to see, or the negative of one to pass through, or zero. */
  setFilter(record: number, cache: number, filter: Filter, only: number): void {
    const { ints } = this;
    ints[record * SLOTS + slot.CACHE] = cache;
    ints[record * SLOTS + slot.MASK] = filter.collisionMask;
    ints[record * SLOTS + slot.ONLY] = only;
    this.doubles[record * WIDE_SLOTS + slot.MIN_WALKABLE_NORMAL_Y] = filter.minWalkableNormalY;
  }

  setMove(record: number, move: Vec3): void {
    const { floats } = this;
    const at = record * SLOTS + slot.MOVE;
    floats[at] = move.x;
    floats[at + 1] = move.y;
    floats[at + 2] = move.z;
  }

  setLimits(record: number, shape: Shape, at: Vec3, limits: GroundLimits): void {
    this.floats[record * SLOTS + slot.REACH] = limits.reach;
    this.floats[record * SLOTS + slot.HIGHEST_EDGE] = limits.highestEdge - at.y - shape.lift;
  }

  /** Whether a sweep began with a surface more than two slops inside the shape. One slop is normal. */
  beganOverlapping(record: number, shape: Shape): boolean {
    return this.floats[record * SLOTS + slot.CLEARANCE] < shape.radius - 2 * shape.slop;
  }

  /** Asks for a drop from the end of a sweep, if that turns out to be clear. */
  setEnd(record: number, shape: Shape, end: Vec3): void {
    const { doubles } = this;
    const at = record * WIDE_SLOTS + slot.END;
    doubles[at] = end.x;
    doubles[at + 1] = end.y + shape.lift;
    doubles[at + 2] = end.z;
  }

  /** Whether it was, and the record now holds the drop's answer. */
  hasDropped(record: number): boolean {
    return (this.ints[record * SLOTS + slot.FLAGS] & slot.DROPPED) !== 0;
  }

  /** Whether anything was found. `hit` is written only if so. */
  readResult(record: number, shape: Shape, at: Vec3, hit: Hit): boolean {
    const { floats, ints } = this;
    const narrow = record * SLOTS;
    const entity = ints[narrow + slot.ENTITY];
    if (entity === 0) return false;
    const { point, normal, face } = hit;
    hit.fraction = floats[narrow + slot.MEASURE];
    point.x = at.x + floats[narrow + slot.POINT];
    point.y = at.y + shape.lift + floats[narrow + slot.POINT + 1];
    point.z = at.z + floats[narrow + slot.POINT + 2];
    normal.x = floats[narrow + slot.NORMAL];
    normal.y = floats[narrow + slot.NORMAL + 1];
    normal.z = floats[narrow + slot.NORMAL + 2];
    face.x = floats[narrow + slot.FACE];
    face.y = floats[narrow + slot.FACE + 1];
    face.z = floats[narrow + slot.FACE + 2];
    hit.onEdge = ints[narrow + slot.ON_EDGE] !== 0;
    hit.entity = entity;
    hit.isCharacter = false;
    hit.minWalkableNormalY = this.doubles[record * WIDE_SLOTS + slot.HIT_WALKABLE_NORMAL_Y];
    return true;
  }
}
