// The kernel's queries, over vectors.

import { Frame } from '../math/frame';
import { Vec3 } from '../math/vec3';
import type { Kernel } from './instance';
import * as slot from './query-layout';
import type { Filter, QuerySlots } from './query-slots';
import type { GroundLimits, Hit, Shape } from './shapes';

export const NO_CACHE = -1;
export const ALL_LAYERS = -1;

export const BLOCKING = slot.STATIC | slot.MOVING;

/** The record for a question on its own. Those after it are for a batch. */
export const SINGLE = 0;

/** Every vector that it takes or gives is in its frame. */
export class Probe {
  readonly frame = new Frame();
  /** Which cache speeds the queries up. It has no effect on their answers. */
  cache = NO_CACHE;
  filter: Filter = { collisionMask: ALL_LAYERS, minWalkableNormalY: 0 };
  /** The only entity to see, or the negative of one to pass through, or zero. */
  entity = 0;
  /** The groups of colliders that the queries see. */
  groups = BLOCKING;
  private answered = SINGLE;
  private answeredNext = SINGLE;
  private lastSweep = SINGLE;
  private leads = 0;
  private readonly centre = new Vec3();

  constructor(
    readonly kernel: Kernel,
    /** Whoever grows the kernel's memory replaces them. */
    public slots: QuerySlots,
  ) {}

  /** Says which records of a batch have the answers to the next two sweeps or drops. `SINGLE` stands for none. */
  expect(first: number, second: number): void {
    this.answered = first;
    this.answeredNext = second;
  }

  /** Makes the next sweep fill the cache, if need be, for queries about its move and for a drop after it. */
  lead(limits: GroundLimits): void {
    this.slots.floats[slot.REACH] = limits.reach;
    this.leads = slot.LEADS;
  }

  /** Makes the next drop do so, where no sweep comes before it. */
  leadDrop(move: Vec3): void {
    this.slots.setMove(SINGLE, move);
    this.leads = slot.LEADS;
  }

  /** Whether anything blocks the move. `hit` is written only if so. */
  sweep(shape: Shape, at: Vec3, move: Vec3, hit: Hit): boolean {
    const { slots, answered } = this;
    if (answered === SINGLE) {
      this.ask(shape, at);
      slots.setMove(SINGLE, move);
      this.kernel.sweep();
    }
    this.lastSweep = answered;
    this.answered = this.answeredNext;
    this.answeredNext = SINGLE;
    this.leads = 0;
    return !slots.hasDropped(answered) && slots.readResult(answered, shape, at, hit);
  }

  /** Whether the last sweep began with a surface well inside the shape. */
  beganOverlapping(shape: Shape): boolean {
    return this.slots.beganOverlapping(this.lastSweep, shape);
  }

  /** Whether the shape's lower sphere, lowered or raised, rests on a walkable face within the limits. */
  castGround(shape: Shape, at: Vec3, limits: GroundLimits, hit: Hit): boolean {
    const { slots, answered } = this;
    if (answered === SINGLE) {
      this.ask(shape, at);
      slots.setLimits(SINGLE, shape, at, limits);
      this.kernel.castGroundBatch(SINGLE, SINGLE + 1);
    }
    this.answered = SINGLE;
    this.leads = 0;
    return slots.readResult(answered, shape, at, hit);
  }

  /** Whether anything overlaps the shape. `hit` is the deepest overlap. */
  findDeepest(shape: Shape, at: Vec3, hit: Hit): boolean {
    this.ask(shape, at);
    this.kernel.nearest();
    return this.slots.readResult(SINGLE, shape, at, hit);
  }

  /** The least entity above `after` that the shape touches at some time in the move, or 0. */
  nextTouched(shape: Shape, at: Vec3, move: Vec3, after: number): number {
    this.ask(shape, at);
    this.slots.setMove(SINGLE, move);
    return this.kernel.nextTouched(after);
  }

  /** Whether the shape ends its move touching the entity that `nextTouched` returned. */
  endedTouching(): boolean {
    return this.slots.floats[slot.MEASURE] !== 0;
  }

  /** The least entity above `after` whose collider came near the move when it last moved itself, or 0. */
  nextPassing(shape: Shape, at: Vec3, move: Vec3, after: number): number {
    this.ask(shape, at);
    this.slots.setMove(SINGLE, move);
    return this.kernel.nextPassing(after);
  }

  private ask(shape: Shape, at: Vec3): void {
    const { turned } = this.frame;
    this.slots.setShape(SINGLE, shape, at, this.groups | this.leads | (turned === true ? slot.TURNED : 0));
    this.slots.setFilter(SINGLE, this.cache, this.filter, this.entity);
    if (turned === true) this.placeFrame();
  }

  private placeFrame(): void {
    const { frame, centre } = this;
    const { doubles, pose } = this.slots;
    centre.read(doubles, slot.CENTRE);
    frame.toWorld(centre);
    centre.write(doubles, slot.CENTRE);
    frame.across.write(pose, slot.FRAME);
    frame.up.write(pose, slot.FRAME + 3);
    frame.ahead.write(pose, slot.FRAME + 6);
  }
}
