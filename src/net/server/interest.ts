// Interest management for one client: which characters are in its range, and what it is known to have of each.
import type { Snapshot } from './snapshot';

/**
 * A character that has left the range is sent no more, but stays on the client until it is this many times the range
 * away, or has been out for this many ticks. One that wanders along the edge would flicker otherwise.
 */
const LEAVING_RANGE = 1.1;
const LINGER_TICKS = 120;
const NEVER = -1;

enum Status {
  Unknown,
  Known,
  /** The removal is sent in each update until the client acknowledges one. */
  Leaving,
}

/** Lists that one seat fills and uses within one `encode`, so all seats share them. */
export class Backlog {
  /** The characters in range that have changed since the client last acknowledged them, and their distances. */
  readonly stale: Uint32Array;
  readonly distances: Float64Array;
  staleCount = 0;
  /** The scheduler's sort keys, one for each stale character. */
  readonly keys: Float64Array;
  readonly leaving: Uint32Array;
  leavingCount = 0;

  constructor(capacity: number) {
    this.stale = new Uint32Array(capacity);
    this.distances = new Float64Array(capacity);
    this.keys = new Float64Array(capacity);
    this.leaving = new Uint32Array(capacity);
  }
}

export class Interest {
  /** The centre of the range, which stays put once the client's character has gone. */
  readonly centre = new Float64Array(3);

  /** The first `count` are the characters whose status is not `Unknown`. */
  private readonly listed: Uint32Array;
  private count = 0;

  // By entity id. All but the first are ticks.
  private readonly status: Uint8Array;
  private readonly statusSince: Int32Array;
  private readonly inRangeAt: Int32Array;
  private readonly acknowledgedAt: Int32Array;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly range: number,
  ) {
    const { capacity } = snapshot;
    this.listed = new Uint32Array(capacity);
    this.status = new Uint8Array(capacity);
    this.statusSince = new Int32Array(capacity);
    this.inRangeAt = new Int32Array(capacity);
    this.acknowledgedAt = new Int32Array(capacity);
  }

  /** Finds what there is to tell the client whose own character is `own`, or 0. */
  findBacklog(own: number, into: Backlog): void {
    this.findStale(own, into);
    this.findLeaving(into);
  }

  /** The characters that the client has acknowledged, and has not been told to remove. */
  listShown(): Uint32Array {
    const { listed, count, status, acknowledgedAt } = this;
    return listed.subarray(0, count).filter((id) => status[id] === Status.Known && acknowledgedAt[id] !== NEVER);
  }

  needsBody(id: number): boolean {
    return this.acknowledgedAt[id] < this.snapshot.bodyChangedAt[id];
  }

  /** The tick at which the character came into range. */
  enteredAt(id: number): number {
    return this.statusSince[id];
  }

  /** Notes that the client has the records and removals of the update for `tick`. */
  acknowledge(tick: number, sent: Uint32Array, removed: Uint32Array): void {
    const { status, statusSince, acknowledgedAt } = this;
    for (let i = 0; i < sent.length; i++) {
      const id = sent[i];
      if (tick >= statusSince[id]) acknowledgedAt[id] = Math.max(acknowledgedAt[id], tick);
    }
    for (const id of removed) if (status[id] === Status.Leaving && tick >= statusSince[id]) acknowledgedAt[id] = tick;
  }

  /** Tests every character's distance. At a few nanoseconds each, that is cheaper than sorting a grid. */
  private findStale(own: number, into: Backlog): void {
    const { ids, count, positions, exists, changedAt, tick } = this.snapshot;
    const { status, inRangeAt, acknowledgedAt, centre } = this;
    const centreX = centre[0];
    const centreY = centre[1];
    const centreZ = centre[2];
    const rangeSquared = this.range * this.range;
    into.staleCount = 0;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      const x = positions[3 * id] - centreX;
      const y = positions[3 * id + 1] - centreY;
      const z = positions[3 * id + 2] - centreZ;
      const squared = x * x + y * y + z * z;
      if (!(squared <= rangeSquared) || id === own || exists[id] === 0) continue;
      if (status[id] !== Status.Known) this.setStatus(id, Status.Known);
      inRangeAt[id] = tick;
      if (acknowledgedAt[id] >= changedAt[id]) continue;
      into.stale[into.staleCount] = id;
      into.distances[into.staleCount++] = Math.sqrt(squared);
    }
  }

  private findLeaving(into: Backlog): void {
    const { listed, status, acknowledgedAt } = this;
    let kept = 0;
    into.leavingCount = 0;
    for (let i = 0; i < this.count; i++) {
      const id = listed[i];
      if (status[id] === Status.Known && this.hasLeft(id)) this.setStatus(id, Status.Leaving);
      if (status[id] === Status.Leaving && acknowledgedAt[id] !== NEVER) status[id] = Status.Unknown;
      if (status[id] === Status.Leaving) into.leaving[into.leavingCount++] = id;
      if (status[id] !== Status.Unknown) listed[kept++] = id;
    }
    this.count = kept;
  }

  private hasLeft(id: number): boolean {
    const { positions, exists, tick } = this.snapshot;
    const { centre, inRangeAt } = this;
    if (inRangeAt[id] === tick) return false;
    if (exists[id] === 0 || tick - inRangeAt[id] > LINGER_TICKS) return true;
    const x = positions[3 * id] - centre[0];
    const y = positions[3 * id + 1] - centre[1];
    const z = positions[3 * id + 2] - centre[2];
    return Math.sqrt(x * x + y * y + z * z) > LEAVING_RANGE * this.range;
  }

  private setStatus(id: number, status: Status): void {
    if (this.status[id] === Status.Unknown) this.listed[this.count++] = id;
    this.status[id] = status;
    this.statusSince[id] = this.snapshot.tick;
    this.acknowledgedAt[id] = NEVER;
  }
}
