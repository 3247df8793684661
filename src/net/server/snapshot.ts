// Every character as the clients are to see it. All seats share one snapshot, taken at most once a tick.
import { query } from 'bitecs';
import type { CharacterWorld } from 'bitecs-character';
import { type Body, Change, RecordTable, type Tracked } from '../wire/record';
import { definingComponents } from '../world-link';
import { Rests } from './rests';
import { Riders } from './riders';

/** Ticks for which the past is kept. That is as long a round trip as a client can predict through. */
export const HISTORY_TICKS = 256;
/** Metres a tick. A character that covers more between two snapshots was teleported. */
const TELEPORT_SPEED = 2;

export class Snapshot {
  tick = -1;
  /** One more than the highest entity id. */
  readonly capacity: number;
  /** The first `count` are the characters. */
  readonly ids: Uint32Array;
  count = 0;
  readonly records: RecordTable;
  readonly riders: Riders;
  readonly rests: Rests;

  // By entity id.
  /** Three coordinates for each. */
  readonly positions: Float64Array;
  readonly exists: Uint8Array;
  /** The ticks at which the record, and the body within it, last changed. */
  readonly changedAt: Int32Array;
  readonly bodyChangedAt: Int32Array;
  private readonly tracked: Tracked;
  /** The tick of the first snapshot that had the id's present owner. */
  private readonly bornAt: Int32Array;
  /** The bodies of the last `HISTORY_TICKS`, oldest first, each with the tick at which it began. */
  private readonly bodies: { readonly since: number; readonly body: Body }[][] = [];

  constructor(private readonly world: CharacterWorld) {
    const capacity = world.characters.Position.x.length;
    this.capacity = capacity;
    this.ids = new Uint32Array(capacity);
    this.records = new RecordTable(capacity);
    this.riders = new Riders(world, capacity);
    this.rests = new Rests(capacity, this.records, this.riders, HISTORY_TICKS);
    this.positions = new Float64Array(3 * capacity);
    this.exists = new Uint8Array(capacity);
    this.changedAt = new Int32Array(capacity);
    this.bodyChangedAt = new Int32Array(capacity);
    this.bornAt = new Int32Array(capacity);
    const { base, grip } = this.riders;
    this.tracked = { base, grip, generation: new Uint8Array(capacity), teleports: new Uint8Array(capacity) };
  }

  take(tick: number): void {
    if (tick === this.tick) return;
    const { characters: c } = this.world;
    const found = query(this.world, definingComponents(this.world));
    const elapsed = tick - this.tick;
    this.tick = tick;
    this.count = found.length;
    this.riders.beginSnapshot();
    for (let i = 0; i < found.length; i++) {
      const eid = found[i];
      this.ids[i] = eid;
      this.track(eid, elapsed);
      const change = this.records.update(c, this.tracked, eid);
      if (change !== Change.None) this.changedAt[eid] = tick;
      if (change === Change.Body) this.noteNewBody(eid);
      this.rests.update(eid, tick, this.changedAt[eid]);
    }
  }

  /** Whether the character that had an id in the snapshot of a past tick still has it. */
  isSameCharacter(eid: number, tick: number): boolean {
    return this.exists[eid] !== 0 && this.bornAt[eid] <= tick;
  }

  /** A character's body at one of the last `HISTORY_TICKS`. */
  bodyAt(eid: number, tick: number): Body {
    return this.bodies[eid].reduce((found, next) => (next.since <= tick ? next : found)).body;
  }

  private noteNewBody(eid: number): void {
    this.bodyChangedAt[eid] = this.tick;
    this.bodies[eid] ??= [];
    const bodies = this.bodies[eid];
    bodies.push({ since: this.tick, body: this.records.bodyOf(eid) });
    while (bodies.length > 1 && bodies[1].since <= this.tick - HISTORY_TICKS) bodies.shift();
  }

  private track(eid: number, elapsed: number): void {
    const { positions, tracked } = this;
    const { x, y, z } = this.world.characters.Position;
    const at = 3 * eid;
    if (this.exists[eid] === 0) {
      this.exists[eid] = 1;
      this.bornAt[eid] = this.tick;
      tracked.generation[eid]++;
      this.riders.add(eid);
    } else {
      const moved = Math.max(
        Math.abs(x[eid] - positions[at]),
        Math.abs(y[eid] - positions[at + 1]),
        Math.abs(z[eid] - positions[at + 2]),
      );
      if (moved > TELEPORT_SPEED * elapsed) tracked.teleports[eid]++;
      this.riders.update(eid, elapsed);
    }
    positions[at] = x[eid];
    positions[at + 1] = y[eid];
    positions[at + 2] = z[eid];
  }
}
