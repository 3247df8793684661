import { DOUBLE_ZERO } from './double-zero';
import type { Vec3, VectorColumns } from './vec3';

/** One plus the cosine between two vectors. Below this their cross product is mostly rounding. */
const OPPOSITE = 1e-14;
/** A squared length this near to 1 is that of a quaternion which has been normalized already. */
const UNIT_ROUNDING = 1e-15;

interface QuatColumns extends VectorColumns {
  readonly w: Float64Array;
}

/** A mutable unit quaternion for hot code. As in `Vec3`, no method takes or returns a computed number. */
export class Quat {
  x = DOUBLE_ZERO;
  y = DOUBLE_ZERO;
  z = DOUBLE_ZERO;
  w = DOUBLE_ZERO;

  constructor() {
    this.clear();
  }

  clear(): void {
    this.x = this.y = this.z = 0;
    this.w = 1;
  }

  copy(q: Quat): void {
    this.x = q.x;
    this.y = q.y;
    this.z = q.z;
    this.w = q.w;
  }

  /** Reads a game's quaternion of any length, and normalizes it. */
  from(values: ArrayLike<number>): this {
    this.x = values[0];
    this.y = values[1];
    this.z = values[2];
    this.w = values[3];
    // A unit quaternion keeps its bits, however often a game reads it back and gives it again.
    if (Math.abs(this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w - 1) > UNIT_ROUNDING)
      this.normalize();
    return this;
  }

  toArray(): [number, number, number, number] {
    return [this.x, this.y, this.z, this.w];
  }

  equals(q: Quat): boolean {
    return this.x === q.x && this.y === q.y && this.z === q.z && this.w === q.w;
  }

  invert(): void {
    this.x = -this.x;
    this.y = -this.y;
    this.z = -this.z;
  }

  /** Scales to unit length. A zero or non-finite quaternion becomes no rotation. */
  normalize(): void {
    const length = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w);
    if (!(length > 0 && length < Infinity)) {
      this.clear();
      return;
    }
    this.x /= length;
    this.y /= length;
    this.z /= length;
    this.w /= length;
  }

  /** Becomes the rotation `second` after `first`. Either may be this one. */
  compose(second: Quat, first: Quat): void {
    const { x: ax, y: ay, z: az, w: aw } = second;
    const { x: bx, y: by, z: bz, w: bw } = first;
    this.x = aw * bx + ax * bw + ay * bz - az * by;
    this.y = aw * by + ay * bw + az * bx - ax * bz;
    this.z = aw * bz + az * bw + ax * by - ay * bx;
    this.w = aw * bw - ax * bx - ay * by - az * bz;
  }

  /** Becomes the shortest rotation between two unit vectors, or half a turn about `spare` if they are opposite. */
  between(from: Vec3, to: Vec3, spare: Vec3): void {
    this.x = from.y * to.z - from.z * to.y;
    this.y = from.z * to.x - from.x * to.z;
    this.z = from.x * to.y - from.y * to.x;
    this.w = 1 + from.x * to.x + from.y * to.y + from.z * to.z;
    if (this.w < OPPOSITE) {
      this.x = spare.x;
      this.y = spare.y;
      this.z = spare.z;
      this.w = 0;
    }
    this.normalize();
  }

  rotate(v: Vec3): void {
    const { x, y, z, w } = this;
    const tx = 2 * (y * v.z - z * v.y);
    const ty = 2 * (z * v.x - x * v.z);
    const tz = 2 * (x * v.y - y * v.x);
    v.x += w * tx + y * tz - z * ty;
    v.y += w * ty + z * tx - x * tz;
    v.z += w * tz + x * ty - y * tx;
  }

  load(columns: QuatColumns, row: number): void {
    this.x = columns.x[row];
    this.y = columns.y[row];
    this.z = columns.z[row];
    this.w = columns.w[row];
  }

  store(columns: QuatColumns, row: number): void {
    columns.x[row] = this.x;
    columns.y[row] = this.y;
    columns.z[row] = this.z;
    columns.w[row] = this.w;
  }
}
