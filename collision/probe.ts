// The kernel's queries, over vectors.
import * as slot from './exchange';
import { Frame } from './frame';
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
  /** Never set by the level, which has no characters in it. */
  isCharacter = false;
  /** The least `y` of a walkable normal on this surface. */
  floorY = 0;

  copy(hit: Hit): void {
    this.measure = hit.measure;
    this.point.copy(hit.point);
    this.normal.copy(hit.normal);
    this.face.copy(hit.face);
    this.onEdge = hit.onEdge;
    this.entity = hit.entity;
    this.isCharacter = hit.isCharacter;
    this.floorY = hit.floorY;
  }
}

/** What a drop may come to rest on. */
export class DropLimits {
  /** How far down it looks. */
  reach = 0;
  /** Edges above this height are passed through, as steep faces always are. */
  highestEdge = 0;
}

export const NO_CACHE = -1;
export const ALL_LAYERS = -1;

export const BLOCKING = slot.STATIC | slot.MOVING;

/** Every vector that it takes or gives is in its frame. */
export class Probe {
  readonly frame = new Frame();
  /** Which cache speeds the queries up. It has no effect on their answers. */
  cache = NO_CACHE;
  /** The layers and the groups of colliders that the queries see. */
  mask = ALL_LAYERS;
  groups = BLOCKING;
  /** The only entity to see, or the negative of one to pass through, or zero. */
  entity = 0;
  /** The least `y` of a walkable normal, on surfaces that have no opinion. */
  floorY = 0;
  private leads = 0;
  private readonly centre = new Vec3();

  constructor(
    private readonly kernel: Kernel,
    /** The exchange block. Whoever grows the kernel's memory replaces it. */
    public slots: Float64Array,
  ) {}

  /** Makes the next sweep fill the cache, if need be, for queries about its move and for a drop after it. */
  lead(limits: DropLimits): void {
    this.slots[slot.REACH] = limits.reach;
    this.leads = slot.LEADS;
  }

  /** Makes the next drop do so, where no sweep comes before it. */
  leadDrop(move: Vec3): void {
    move.write(this.slots, slot.MOVE);
    this.leads = slot.LEADS;
  }

  /** Whether anything blocks the move. `hit` is written only if so. */
  sweep(shape: Shape, at: Vec3, move: Vec3, hit: Hit): boolean {
    const flags = this.place(shape, at) | this.leads;
    move.write(this.slots, slot.MOVE);
    this.leads = 0;
    return this.kernel.sweep(this.cache, flags, this.mask, this.entity) !== 0 && this.answer(shape, at, hit);
  }

  /** Whether the last sweep began with a surface more than two slops inside the shape. One slop is normal. */
  beganOverlapping(shape: Shape): boolean {
    return this.slots[slot.CLEARANCE] < shape.radius - 2 * shape.slop;
  }

  /** Whether the shape's lower sphere, lowered or raised, rests on a walkable face within the limits. */
  drop(shape: Shape, at: Vec3, limits: DropLimits, hit: Hit): boolean {
    const flags = this.place(shape, at) | this.leads;
    this.leads = 0;
    this.slots[slot.REACH] = limits.reach;
    this.slots[slot.HIGHEST_EDGE] = limits.highestEdge - at.y - shape.lift;
    return this.kernel.drop(this.cache, flags, this.mask, this.entity) !== 0 && this.answer(shape, at, hit);
  }

  /** Whether anything overlaps the shape. `hit` is the deepest overlap. */
  nearest(shape: Shape, at: Vec3, hit: Hit): boolean {
    const flags = this.place(shape, at);
    return this.kernel.nearest(this.cache, flags, this.mask, this.entity) !== 0 && this.answer(shape, at, hit);
  }

  /** The least entity above `after` that the shape touches at some time in the move, or 0. */
  nextTouched(shape: Shape, at: Vec3, move: Vec3, after: number): number {
    const flags = this.place(shape, at);
    move.write(this.slots, slot.MOVE);
    return this.kernel.nextTouched(after, flags, this.mask, this.entity);
  }

  /** Whether the shape ends its move touching the entity that `nextTouched` returned. */
  endedTouching(): boolean {
    return this.slots[slot.MEASURE] !== 0;
  }

  /** The least entity above `after` whose collider came near the move when it last moved itself, or 0. */
  nextPassing(shape: Shape, at: Vec3, move: Vec3, after: number): number {
    const flags = this.place(shape, at);
    move.write(this.slots, slot.MOVE);
    return this.kernel.nextPassing(after, flags, this.mask, this.entity);
  }

  /** Adds the kernel's counts of sweeps and of exact tests since the last call to the first two numbers. */
  takeCounts(counts: Int32Array): void {
    counts[0] += this.kernel.takeSweeps();
    counts[1] += this.kernel.takeMeasurements();
  }

  /** Returns the query's flags. */
  private place(shape: Shape, at: Vec3): number {
    const { slots } = this;
    slots[slot.CENTRE] = at.x;
    slots[slot.CENTRE + 1] = at.y + shape.lift;
    slots[slot.CENTRE + 2] = at.z;
    slots[slot.RADIUS] = shape.radius;
    slots[slot.AXIS] = shape.axis;
    slots[slot.SLOP] = shape.slop;
    slots[slot.FLOOR_Y] = this.floorY;
    return this.frame.turned ? this.placeFrame() : this.groups;
  }

  private placeFrame(): number {
    const { slots, frame, centre } = this;
    centre.read(slots, slot.CENTRE);
    frame.toWorld(centre);
    centre.write(slots, slot.CENTRE);
    frame.across.write(slots, slot.FRAME);
    frame.up.write(slots, slot.FRAME + 3);
    frame.ahead.write(slots, slot.FRAME + 6);
    return this.groups | slot.TURNED;
  }

  private answer(shape: Shape, at: Vec3, hit: Hit): true {
    const { slots } = this;
    hit.measure = slots[slot.MEASURE];
    hit.point.x = at.x + slots[slot.POINT];
    hit.point.y = at.y + shape.lift + slots[slot.POINT + 1];
    hit.point.z = at.z + slots[slot.POINT + 2];
    hit.normal.read(slots, slot.NORMAL);
    hit.face.read(slots, slot.FACE);
    hit.onEdge = slots[slot.ON_EDGE] !== 0;
    hit.entity = slots[slot.ENTITY] | 0;
    hit.isCharacter = false;
    hit.floorY = slots[slot.SURFACE_FLOOR_Y];
    return true;
  }
}
