// The side that simulates everyone. It runs exactly one input for each client in each of its own ticks,
// so nothing that a client sends can buy it speed or time.
import { entityExists, hasComponent } from 'bitecs';
import { type CharacterWorld, observeTicks } from 'bitecs-character';
import { PrivateQuery, type Unsubscribe } from '../../ecs/internals';
import { WorldWatcher } from '../../ecs/world-watcher';
import { between, callable, checkOptions } from '../../options/checks';
import type { Act } from '../wire/input';
import { Backlog } from './interest';
import { Seat, type SeatOptions } from './seat';
import { definingComponents, Snapshot } from './snapshot';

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
  /** @internal By the entity id of each one's character. */
  readonly seats = new Map<number, Seat>();
  /** @internal */
  readonly snapshot: Snapshot;
  /** @internal */
  readonly backlog: Backlog;
  private lastSerial = 0;
  private readonly unobserve: (() => void)[];

  /** @internal */
  constructor(
    /** @internal */ readonly world: CharacterWorld,
    { act }: AuthorityOptions,
  ) {
    const before = (): void => {
      for (const seat of this.seats.values()) seat.play(this.nextTick, act);
    };
    const stopTicks = observeTicks(world, { before, after: () => void this.nextTick++ });
    this.snapshot = new Snapshot(world);
    this.backlog = new Backlog(this.snapshot.capacity);
    const watcher = new WorldWatcher(world, () => this.watchRemovals());
    watcher.ensure();
    this.unobserve = [stopTicks, () => watcher.stop()];
  }

  /** Hands a character to a client. */
  seat(eid: number, options: SeatOptions = {}): Seat {
    const { world } = this;
    checkOptions('seat', options, SEAT_CHECKS);
    if (!entityExists(world, eid) || !hasComponent(world, eid, world.characters.MovementMode))
      throw new RangeError(`Entity ${eid} is no character. Use addCharacter first.`);
    if (this.seats.has(eid)) throw new RangeError(`Character ${eid} has a client already.`);
    this.lastSerial = (this.lastSerial % SERIALS) + 1;
    const seat = new Seat(this, eid, this.lastSerial, options);
    this.seats.set(eid, seat);
    return seat;
  }

  /** Stops observing the world. The characters stay. */
  dispose(): void {
    for (const stop of this.unobserve) stop();
  }

  /**
   * Forgets a removed character at once.
   * Its client must not steer the id's next owner, and others must not confuse the two.
   */
  private watchRemovals(): Unsubscribe[] {
    const { exists } = this.snapshot;
    this.seats.clear();
    exists.fill(0);
    const onRemove = (eid: number): void => {
      this.seats.delete(eid);
      exists[eid] = 0;
    };
    // An authority that was never disposed of can outlive `disposeCharacters`.
    if (!this.world.characters) return [];
    const characters = new PrivateQuery(this.world, definingComponents(this.world), { onRemove });
    return [() => characters.dispose()];
  }
}

/** Makes a world the authority over its clients' characters. The game goes on stepping the world, at the fixed tick. */
export function createAuthority(world: CharacterWorld, options: AuthorityOptions = {}): Authority {
  checkOptions('createAuthority', options, { act: callable });
  return new Authority(world, options);
}
