// Every character as the clients are to see it. All seats share one snapshot, taken at most once a tick.
import { query } from 'bitecs';
import type { CharacterWorld } from 'bitecs-character';
import { type Body, Change, RecordTable, type Tracked } from '../wire/record';
import { definingComponents } from '../world-link';
import { Rests } from './rests';
import { Riders } from './riders';

/** Ticks for which the past is kept. That is as long a round trip as a client can predict through. */
export const HISTORY_TICKS = 256;
/** Metres. A shorter leap within a tick is drawn as a move, since a game may move a character by writing its position. */
const MIN_TELEPORT = 2;
/** Seconds. A leap that the character's own velocity covers in this time is no teleport either. */
const LONGEST_TICK = 0.1;

enum Teleport {
  None,
  /** No snapshot has had the teleport yet. */
  Unsent,
  /** The last snapshot came straight after the teleport, before a tick had found the new floor. */
  AwaitsFloor,
}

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
  private readonly teleport: Uint8Array;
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
    this.teleport = new Uint8Array(capacity);
    this.changedAt = new Int32Array(capacity);
    this.bodyChangedAt = new Int32Array(capacity);
    this.bornAt = new Int32Array(capacity);
    const { base, grip } = this.riders;
    this.tracked = { base, grip, generation: new Uint8Array(capacity), teleports: new Uint8Array(capacity) };
  }

  /** Runs after each tick. Over the several ticks between two snapshots, a short teleport would pass for a dash. */
  findTeleports(): void {
    const { ids, count, teleport } = this;
    for (let i = 0; i < count; i++) if (this.follow(ids[i])) teleport[ids[i]] = Teleport.Unsent;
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
    const { tracked, riders } = this;
    const teleport = this.teleport[eid];
    const isJustTeleported = this.follow(eid);
    this.teleport[eid] = Teleport.None;
    if (this.exists[eid] === 0) {
      this.exists[eid] = 1;
      this.bornAt[eid] = this.tick;
      tracked.generation[eid]++;
      riders.add(eid);
      return;
    }
    if (isJustTeleported || teleport === Teleport.Unsent) tracked.teleports[eid]++;
    if (isJustTeleported) {
      this.teleport[eid] = Teleport.AwaitsFloor;
      riders.release(eid);
    } else if (teleport !== Teleport.None) {
      riders.add(eid);
    } else {
      riders.update(eid, elapsed);
    }
  }

  /** Brings a character's entry in `positions` up to date. True if the character was teleported from there. */
  private follow(eid: number): boolean {
    const { positions } = this;
    const { Position, Contacts } = this.world.characters;
    const at = 3 * eid;
    const x = Position.x[eid] - positions[at];
    const y = Position.y[eid] - positions[at + 1];
    const z = Position.z[eid] - positions[at + 2];
    positions[at] = Position.x[eid];
    positions[at + 1] = Position.y[eid];
    positions[at + 2] = Position.z[eid];
    const squared = x * x + y * y + z * z;
    if (squared <= MIN_TELEPORT * MIN_TELEPORT) return false;
    const speed = Math.hypot(Contacts.velocityX[eid], Contacts.velocityY[eid], Contacts.velocityZ[eid]);
    return Math.sqrt(squared) > speed * LONGEST_TICK;
  }
}
