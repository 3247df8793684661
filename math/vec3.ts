import { DOUBLE_ZERO } from './double-zero';

/** Shorter than this, a direction derived from the kernel's f32 normals is mostly rounding. */
const NO_LENGTH = 1e-6;

/**
 * A mutable vector for hot code.
 *
 * V8 boxes a double that enters or leaves a function it has not inlined, but updates a double field in place.
 * So no method here takes or returns a computed number: hot code keeps those in fields and locals.
 */
export class Vec3 {
  x = DOUBLE_ZERO;
  y = DOUBLE_ZERO;
  z = DOUBLE_ZERO;

  constructor() {
    this.clear();
  }

  clear(): void {
    this.x = 0;
    this.y = 0;
    this.z = 0;
  }

  copy(v: Vec3): void {
    this.x = v.x;
    this.y = v.y;
    this.z = v.z;
  }

  add(v: Vec3): void {
    this.x += v.x;
    this.y += v.y;
    this.z += v.z;
  }

  subtract(v: Vec3): void {
    this.x -= v.x;
    this.y -= v.y;
    this.z -= v.z;
  }

  negate(): void {
    this.x = -this.x;
    this.y = -this.y;
    this.z = -this.z;
  }

  /** Reads a game's vector. Not for hot code, since a game's arrays are of many types. */
  from(values: ArrayLike<number>): this {
    this.x = values[0];
    this.y = values[1];
    this.z = values[2];
    return this;
  }

  toArray(): [number, number, number] {
    return [this.x, this.y, this.z];
  }

  equals(v: Vec3): boolean {
    return this.x === v.x && this.y === v.y && this.z === v.z;
  }

  isZero(): boolean {
    return this.x === 0 && this.y === 0 && this.z === 0;
  }

  /** Whether the dot product with `v` is negative. */
  opposes(v: Vec3): boolean {
    return this.x * v.x + this.y * v.y + this.z * v.z < 0;
  }

  /** Removes the part along a unit vector. */
  flatten(normal: Vec3): void {
    const along = this.x * normal.x + this.y * normal.y + this.z * normal.z;
    this.x -= along * normal.x;
    this.y -= along * normal.y;
    this.z -= along * normal.z;
  }

  /** Scales to unit length. False, with nothing changed, if the vector is too short to have a direction. */
  normalize(): boolean {
    const length = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
    if (!(length > NO_LENGTH)) return false;
    this.x /= length;
    this.y /= length;
    this.z /= length;
    return true;
  }

  /** Reads one row of three columns. */
  load(columns: VectorColumns, row: number): void {
    this.x = columns.x[row];
    this.y = columns.y[row];
    this.z = columns.z[row];
  }

  store(columns: VectorColumns, row: number): void {
    columns.x[row] = this.x;
    columns.y[row] = this.y;
    columns.z[row] = this.z;
  }

  /** Reads three consecutive numbers. */
  read(array: Float64Array, at: number): void {
    this.x = array[at];
    this.y = array[at + 1];
    this.z = array[at + 2];
  }

  write(array: Float64Array, at: number): void {
    array[at] = this.x;
    array[at + 1] = this.y;
    array[at + 2] = this.z;
  }
}

/** For code that seldom runs, since V8 may box the result. */
export const lengthOf = ({ x, y, z }: Vec3): number => Math.sqrt(x * x + y * y + z * z);

export interface VectorColumns {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
}
