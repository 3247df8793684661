// The kernel's queries, over vectors. Each takes its filter, and any result that was fetched ahead, as an argument.

import { Frame } from '../math/frame';
import { Vec3 } from '../math/vec3';
import type { Agents } from './agents';
import { ALL_LAYERS, BLOCKING, type Filter } from './filter';
import type { Kernel } from './instance';
import * as field from './query-layout';
import type { QuerySettings, QuerySlots } from './query-slots';
import type { Bounds, GroundLimits, Hit, Shape, TickSpan, Touch } from './shapes';

export const NO_CACHE = -1;

/** The slot of a query on its own. The slots after it are for a batch. */
const SINGLE = 0;
export const FIRST_OF_BATCH = 1;
/** In place of a batch's slot: no result was fetched ahead. */
export const NOT_FETCHED = 0;

/** For queries that belong to no character. */
export const SEES_EVERYTHING: QuerySettings = { collisionMask: ALL_LAYERS, minWalkableNormalY: 0 };

export interface KernelViews {
  readonly slots: QuerySlots;
  readonly agents: Agents;
}

/** The level as one character sees it. Every vector that a probe takes or gives is in its frame. */
export class Probe {
  readonly frame = new Frame();
  private cache = NO_CACHE;
  private settings = SEES_EVERYTHING;
  private readonly centre = new Vec3();

  // The level replaces these views when the kernel's memory grows.
  readonly slots: QuerySlots;
  readonly agents: Agents;

  constructor(
    readonly kernel: Kernel,
    { slots, agents }: KernelViews,
  ) {
    this.slots = slots;
    this.agents = agents;
  }

  /** Gives the probe to a character. The cache only speeds queries up, and never changes a result. */
  assign(settings: QuerySettings, cache: number): void {
    if (this.settings !== settings) this.settings = settings;
    this.cache = cache;
  }

  /** Whether anything blocks a move. If nothing does, only `hit.clearance` is written. */
  sweep(filter: Filter, shape: Shape, at: Vec3, move: Vec3, hit: Hit): boolean {
    this.begin(filter, shape, at, 0);
    this.slots.setMove(SINGLE, move);
    this.kernel.sweep();
    return this.slots.readSweep(SINGLE, shape, at, hit);
  }

  /**
   * The first sweep of a move, which also readies the cache for a ground cast within `limits` after it.
   * `fetched` is a slot of the last batch. Its result is taken only if it holds this very sweep.
   */
  leadingSweep(
    filter: Filter,
    shape: Shape,
    at: Vec3,
    move: Vec3,
    limits: GroundLimits,
    fetched: number,
    hit: Hit,
  ): boolean {
    const { slots } = this;
    this.begin(filter, shape, at, field.LEADS);
    slots.setMove(SINGLE, move);
    if (fetched !== NOT_FETCHED && slots.isSameSweep(fetched, SINGLE)) return slots.readSweep(fetched, shape, at, hit);
    slots.setLimits(SINGLE, shape, at, limits);
    this.kernel.sweep();
    return slots.readSweep(SINGLE, shape, at, hit);
  }

  /**
   * Whether the shape's lower sphere, lowered or raised, rests on a walkable face within the limits.
   * `fetched` is a slot of the last batch. Its result is taken only if it holds this very ground cast.
   */
  castGround(filter: Filter, shape: Shape, at: Vec3, limits: GroundLimits, hit: Hit, fetched = NOT_FETCHED): boolean {
    const { slots } = this;
    this.begin(filter, shape, at, 0);
    slots.setLimits(SINGLE, shape, at, limits);
    if (fetched !== NOT_FETCHED && slots.isSameGroundCast(fetched, SINGLE))
      return slots.readDistance(fetched, shape, at, hit);
    return this.finishGroundCast(shape, at, hit);
  }

  /** A ground cast with no sweep before it, which readies the cache for the moves that follow `move`. */
  leadingGroundCast(filter: Filter, shape: Shape, at: Vec3, move: Vec3, limits: GroundLimits, hit: Hit): boolean {
    this.begin(filter, shape, at, field.LEADS);
    this.slots.setMove(SINGLE, move);
    this.slots.setLimits(SINGLE, shape, at, limits);
    return this.finishGroundCast(shape, at, hit);
  }

  /** Whether anything overlaps the shape. `hit` is the deepest penetration. */
  findDeepest(filter: Filter, shape: Shape, at: Vec3, hit: Hit): boolean {
    this.begin(filter, shape, at, 0);
    this.kernel.findDeepest();
    return this.slots.readDistance(SINGLE, shape, at, hit);
  }

  /** Finds the least entity above `touch.entity` that the shape touches at some time in a move. False if there is none. */
  nextTouched(filter: Filter, shape: Shape, at: Vec3, move: Vec3, touch: Touch): boolean {
    this.begin(filter, shape, at, 0);
    this.slots.setMove(SINGLE, move);
    touch.entity = this.kernel.nextTouched(touch.entity);
    touch.atEnd = this.slots.floats[field.TIME_OR_DISTANCE] !== 0;
    return touch.entity !== 0;
  }

  /** The least entity above `after` whose collider came near a move when it last moved itself, or 0. */
  nextPassing(filter: Filter, shape: Shape, at: Vec3, move: Vec3, after: number): number {
    this.begin(filter, shape, at, 0);
    this.slots.setMove(SINGLE, move);
    return this.kernel.nextPassing(after);
  }

  /**
   * Whether another agent blocks the move that the agent `id` makes within `span`.
   * `hit` is written only for a blocked move.
   */
  sweepAgents(id: number, shape: Shape, at: Vec3, move: Vec3, span: TickSpan, hit: Hit): boolean {
    this.begin(BLOCKING, shape, at, 0);
    this.slots.setMove(SINGLE, move);
    this.kernel.sweepAgents(id, span.from, span.until);
    return this.slots.readImpact(SINGLE, shape, at, hit);
  }

  /** The groups of the volumes and moving colliders in a region of the world. `occupied` becomes the box round them. */
  surveyRegion(region: Bounds, occupied: Bounds): number {
    this.slots.setRegion(region);
    const groups = this.kernel.surveyRegion();
    this.slots.readBounds(occupied);
    return groups;
  }

  private finishGroundCast(shape: Shape, at: Vec3, hit: Hit): boolean {
    this.kernel.castGroundBatch(SINGLE, SINGLE + 1);
    return this.slots.readDistance(SINGLE, shape, at, hit);
  }

  private begin(filter: Filter, shape: Shape, at: Vec3, flags: number): void {
    const { turned } = this.frame;
    this.slots.setShape(SINGLE, shape, at);
    this.slots.setFilter(SINGLE, filter, this.settings, this.cache, flags | (turned === true ? field.TURNED : 0));
    if (turned === true) this.writeFrame();
  }

  private writeFrame(): void {
    const { frame, centre } = this;
    const { doubles, pose } = this.slots;
    centre.read(doubles, field.CENTRE);
    frame.toWorld(centre);
    centre.write(doubles, field.CENTRE);
    frame.across.write(pose, field.FRAME);
    frame.up.write(pose, field.FRAME + 3);
    frame.ahead.write(pose, field.FRAME + 6);
  }
}
