import { DOUBLE_ZERO } from './double-zero';
import { Vec3 } from './vec3';

export const MAX_PLANES = 16;

/**
 * A point this far behind a plane, as a share of the target's length, counts as on the plane.
 * Below a sweep's `GRAZING`.
 */
const BEHIND = 1e-6;
/** Metres. Added to that tolerance, so that a target of no length has some. */
const MIN_BEHIND = 1e-9;
/** Two unit normals whose cross product is shorter than this are parallel. */
const PARALLEL = 1e-7;

/** Half-spaces `normal · x >= offset`, and the exact nearest point within all of them. */
export class Planes {
  count = 0;
  readonly normals = Array.from({ length: MAX_PLANES }, () => new Vec3());
  readonly offsets = new Float64Array(MAX_PLANES);

  private tolerance = DOUBLE_ZERO;
  private readonly direction = new Vec3();

  /** Adds a plane through the origin. There must be room. */
  add(normal: Vec3): void {
    this.normals[this.count].copy(normal);
    this.offsets[this.count++] = 0;
  }

  /** Makes a move or a velocity slide along the planes: along one, along the crease of two, or not at all. */
  slide(v: Vec3): void {
    if (this.count === 1) this.slideOnFirst(v);
    else if (!this.project(v) || this.isRounding(v)) v.clear();
  }

  /** Whether a projection has left no more than its tolerance. Such a move would meet the same planes again and again. */
  private isRounding({ x, y, z }: Vec3): boolean {
    return Math.abs(x) + Math.abs(y) + Math.abs(z) <= this.tolerance;
  }

  private slideOnFirst(v: Vec3): void {
    const { x, y, z } = this.normals[0];
    const depth = -(x * v.x + y * v.y + z * v.z);
    if (!(depth > BEHIND * (Math.abs(v.x) + Math.abs(v.y) + Math.abs(v.z)) + MIN_BEHIND)) return;
    v.x += depth * x;
    v.y += depth * y;
    v.z += depth * z;
  }

  /**
   * Moves `point` to the nearest place within every plane, by Seidel's incremental method. False if there is none.
   * Whenever a plane excludes the best point so far, the new best lies on that plane, with one freedom fewer.
   */
  project(point: Vec3): boolean {
    this.tolerance = BEHIND * (Math.abs(point.x) + Math.abs(point.y) + Math.abs(point.z)) + MIN_BEHIND;
    const { x, y, z } = point;
    for (let i = 0; i < this.count; i++) {
      if (!this.excludes(i, point)) continue;
      point.x = x;
      point.y = y;
      point.z = z;
      if (!this.projectOnPlane(i, point)) return false;
    }
    for (let i = 0; i < this.count - 1; i++) if (this.excludes(i, point)) return false;
    return true;
  }

  private projectOnPlane(i: number, point: Vec3): boolean {
    this.direction.copy(this.normals[i]);
    this.moveOnTo(i, point);
    const { x, y, z } = point;
    for (let j = 0; j < i; j++) {
      if (!this.excludes(j, point)) continue;
      point.x = x;
      point.y = y;
      point.z = z;
      if (!this.projectOnCrease(i, j, point)) return false;
    }
    return true;
  }

  private projectOnCrease(i: number, j: number, point: Vec3): boolean {
    const { direction } = this;
    const a = this.normals[i];
    const b = this.normals[j];
    direction.copy(b);
    direction.flatten(a);
    if (!direction.normalize() || !this.moveOnTo(j, point)) return false;
    direction.x = a.y * b.z - a.z * b.y;
    direction.y = a.z * b.x - a.x * b.z;
    direction.z = a.x * b.y - a.y * b.x;
    direction.normalize();
    for (let k = 0; k < j; k++) {
      if (this.excludes(k, point) && !this.moveOnTo(k, point)) return false;
    }
    return true;
  }

  private excludes(i: number, point: Vec3): boolean {
    const normal = this.normals[i];
    return normal.x * point.x + normal.y * point.y + normal.z * point.z < this.offsets[i] - this.tolerance;
  }

  /** Moves `point` along `direction` on to a plane. False if `direction` is parallel to the plane. */
  private moveOnTo(i: number, point: Vec3): boolean {
    const { direction } = this;
    const normal = this.normals[i];
    const rate = normal.x * direction.x + normal.y * direction.y + normal.z * direction.z;
    if (Math.abs(rate) < PARALLEL) return false;
    const distance = (this.offsets[i] - normal.x * point.x - normal.y * point.y - normal.z * point.z) / rate;
    point.x += distance * direction.x;
    point.y += distance * direction.y;
    point.z += distance * direction.z;
    return true;
  }
}
