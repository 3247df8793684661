// Chooses what one client's update says of the other characters, when not everything fits.
// A character's priority is the time for which it has not been sent over its distance, so nobody waits for ever.
import type { PacketWriter } from '../wire/bytes';
import { MIN_RECORD_BYTES, toSteps } from '../wire/record';
import { BASE_BYTES, type Base, REMOVAL_BYTES, type Selection } from '../wire/update-packet';
import type { Backlog, Interest } from './interest';
import type { Snapshot } from './snapshot';

/** Metres. Distances are held between these, so that the nearest are sent at most 32 times as often as the furthest. */
const NEAR = 2;
const FAR = 64;
/** The share of an update that removals may take while records wait. */
const REMOVAL_SHARE = 0.25;
/** A lag covers this many waits between a character's records, so that one record may be lost. */
const WAITS_COVERED = 2;
/** Ticks of lag gained or lost in a tick, which is how much slower or faster than life a proxy may move. */
const MAX_LAG_RATE = 0.2;
/** Ticks. A proxy that waits longer for its records pauses, which is better than showing it from longer ago. */
const MAX_LAG = 120;
/** Ticks between updates, until there have been two. */
const USUAL_INTERVAL = 3;
/** A sort key is a whole priority times this, plus a place in the backlog. `maxEntities` is below it. */
const PLACES = 2 ** 21;
const PRIORITY_STEPS = 64;
const MAX_PRIORITY = 2 ** 31;

const weightAt = (distance: number): number => FAR / Math.min(Math.max(distance, NEAR), FAR);

const placeOf = (key: number): number => key - Math.floor(key / PLACES) * PLACES;

export class Scheduler implements Selection {
  readonly origin = new Int32Array(3);
  removed = new Uint32Array(0);
  bases: Base[] = [];
  sent = new Uint32Array(0);
  bytes = 0;

  /** By entity id: the tick of the last record that was sent, and that record's lag. */
  private readonly sentAt: Int32Array;
  private readonly lag: Float32Array;
  private lastTick = -Infinity;
  private lastGap = USUAL_INTERVAL;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly interest: Interest,
  ) {
    this.sentAt = new Int32Array(snapshot.capacity);
    this.lag = new Float32Array(snapshot.capacity);
  }

  /** Makes the selection for the snapshot's tick, within `room` bytes. */
  select(backlog: Backlog, room: number): void {
    for (let axis = 0; axis < 3; axis++) this.origin[axis] = toSteps(this.interest.centre[axis]);
    this.bases = [];
    this.chooseRemovals(backlog, room);
    const totalWeight = this.rank(backlog);
    const count = this.chooseRecords(backlog, room);
    // Each character gets records in proportion to its weight, so one of weight 1 waits for this many updates.
    const baseWait = count < backlog.staleCount ? totalWeight / count : 0;
    this.markSent(backlog, count, baseWait, this.measureInterval());
  }

  writeRecord(out: PacketWriter, id: number): void {
    this.snapshot.records.write(out, id, this.origin, this.interest.needsBody(id), this.lag[id]);
  }

  /** Ticks between updates: the shorter of the last two gaps, so that one pause in sending does not count. */
  private measureInterval(): number {
    const gap = this.snapshot.tick - this.lastTick;
    const interval = Math.min(gap, this.lastGap);
    this.lastTick = this.snapshot.tick;
    this.lastGap = gap;
    return interval;
  }

  private chooseRemovals({ leaving, leavingCount, staleCount }: Backlog, room: number): void {
    const allowed = Math.max(room * REMOVAL_SHARE, room - staleCount * MIN_RECORD_BYTES, 0);
    this.removed = leaving.slice(0, Math.min(leavingCount, Math.floor(allowed / REMOVAL_BYTES)));
    this.bytes = this.removed.length * REMOVAL_BYTES;
  }

  /** Sorts the stale characters into `keys`, with the most urgent first, and returns the sum of their weights. */
  private rank({ stale, distances, keys, staleCount }: Backlog): number {
    const { tick } = this.snapshot;
    let totalWeight = 0;
    for (let place = 0; place < staleCount; place++) {
      const id = stale[place];
      const weight = weightAt(distances[place]);
      const waited = tick + 1 - Math.max(this.sentAt[id], this.interest.enteredAt(id));
      keys[place] = Math.min(Math.floor(waited * weight * PRIORITY_STEPS), MAX_PRIORITY) * PLACES + place;
      totalWeight += weight;
    }
    keys.subarray(0, staleCount).sort().reverse();
    return totalWeight;
  }

  /** Returns how many of the most urgent fit. Nobody may jump the queue, or a large record could starve. */
  private chooseRecords({ stale, keys, staleCount }: Backlog, room: number): number {
    const { records, riders } = this.snapshot;
    for (let count = 0; count < staleCount; count++) {
      const id = stale[placeOf(keys[count])];
      const base = riders.baseOf(id);
      const newBase = base !== null && !this.bases.includes(base);
      const bytes = records.bytesOf(id, this.origin, this.interest.needsBody(id)) + (newBase ? BASE_BYTES : 0);
      if (this.bytes + bytes > room) return count;
      this.bytes += bytes;
      if (newBase) this.bases.push(base);
    }
    return staleCount;
  }

  /** Lists the chosen, and gives each the lag that its expected wait for the next record calls for. */
  private markSent({ stale, distances, keys }: Backlog, count: number, baseWait: number, interval: number): void {
    const { sentAt, lag } = this;
    const { tick } = this.snapshot;
    this.sent = new Uint32Array(count);
    for (let i = 0; i < count; i++) {
      const place = placeOf(keys[i]);
      const id = stale[place];
      const skipped = Math.max(baseWait / weightAt(distances[place]) - 1, 0);
      const wanted = Math.min(WAITS_COVERED * skipped * interval, MAX_LAG);
      const limit = sentAt[id] < this.interest.enteredAt(id) ? Infinity : MAX_LAG_RATE * (tick - sentAt[id]);
      lag[id] += Math.min(Math.max(wanted - lag[id], -limit), limit);
      sentAt[id] = tick;
      this.sent[i] = id;
    }
  }
}
