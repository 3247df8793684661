// Writes queries into the kernel's memory, and reads their results.

import type { Vec3 } from '../math/vec3';
import type { Filter } from './filter';
import * as field from './query-layout';
import { type Bounds, type GroundLimits, type Hit, LEVEL_ENOUGH, type Shape } from './shapes';

/** The settings of a character that bear on every query about its capsule. */
export interface QuerySettings {
  /** The layers of colliders that exist for the character. */
  readonly collisionMask: number;
  /** The least `y` of a walkable normal, on surfaces that have no limit of their own. */
  readonly minWalkableNormalY: number;
}

type FaceColumns = Record<`${'point' | 'normal'}${'X' | 'Y' | 'Z'}` | 'distance', Float64Array> & {
  collider: Uint32Array;
  material: Int32Array;
};

/** Fields of four bytes in a slot, and of eight. */
const WORDS = field.SLOT_BYTES / 4;
const DOUBLES = field.SLOT_BYTES / 8;

export class QuerySlots {
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  readonly doubles: Float64Array;
  /** The fields after the slots. */
  readonly pose: Float64Array;

  constructor(buffer: ArrayBufferLike, address: number) {
    this.floats = new Float32Array(buffer, address, field.SLOT_COUNT * WORDS);
    this.ints = new Int32Array(buffer, address, field.SLOT_COUNT * WORDS);
    this.doubles = new Float64Array(buffer, address, field.SLOT_COUNT * DOUBLES);
    this.pose = new Float64Array(buffer, address + field.SLOT_COUNT * field.SLOT_BYTES, field.POSE_FIELDS);
  }

  setShape(slot: number, shape: Shape, at: Vec3): void {
    const { floats, doubles } = this;
    const word = slot * WORDS;
    const centre = slot * DOUBLES + field.CENTRE;
    doubles[centre] = at.x;
    doubles[centre + 1] = at.y + shape.lift;
    doubles[centre + 2] = at.z;
    floats[word + field.RADIUS] = shape.radius;
    floats[word + field.AXIS] = shape.axis;
    floats[word + field.SLOP] = shape.slop;
  }

  /** The cache has no effect on the result. `flags` are added to the filter's groups. */
  setFilter(slot: number, filter: Filter, settings: QuerySettings, cache: number, flags: number): void {
    const { ints } = this;
    const word = slot * WORDS;
    ints[word + field.CACHE] = cache;
    ints[word + field.FLAGS] = filter.groups | flags;
    ints[word + field.MASK] = filter.layers & settings.collisionMask;
    ints[word + field.ONLY] = filter.only;
    this.doubles[slot * DOUBLES + field.MIN_WALKABLE_NORMAL_Y] = settings.minWalkableNormalY;
  }

  setMove(slot: number, move: Vec3): void {
    const { floats } = this;
    const at = slot * WORDS + field.MOVE;
    floats[at] = move.x;
    floats[at + 1] = move.y;
    floats[at + 2] = move.z;
  }

  setLimits(slot: number, shape: Shape, at: Vec3, limits: GroundLimits): void {
    this.floats[slot * WORDS + field.REACH] = limits.reach;
    this.floats[slot * WORDS + field.HIGHEST_EDGE] = limits.highestEdge - at.y - shape.lift;
  }

  /** Whether two slots hold the same sweep. */
  isSameSweep(slot: number, other: number): boolean {
    return this.haveSameCapsule(slot, other) && this.sameWords(slot, other, field.MOVE, field.MOVE + 2);
  }

  /** Whether two slots hold the same ground cast. */
  isSameGroundCast(slot: number, other: number): boolean {
    return this.haveSameCapsule(slot, other) && this.sameWords(slot, other, field.REACH, field.HIGHEST_EDGE);
  }

  /** Whether a sweep met nothing, and began with nothing inside its slop. */
  isClear(slot: number): boolean {
    const { floats } = this;
    const word = slot * WORDS;
    const core = Math.fround(floats[word + field.RADIUS] - floats[word + field.SLOP]);
    return this.ints[word + field.ENTITY] === 0 && floats[word + field.CLEARANCE] === core;
  }

  /** Whether a ground cast has found a face that is no further up or down than `LEVEL_ENOUGH`. */
  isLevelWithFace(slot: number): boolean {
    const word = slot * WORDS;
    const onFace = this.ints[word + field.ENTITY] !== 0 && this.ints[word + field.ON_EDGE] === 0;
    return onFace && Math.abs(this.floats[word + field.TIME_OR_DISTANCE]) <= LEVEL_ENOUGH;
  }

  /** The collider that a query has found, or 0. */
  entityOf(slot: number): number {
    return this.ints[slot * WORDS + field.ENTITY];
  }

  /** Copies the face that a ground cast has found into one row of a floor's columns. */
  storeFace(slot: number, floor: FaceColumns, id: number): void {
    const { floats, doubles } = this;
    const word = slot * WORDS;
    const centre = slot * DOUBLES + field.CENTRE;
    floor.pointX[id] = doubles[centre] + floats[word + field.POINT];
    floor.pointY[id] = doubles[centre + 1] + floats[word + field.POINT + 1];
    floor.pointZ[id] = doubles[centre + 2] + floats[word + field.POINT + 2];
    floor.normalX[id] = floats[word + field.FACE];
    floor.normalY[id] = floats[word + field.FACE + 1];
    floor.normalZ[id] = floats[word + field.FACE + 2];
    floor.distance[id] = floats[word + field.TIME_OR_DISTANCE];
    floor.collider[id] = this.ints[word + field.ENTITY];
    floor.material[id] = this.ints[word + field.MATERIAL];
  }

  /** Whether a sweep was blocked. For a clear sweep, only `hit.clearance` is written. */
  readSweep(slot: number, shape: Shape, at: Vec3, hit: Hit): boolean {
    hit.clearance = this.floats[slot * WORDS + field.CLEARANCE];
    return this.readImpact(slot, shape, at, hit);
  }

  /** Whether a sweep was blocked. For a clear sweep, `hit` is left as it is. */
  readImpact(slot: number, shape: Shape, at: Vec3, hit: Hit): boolean {
    if (!this.readContact(slot, shape, at, hit)) return false;
    hit.fraction = this.floats[slot * WORDS + field.TIME_OR_DISTANCE];
    return true;
  }

  /** Whether a ground cast or a penetration query found anything. If not, `hit` is left as it is. */
  readDistance(slot: number, shape: Shape, at: Vec3, hit: Hit): boolean {
    if (!this.readContact(slot, shape, at, hit)) return false;
    hit.distance = this.floats[slot * WORDS + field.TIME_OR_DISTANCE];
    return true;
  }

  /** Makes the first slot's query about a box in the world. */
  setRegion({ low, high }: Bounds): void {
    const { floats, doubles } = this;
    doubles[field.CENTRE] = (low.x + high.x) / 2;
    doubles[field.CENTRE + 1] = (low.y + high.y) / 2;
    doubles[field.CENTRE + 2] = (low.z + high.z) / 2;
    floats[field.MOVE] = (high.x - low.x) / 2;
    floats[field.MOVE + 1] = (high.y - low.y) / 2;
    floats[field.MOVE + 2] = (high.z - low.z) / 2;
  }

  /** Reads the box that `findSweptBounds` or `surveyRegion` has left in the first slot. */
  readBounds({ low, high }: Bounds): void {
    const { floats } = this;
    low.x = floats[field.POINT];
    low.y = floats[field.POINT + 1];
    low.z = floats[field.POINT + 2];
    high.x = floats[field.NORMAL];
    high.y = floats[field.NORMAL + 1];
    high.z = floats[field.NORMAL + 2];
  }

  /** Compares the shape, the place and the filter. */
  private haveSameCapsule(slot: number, other: number): boolean {
    const flags = this.ints[slot * WORDS + field.FLAGS] ^ this.ints[other * WORDS + field.FLAGS];
    return (
      (flags & (field.GROUPS | field.TURNED | field.DROPS)) === 0 &&
      this.sameWords(slot, other, field.RADIUS, field.SLOP) &&
      this.sameWords(slot, other, field.MASK, 2 * field.MIN_WALKABLE_NORMAL_Y + 1)
    );
  }

  private sameWords(slot: number, other: number, first: number, last: number): boolean {
    const { ints } = this;
    let different = 0;
    for (let i = first; i <= last; i++) different |= ints[slot * WORDS + i] ^ ints[other * WORDS + i];
    return different === 0;
  }

  private readContact(slot: number, shape: Shape, at: Vec3, hit: Hit): boolean {
    const { floats, ints } = this;
    const word = slot * WORDS;
    const entity = ints[word + field.ENTITY];
    if (entity === 0) return false;
    const { point, normal, face } = hit;
    point.x = at.x + floats[word + field.POINT];
    point.y = at.y + shape.lift + floats[word + field.POINT + 1];
    point.z = at.z + floats[word + field.POINT + 2];
    normal.x = floats[word + field.NORMAL];
    normal.y = floats[word + field.NORMAL + 1];
    normal.z = floats[word + field.NORMAL + 2];
    face.x = floats[word + field.FACE];
    face.y = floats[word + field.FACE + 1];
    face.z = floats[word + field.FACE + 2];
    hit.onEdge = ints[word + field.ON_EDGE] !== 0;
    hit.entity = entity;
    hit.material = ints[word + field.MATERIAL];
    hit.isCharacter = false;
    hit.minWalkableNormalY = this.doubles[slot * DOUBLES + field.HIT_WALKABLE_NORMAL_Y];
    return true;
  }
}
