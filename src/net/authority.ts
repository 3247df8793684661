// The side that simulates everyone. It runs exactly one input for each client in each of its own ticks,
// so nothing that a client sends can buy it speed or time.
import { entityExists, hasComponent } from 'bitecs';
import { type CharacterWorld, observeTicks, saveState } from 'bitecs-character';
import { PrivateQuery, type Unsubscribe } from '../ecs/internals';
import { WorldWatcher } from '../ecs/world-watcher';
import { type Act, applyInput, guessInput, INPUT_BYTES } from './input';
import { Ledger } from './ledger';
import { checkNames } from './options';
import { decodeInputs, encodeUpdate } from './packets';

export interface AuthorityOptions {
  act?: Act | undefined;
}

/** Ticks. Inputs for further ahead are dropped, which bounds what a client can make the authority keep. */
const HORIZON = 128;
/** Packets read from one client between two ticks. A burst after a stall fits, and a flood does not. */
const PACKETS_PER_TICK = 16;
/** Ticks for which a silent client's character carries on as it was, before it stops. */
const PATIENCE = 15;

/** One client's place at the authority. */
export class Seat {
  private readonly inputs = new Map<number, Uint8Array>();
  private last: Uint8Array = new Uint8Array(INPUT_BYTES);
  private missed = 0;
  private packets = 0;
  private acknowledged = 0;
  private era = 0;
  private slack = 0;
  private newest = 0;

  /** @internal */
  constructor(
    private readonly authority: Authority,
    readonly eid: number,
  ) {}

  /** Takes whatever the client sent. It never throws, and says whether the packet was read. */
  receive(bytes: unknown): boolean {
    const packet = ++this.packets <= PACKETS_PER_TICK ? decodeInputs(bytes) : null;
    if (!packet) return false;
    const { nextTick } = this.authority;
    if (packet.acknowledged < nextTick) this.acknowledged = Math.max(this.acknowledged, packet.acknowledged);
    if (packet.era !== this.era || packet.tick > this.newest) {
      this.era = packet.era;
      this.newest = packet.tick;
      this.slack = packet.tick - nextTick;
    }
    for (const [i, input] of packet.inputs.entries()) {
      const tick = packet.tick - packet.inputs.length + 1 + i;
      if (tick >= nextTick && tick < nextTick + HORIZON && !this.inputs.has(tick)) this.inputs.set(tick, input);
    }
    return true;
  }

  /** The packet that brings the client up to the last tick. Send one every few ticks, reliably or not. */
  encode(): Uint8Array {
    const { world, ledger, nextTick } = this.authority;
    const { eid, era, slack } = this;
    ledger.update(nextTick - 1);
    return encodeUpdate({
      tick: nextTick - 1,
      era,
      slack,
      own: eid,
      state: saveState(world, [eid]),
      ...ledger.since(this.acknowledged || -1, eid),
    });
  }

  /** Gives up the seat. The character stays, without input, until the game removes it. */
  leave(): void {
    const { world, seats } = this.authority;
    if (seats.delete(this) && isCharacter(world, this.eid)) applyInput(world, this.eid, guessInput(this.last, true), 0);
  }

  /** @internal */
  play(tick: number, act: Act | undefined): void {
    const sent = this.inputs.get(tick);
    this.inputs.delete(tick);
    this.packets = 0;
    this.missed = sent ? 0 : this.missed + 1;
    this.last = sent ?? guessInput(this.last, this.missed > PATIENCE);
    applyInput(this.authority.world, this.eid, this.last, tick, act);
  }
}

function isCharacter(world: CharacterWorld, eid: number): boolean {
  return entityExists(world, eid) && hasComponent(world, eid, world.characters.MovementMode);
}

export class Authority {
  /** The number of the tick that will run next. Move platforms by it, as each client does by its own. */
  nextTick = 1;
  /** @internal */
  readonly seats = new Set<Seat>();
  /** @internal */
  readonly ledger: Ledger;
  private readonly unobserve: (() => void)[];

  /** @internal */
  constructor(
    /** @internal */ readonly world: CharacterWorld,
    { act }: AuthorityOptions,
  ) {
    this.ledger = new Ledger(world);
    const before = (): void => {
      for (const seat of this.seats) seat.play(this.nextTick, act);
    };
    const watcher = new WorldWatcher(world, () => this.watchSeats());
    watcher.ensure();
    this.unobserve = [observeTicks(world, { before, after: () => void this.nextTick++ }), () => watcher.stop()];
  }

  /** A seat ends with its character, or its client would steer whoever gets the id next. */
  private watchSeats(): Unsubscribe[] {
    this.seats.clear();
    const onRemove = (eid: number): void => {
      for (const seat of this.seats) if (seat.eid === eid) this.seats.delete(seat);
    };
    // An authority that was never disposed of can outlive `disposeCharacters`.
    if (!this.world.characters) return [];
    const characters = new PrivateQuery(this.world, [this.world.characters.MovementMode], { onRemove });
    return [() => characters.dispose()];
  }

  /** Hands a character to a client. */
  seat(eid: number): Seat {
    if (!isCharacter(this.world, eid)) throw new RangeError(`Entity ${eid} is no character. Use addCharacter first.`);
    if ([...this.seats].some((seat) => seat.eid === eid))
      throw new RangeError(`Character ${eid} has a client already.`);
    const seat = new Seat(this, eid);
    this.seats.add(seat);
    return seat;
  }

  dispose(): void {
    for (const stop of this.unobserve) stop();
  }
}

/** Makes a world the one that decides. The game goes on stepping it, at the fixed tick. */
export function createAuthority(world: CharacterWorld, options: AuthorityOptions = {}): Authority {
  checkNames('createAuthority', options, { act: 'function' });
  return new Authority(world, options);
}
