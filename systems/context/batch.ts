// The kernel is far quicker over many queries than over one, so a pass fetches its chunk's first queries all at once.
import { BLOCKING } from '../../collision/filter';
import { FIRST_OF_BATCH, NOT_FETCHED, type Probe } from '../../collision/probe';
import { LEADS } from '../../collision/query-layout';
import { GroundLimits, Shape } from '../../collision/shapes';
import type { Components } from '../../components';
import type { FastPath } from '../../components/fast-paths';
import type { Profile } from '../../components/profile';
import { Vec3 } from '../../math/vec3';
import { fitCapsule } from './capsule';
import type { Simulation } from './simulation';
import { CHUNK } from './tick';

/** Whether a character may take a fast path. The queries of a batch are all in the world's axes. */
export function mayTake(path: FastPath, { components, tick }: Simulation, id: number, profile: Profile): boolean {
  return (profile.fastPaths & path) !== 0 && components.UpFrame.turned[id] === 0 && tick.reference === false;
}

/** Queries about the capsules of one chunk, each known by its character's index in the chunk. */
export class Batch {
  /** The capsule that `take` took last, and its position. */
  readonly capsule = new Shape();
  readonly position = new Vec3();
  readonly limits = new GroundLimits();

  private readonly slots = new Int16Array(CHUNK);
  private end = FIRST_OF_BATCH;

  constructor() {
    this.limits.highestEdge = Infinity;
  }

  clear(): void {
    this.slots.fill(NOT_FETCHED);
    this.end = FIRST_OF_BATCH;
  }

  /** The query slot with a character's result, or `NOT_FETCHED`. */
  slotOf(index: number): number {
    return this.slots[index];
  }

  take({ Position, Capsule }: Components, id: number, profile: Profile): void {
    const { capsule, position } = this;
    capsule.lift = Capsule.radius[id];
    capsule.axis = Capsule.height[id];
    fitCapsule(capsule, profile);
    position.x = Position.x[id];
    position.y = Position.y[id];
    position.z = Position.z[id];
  }

  /**
   * Queues the first sweep of the taken capsule's move. The sweep readies the cache for a ground cast within `limits`.
   */
  addSweep(probe: Probe, index: number, id: number, profile: Profile, move: Vec3): void {
    probe.slots.setMove(this.add(probe, index, id, profile, LEADS), move);
  }

  /** Queues a ground cast of the taken capsule, within `limits`. */
  addGroundCast(probe: Probe, index: number, id: number, profile: Profile): void {
    this.add(probe, index, id, profile, 0);
  }

  runSweeps({ kernel }: Probe): void {
    kernel.sweepBatch(FIRST_OF_BATCH, this.end);
  }

  runGroundCasts({ kernel }: Probe): void {
    kernel.castGroundBatch(FIRST_OF_BATCH, this.end);
  }

  private add({ slots }: Probe, index: number, id: number, profile: Profile, flags: number): number {
    const slot = this.end++;
    this.slots[index] = slot;
    slots.setShape(slot, this.capsule, this.position);
    slots.setFilter(slot, BLOCKING, profile, id, flags);
    slots.setLimits(slot, this.capsule, this.position, this.limits);
    return slot;
  }
}
