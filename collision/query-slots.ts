// The records in which the kernel is asked about a capsule, and answers.

import { pin } from '../math/v8-constants';
import type { Vec3 } from '../math/vec3';
import * as slot from './query-layout';
import type { DropLimits, Hit, Shape } from './shapes';

export interface Filter {
  /** The layers of colliders that a question sees. */
  readonly collisionMask: number;
  /** The least `y` of a walkable normal, on surfaces that have no opinion. */
  readonly floorY: number;
}

/** Slots of four bytes in a record, and of eight. */
const SLOTS = slot.RECORD_BYTES / 4;
const WIDE_SLOTS = slot.RECORD_BYTES / 8;

export const viewRecords = (buffer: ArrayBufferLike, address: number): Records =>
  pin('records', new Records(buffer, address));

export class Records {
  readonly floats: Float32Array;
  readonly wholes: Int32Array;
  readonly wides: Float64Array;
  /** The slots after the records. */
  readonly pose: Float64Array;

  constructor(buffer: ArrayBufferLike, address: number) {
    this.floats = new Float32Array(buffer, address, slot.RECORDS * SLOTS);
    this.wholes = new Int32Array(buffer, address, slot.RECORDS * SLOTS);
    this.wides = new Float64Array(buffer, address, slot.RECORDS * WIDE_SLOTS);
    this.pose = new Float64Array(buffer, address + slot.RECORDS * slot.RECORD_BYTES, slot.POSE_SLOTS);
  }

  ask(record: number, shape: Shape, at: Vec3, flags: number): void {
    const { floats, wholes, wides } = this;
    const narrow = record * SLOTS;
    const wide = record * WIDE_SLOTS;
    wides[wide + slot.CENTRE] = at.x;
    wides[wide + slot.CENTRE + 1] = at.y + shape.lift;
    wides[wide + slot.CENTRE + 2] = at.z;
    floats[narrow + slot.RADIUS] = shape.radius;
    floats[narrow + slot.AXIS] = shape.axis;
    floats[narrow + slot.SLOP] = shape.slop;
    wholes[narrow + slot.FLAGS] = flags;
  }

  /** The cache has no effect on the answer. `only` is the one entity to see, or the negative of one to pass through, or zero. */
  setFilter(record: number, cache: number, filter: Filter, only: number): void {
    const { wholes } = this;
    wholes[record * SLOTS + slot.CACHE] = cache;
    wholes[record * SLOTS + slot.MASK] = filter.collisionMask;
    wholes[record * SLOTS + slot.ONLY] = only;
    this.wides[record * WIDE_SLOTS + slot.FLOOR_Y] = filter.floorY;
  }

  setMove(record: number, move: Vec3): void {
    const { floats } = this;
    const at = record * SLOTS + slot.MOVE;
    floats[at] = move.x;
    floats[at + 1] = move.y;
    floats[at + 2] = move.z;
  }

  setLimits(record: number, shape: Shape, at: Vec3, limits: DropLimits): void {
    this.floats[record * SLOTS + slot.REACH] = limits.reach;
    this.floats[record * SLOTS + slot.HIGHEST_EDGE] = limits.highestEdge - at.y - shape.lift;
  }

  /** Whether a sweep began with a surface more than two slops inside the shape. One slop is normal. */
  beganOverlapping(record: number, shape: Shape): boolean {
    return this.floats[record * SLOTS + slot.CLEARANCE] < shape.radius - 2 * shape.slop;
  }

  /** Asks for a drop from the end of a sweep, if that turns out to be clear. */
  setEnd(record: number, shape: Shape, end: Vec3): void {
    const { wides } = this;
    const at = record * WIDE_SLOTS + slot.END;
    wides[at] = end.x;
    wides[at + 1] = end.y + shape.lift;
    wides[at + 2] = end.z;
  }

  /** Whether it was, and the record now holds the drop's answer. */
  hasDropped(record: number): boolean {
    return (this.wholes[record * SLOTS + slot.FLAGS] & slot.DROPPED) !== 0;
  }

  /** Whether anything was found. `hit` is written only if so. */
  answer(record: number, shape: Shape, at: Vec3, hit: Hit): boolean {
    const { floats, wholes } = this;
    const narrow = record * SLOTS;
    const entity = wholes[narrow + slot.ENTITY];
    if (entity === 0) return false;
    const { point, normal, face } = hit;
    hit.measure = floats[narrow + slot.MEASURE];
    point.x = at.x + floats[narrow + slot.POINT];
    point.y = at.y + shape.lift + floats[narrow + slot.POINT + 1];
    point.z = at.z + floats[narrow + slot.POINT + 2];
    normal.x = floats[narrow + slot.NORMAL];
    normal.y = floats[narrow + slot.NORMAL + 1];
    normal.z = floats[narrow + slot.NORMAL + 2];
    face.x = floats[narrow + slot.FACE];
    face.y = floats[narrow + slot.FACE + 1];
    face.z = floats[narrow + slot.FACE + 2];
    hit.onEdge = wholes[narrow + slot.ON_EDGE] !== 0;
    hit.entity = entity;
    hit.isCharacter = false;
    hit.floorY = this.wides[record * WIDE_SLOTS + slot.SURFACE_FLOOR_Y];
    return true;
  }
}
