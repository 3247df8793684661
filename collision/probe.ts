// The kernel's queries, over vectors.
import * as slot from './exchange';
import type { Kernel } from './instance';
import { Vec3 } from './vec3';

/** An upright capsule, placed by a reference point below or within it. */
export class Shape {
  radius = 0;
  /** The distance between the centres of its two spheres. */
  axis = 0;
  /** How far above the reference point the lower sphere's centre is. */
  lift = 0;
  /** How far inside the radius a surface must come to block a sweep. */
  slop = 0;
}

export class Hit {
  /** Of a sweep, the share of the move that is free. Of a drop, the fall. Of `nearest`, the distance from the axis. */
  measure = 0;
  readonly point = new Vec3();
  /** From the point towards the capsule. */
  readonly normal = new Vec3();
  /** The normal of the face that was struck. It differs from `normal` on an edge, and is zero if it has no area. */
  readonly face = new Vec3();
  onEdge = false;
  entity = 0;

  copy(hit: Hit): void {
    this.measure = hit.measure;
    this.point.copy(hit.point);
    this.normal.copy(hit.normal);
    this.face.copy(hit.face);
    this.onEdge = hit.onEdge;
    this.entity = hit.entity;
  }
}

/** What a drop may come to rest on. */
export class DropLimits {
  /** How far down it looks. */
  reach = 0;
  /** Faces whose normal has less `y` than this are passed through. */
  leastFaceY = 0;
  /** So are edges above this height. */
  highestEdge = 0;
}

export const NO_CACHE = -1;
export const ALL_LAYERS = -1;

export class Probe {
  /** Which cache speeds the queries up. It has no effect on their answers. */
  cache = NO_CACHE;
  /** The layers that the queries see. */
  mask = ALL_LAYERS;
  private leads = 0;

  constructor(
    private readonly kernel: Kernel,
    /** The exchange block. Whoever grows the kernel's memory replaces it. */
    public slots: Float64Array,
  ) {}

  /** Makes the next sweep fill the cache, if need be, for queries about its move and for a drop after it. */
  lead(limits: DropLimits): void {
    this.slots[slot.REACH] = limits.reach;
    this.leads = 1;
  }

  /** Whether anything blocks the move. `hit` is written only if so. */
  sweep(shape: Shape, at: Vec3, move: Vec3, hit: Hit): boolean {
    this.place(shape, at);
    move.write(this.slots, slot.MOVE);
    const { leads } = this;
    this.leads = 0;
    return this.kernel.sweep(this.cache, this.mask, leads) !== 0 && this.answer(hit);
  }

  /** Whether the last sweep began with a surface more than two slops inside the shape. One slop is normal. */
  beganOverlapping(shape: Shape): boolean {
    return this.slots[slot.CLEARANCE] < shape.radius - 2 * shape.slop;
  }

  /** Whether the shape's lower sphere, lowered or raised, rests on anything within the limits. */
  drop(shape: Shape, at: Vec3, limits: DropLimits, hit: Hit): boolean {
    this.place(shape, at);
    const { slots } = this;
    slots[slot.REACH] = limits.reach;
    slots[slot.LEAST_FACE_Y] = limits.leastFaceY;
    slots[slot.HIGHEST_EDGE] = limits.highestEdge;
    return this.kernel.drop(this.cache, this.mask) !== 0 && this.answer(hit);
  }

  /** Whether anything overlaps the shape. `hit` is the deepest overlap. */
  nearest(shape: Shape, at: Vec3, hit: Hit): boolean {
    this.place(shape, at);
    return this.kernel.nearest(this.cache, this.mask) !== 0 && this.answer(hit);
  }

  private place(shape: Shape, at: Vec3): void {
    const { slots } = this;
    slots[slot.CENTRE] = at.x;
    slots[slot.CENTRE + 1] = at.y + shape.lift;
    slots[slot.CENTRE + 2] = at.z;
    slots[slot.RADIUS] = shape.radius;
    slots[slot.AXIS] = shape.axis;
    slots[slot.SLOP] = shape.slop;
  }

  private answer(hit: Hit): true {
    const { slots } = this;
    hit.measure = slots[slot.MEASURE];
    hit.point.read(slots, slot.POINT);
    hit.normal.read(slots, slot.NORMAL);
    hit.face.read(slots, slot.FACE);
    hit.onEdge = slots[slot.ON_EDGE] !== 0;
    hit.entity = slots[slot.ENTITY] | 0;
    return true;
  }
}
