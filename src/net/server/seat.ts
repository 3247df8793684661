// One client's place at the authority.
import { type CharacterWorld, describeShape, getBase, getOverlaps, saveState, withPoses } from 'bitecs-character';
import { type Act, applyInput } from '../wire/input';
import { decodeInputs, isInReceipt, type Receipt } from '../wire/input-packet';
import { bytesOfHead, encodeUpdate, type ShapeRef, type UpdateHead } from '../wire/update-packet';
import type { WorldLink } from '../world-link';
import { InputQueue } from './input-queue';
import { type Backlog, Interest } from './interest';
import { posesInView } from './rewind';
import { Scheduler } from './scheduler';
import { HISTORY_TICKS, type Snapshot } from './snapshot';

export interface SeatOptions {
  /** Metres from the client's character, beyond which the client is told of nobody. The default is no limit. */
  range?: number | undefined;
  /** The greatest length of an update. The default is 1,200, which fits a datagram on any path. */
  bytesPerUpdate?: number | undefined;
  /** Ticks. `rewind` goes back no further, whatever the client claims. The default is 60. */
  maxRewind?: number | undefined;
}

/** Packets read from one client between two ticks. A burst after a stall fits, and a flood does not. */
const PACKETS_PER_TICK = 16;

/** What the seats of one authority share. */
interface Shared {
  readonly world: CharacterWorld;
  readonly link: WorldLink;
  readonly nextTick: number;
  readonly seats: Map<number, Seat>;
  readonly snapshot: Snapshot;
  readonly backlog: Backlog;
}

interface SentUpdate {
  readonly tick: number;
  readonly bytes: Uint8Array;
  readonly sent: Uint32Array;
  readonly removed: Uint32Array;
  acknowledged: boolean;
}

export class Seat {
  private readonly inputs = new InputQueue();
  private readonly interest: Interest;
  private readonly scheduler: Scheduler;
  private readonly bytesPerUpdate: number;
  private readonly maxRewind: number;
  /** The client's `delay` option. */
  private delay = 0;
  /** The updates that were sent, oldest first. They say which poses the client shows at each view tick. */
  private readonly history: SentUpdate[] = [];
  private packets = 0;
  private packetsAt = 0;

  /** @internal */
  constructor(
    private readonly authority: Shared,
    readonly eid: number,
    private readonly serial: number,
    { range = Infinity, bytesPerUpdate = 1200, maxRewind = 60 }: SeatOptions,
  ) {
    this.bytesPerUpdate = bytesPerUpdate;
    this.maxRewind = maxRewind;
    this.interest = new Interest(authority.snapshot, range);
    this.scheduler = new Scheduler(authority.snapshot, this.interest);
    this.followCharacter();
  }

  /**
   * The past tick, with a fraction,
   * at which the client was showing nearby characters when it gave the last tick's input.
   */
  get viewTick(): number {
    return this.inputs.viewTick;
  }

  /** Calls `run` with the other characters where the client saw them as it gave the last input, and returns its result. */
  rewind<T>(run: () => T): T {
    const { world, link, snapshot, nextTick } = this.authority;
    link.checkLive();
    const limit = nextTick - this.maxRewind;
    const view = { tick: Math.max(this.viewTick, limit), limit, delay: this.delay };
    const poses =
      this.maxRewind === 0 ? [] : posesInView(world, snapshot, this.history, this.interest.listShown(), view);
    return withPoses(world, poses, run);
  }

  /** Takes whatever the client sent, and never throws. False if the packet was malformed or one too many. */
  receive(bytes: unknown): boolean {
    const { nextTick } = this.authority;
    this.packets = this.packetsAt === nextTick ? this.packets + 1 : 1;
    this.packetsAt = nextTick;
    const packet = this.packets <= PACKETS_PER_TICK ? decodeInputs(bytes) : null;
    if (!packet) return false;
    this.delay = packet.delay;
    if (packet.receipt.seat === this.serial) this.acknowledge(packet.receipt);
    if (this.isTaken) this.inputs.add(packet, nextTick);
    return true;
  }

  /** The packet that brings the client up to the last tick. Send one every few ticks, reliably or not. */
  encode(): Uint8Array {
    this.authority.link.checkLive();
    const { history } = this;
    const tick = this.authority.nextTick - 1;
    // A client acknowledges an update by its tick, so there is only one for each.
    if (history.at(-1)?.tick !== tick) history.push(this.createUpdate(tick));
    while (history[0].tick < tick - HISTORY_TICKS) history.shift();
    return history[history.length - 1].bytes.slice();
  }

  /** Gives up the seat. The character stays, without input, until the game removes it. */
  leave(): void {
    if (!this.isTaken) return;
    this.authority.seats.delete(this.eid);
    if (this.authority.link.isLive) applyInput(this.authority.world, this.eid, this.inputs.idle(), 0);
  }

  /** @internal */
  play(tick: number, act: Act | undefined): void {
    applyInput(this.authority.world, this.eid, this.inputs.take(tick), tick, act);
  }

  /** False once the seat has been left, or its character removed. */
  private get isTaken(): boolean {
    return this.authority.seats.get(this.eid) === this;
  }

  private acknowledge(receipt: Receipt): void {
    for (const update of this.history) {
      if (update.acknowledged || !isInReceipt(receipt, update.tick)) continue;
      update.acknowledged = true;
      this.interest.acknowledge(update.tick, update.sent, update.removed);
    }
  }

  private createUpdate(tick: number): SentUpdate {
    const { snapshot, backlog } = this.authority;
    const { scheduler } = this;
    snapshot.take(tick);
    if (this.isTaken) this.followCharacter();
    const head = this.createHead(tick);
    this.interest.findBacklog(head.own, backlog);
    scheduler.select(backlog, this.bytesPerUpdate - bytesOfHead(head));
    const { sent, removed } = scheduler;
    return { tick, bytes: encodeUpdate(head, scheduler), sent, removed, acknowledged: false };
  }

  private followCharacter(): void {
    const { x, y, z } = this.authority.world.characters.Position;
    this.interest.centre.set([x[this.eid], y[this.eid], z[this.eid]]);
  }

  private createHead(tick: number): UpdateHead {
    const { eid, serial: seat, isTaken } = this;
    const { era, slack } = this.inputs;
    if (!isTaken) return { seat, tick, era, slack, own: 0, state: new Uint8Array(0), shapes: [] };
    return {
      seat,
      tick,
      era,
      slack,
      own: eid,
      state: saveState(this.authority.world, [eid]),
      shapes: this.findShapes(),
    };
  }

  /** The floor, the base, the wall and the volumes that the character's state names. */
  private findShapes(): ShapeRef[] {
    const { world } = this.authority;
    const { FloorState, Contacts } = world.characters;
    const { eid } = this;
    const named = [FloorState.collider[eid], getBase(world, eid), Contacts.wall[eid], ...getOverlaps(world, eid)];
    return [...new Set(named)].flatMap((id) => {
      const shape = describeShape(world, id);
      return shape ? [{ id, fingerprint: shape.fingerprint }] : [];
    });
  }
}
