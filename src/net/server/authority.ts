// The side that simulates everyone. It runs exactly one input for each client in each of its own ticks,
// so nothing that a client sends can buy it speed or time.
import { entityExists, hasComponent } from 'bitecs';
import { type CharacterWorld, observeTicks } from 'bitecs-character';
import { between, callable, checkOptions, describe } from '../../options/checks';
import type { Act } from '../wire/input';
import { WorldLink } from '../world-link';
import { Backlog } from './interest';
import { Seat, type SeatOptions } from './seat';
import { Snapshot } from './snapshot';

export interface AuthorityOptions {
  /** What the game does with a client's own buttons. Give each client the same function. */
  act?: Act | undefined;
}

/** Bytes. A smaller update would have no room beside the header and the client's own character. */
const MIN_BYTES_PER_UPDATE = 400;
/** Ticks. A seat keeps its updates for twice as long, since a view depends on earlier ones. */
const MAX_REWIND = 128;
const SEAT_CHECKS = {
  maxRewind: between(0, MAX_REWIND),
  range: between(0, Infinity),
  bytesPerUpdate: between(MIN_BYTES_PER_UPDATE, Infinity),
};
/** Serial numbers are sent as a u16, in which 0 is no seat. */
const SERIALS = 0xffff;

export class Authority {
  /** The number of the tick that will run next. Move platforms by this number, as each client does by its own. */
  nextTick = 1;
  /** @internal The seats, by the entity id of their characters. */
  readonly seats = new Map<number, Seat>();
  /** @internal */
  readonly snapshot: Snapshot;
  /** @internal */
  readonly backlog: Backlog;
  /** @internal */
  readonly link: WorldLink;
  private lastSerial = 0;
  private disposed = false;
  private readonly stopObserving: () => void;

  /** @internal */
  constructor(
    /** @internal */ readonly world: CharacterWorld,
    { act }: AuthorityOptions,
  ) {
    this.stopObserving = observeTicks(world, { before: () => this.playSeats(act), after: () => this.endTick() });
    this.snapshot = new Snapshot(world);
    this.backlog = new Backlog(this.snapshot.capacity);
    this.link = new WorldLink(
      world,
      (eid) => this.forget(eid),
      () => this.forgetAll(),
    );
  }

  /** Hands a character to a client. */
  seat(eid: number, options: SeatOptions = {}): Seat {
    const { world } = this;
    this.link.checkLive();
    if (this.disposed) throw new Error('This authority has been disposed of.');
    checkOptions('seat', options, SEAT_CHECKS);
    if (!entityExists(world, eid) || !hasComponent(world, eid, world.characters.MovementMode))
      throw new RangeError(`Entity ${describe(eid)} is no character. Use addCharacter first.`);
    if (this.seats.has(eid)) throw new RangeError(`Character ${eid} has a client already.`);
    this.lastSerial = (this.lastSerial % SERIALS) + 1;
    const seat = new Seat(this, eid, this.lastSerial, options);
    this.seats.set(eid, seat);
    return seat;
  }

  /** Stops observing the world. The characters stay. */
  dispose(): void {
    this.disposed = true;
    this.stopObserving();
    this.link.dispose();
  }

  /** Gives every seat its input, even if `act` throws for some. The first error is then thrown. */
  private playSeats(act: Act | undefined): void {
    let errors: unknown[] | undefined;
    for (const seat of this.seats.values()) {
      try {
        seat.play(this.nextTick, act);
      } catch (error) {
        errors ??= [error];
      }
    }
    if (errors) throw errors[0];
  }

  private endTick(): void {
    this.nextTick++;
    this.snapshot.findTeleports();
  }

  /** A removed character's client must not steer the id's next owner, and other clients must not confuse the two. */
  private forget(eid: number): void {
    this.seats.delete(eid);
    this.snapshot.exists[eid] = 0;
  }

  private forgetAll(): void {
    this.seats.clear();
    this.snapshot.exists.fill(0);
  }
}

/** Makes a world the authority over its clients' characters. The game goes on stepping the world, at the fixed tick. */
export function createAuthority(world: CharacterWorld, options: AuthorityOptions = {}): Authority {
  checkOptions('createAuthority', options, { act: callable });
  return new Authority(world, options);
}
