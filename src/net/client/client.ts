// A player's side. Its ticks have the authority's numbers, and run just far enough ahead for its inputs to be there in time.
import { type CharacterWorld, getTickFraction, observeTicks, updateCharacters } from 'bitecs-character';
import { between, callable, checkOptions, reject } from '../../options/checks';
import { checkFrameLength } from '../../options/time';
import type { Act } from '../wire/input';
import { addToReceipt, encodeInputs, MAX_INPUTS, NO_RECEIPT } from '../wire/input-packet';
import { decodeUpdate } from '../wire/update-packet';
import { WorldLink } from '../world-link';
import { Clock } from './clock';
import { LevelMap, type MapLevel } from './level-map';
import { Prediction } from './prediction';
import { Proxies, type RemoteCharacter } from './proxies';

export interface ClientOptions {
  /** What the game does with its own buttons. Give the authority the same function. */
  act?: Act | undefined;
  /**
   * Gives this world's entity for one of the authority's colliders or volumes.
   * By default they are matched by shape and pose.
   */
  mapLevel?: MapLevel | undefined;
  /**
   * Ticks by which inputs should come early.
   * Jitter or loss of up to that many ticks causes no correction. The default is 6.
   */
  buffer?: number | undefined;
  /** Ticks by which others are shown behind the latest update. The default is 10. */
  delay?: number | undefined;
}

const CHECKS = { act: callable, mapLevel: callable, buffer: between(0, 100), delay: between(0, 100) };

export class Client {
  private heldButtons = 0;
  private readonly link: WorldLink;

  private readonly clock: Clock;
  private readonly prediction: Prediction;
  private readonly proxies: Proxies;
  private readonly delay: number;
  private readonly stop: () => void;
  private receipt = NO_RECEIPT;
  /** The world's tick length, once a tick has run. */
  private tickSeconds = Infinity;

  /** @internal */
  constructor(
    private readonly world: CharacterWorld,
    { act, mapLevel, buffer = 6, delay = 10 }: ClientOptions,
  ) {
    const level = new LevelMap(world, mapLevel);
    this.delay = Math.ceil(delay);
    this.prediction = new Prediction(world, act, level);
    this.proxies = new Proxies(world, level, this.delay);
    this.clock = new Clock(Math.ceil(buffer), () => this.prediction.past.clear());
    this.link = new WorldLink(
      world,
      (eid) => this.forget(eid),
      () => this.forgetAll(),
    );
    this.stop = observeTicks(world, {
      before: () => this.prediction.beforeTick(this.nextTick, this.buttons, this.proxies.clock.tick),
      after: () => {
        this.prediction.afterTick(this.clock.nextTick++);
        this.proxies.advance();
      },
    });
  }

  /** Eight bits of the game's own, which go with each tick's input to `act`. */
  get buttons(): number {
    return this.heldButtons;
  }

  set buttons(bits: number) {
    if (bits > 0xff) reject('buttons', 'eight bits, up to 255', bits);
    this.heldButtons = bits;
  }

  /** The number of the tick that will run next. Move platforms by this number, as the authority does by its own. */
  get nextTick(): number {
    return this.clock.nextTick;
  }

  /**
   * The local character, which takes input as in any world. Null for the first two round trips, and after its removal.
   */
  get eid(): number | null {
    return this.prediction.eid;
  }

  /** How many times the authority has disagreed with the prediction. */
  get corrections(): number {
    return this.prediction.corrections;
  }

  /** What the authority says of another character: its id there, its real mode, and so on. */
  describe(eid: number): RemoteCharacter | undefined {
    return this.proxies.describe(eid);
  }

  /** `updateCharacters`, fast or slow as the connection needs. */
  update(frameSeconds: number, beforeTick?: () => void): void {
    const { world, clock, link } = this;
    link.checkLive();
    checkFrameLength('frameSeconds', frameSeconds);
    if (beforeTick) callable('beforeTick', beforeTick);
    const start = clock.nextTick + getTickFraction(world);
    const pace = clock.pace(frameSeconds / this.tickSeconds);
    updateCharacters(world, frameSeconds * pace, (_, seconds) => {
      this.tickSeconds = seconds;
      beforeTick?.();
    });
    if (!link.isLive) return;
    clock.endFrame(frameSeconds / this.tickSeconds, pace, clock.nextTick + getTickFraction(world) - start);
  }

  /** The packet with the inputs that the authority may still need. Send one after each frame that ran a tick. */
  encode(): Uint8Array {
    const { clock, receipt, delay } = this;
    const inputs = clock.isSet ? this.prediction.inputsAfter(receipt.latest).slice(-MAX_INPUTS) : [];
    return encodeInputs({ era: clock.era, delay, receipt, tick: clock.nextTick - 1, inputs });
  }

  /** Takes an update from the authority. Late and repeated updates are ignored. */
  receive(bytes: Uint8Array): void {
    this.link.checkLive();
    if (!(bytes instanceof Uint8Array)) reject('bytes', 'a Uint8Array', bytes);
    const update = decodeUpdate(bytes);
    if (update.tick <= this.receipt.latest) return;
    // These two can throw, so they come before anything changes.
    this.proxies.check(update);
    if (update.own === 0) this.prediction.removeCharacter();
    else if (this.clock.isSet) this.prediction.reconcile(update, this.proxies);

    if (update.seat !== this.receipt.seat) this.proxies.removeAll();
    this.proxies.receive(update);
    this.receipt = addToReceipt(this.receipt, update);
    if (update.own !== 0) this.clock.report(update.era, update.slack);
  }

  /** Removes the client's characters, and stops observing the world. */
  dispose(): void {
    this.stop();
    this.proxies.dispose();
    this.prediction.removeCharacter();
    this.link.dispose();
  }

  /** The game has removed a character. If the authority still has that character, the client adds it again. */
  private forget(eid: number): void {
    if (eid === this.prediction.eid) this.prediction.forgetCharacter();
    else this.proxies.forgetEntity(eid);
  }

  private forgetAll(): void {
    this.prediction.forgetCharacter();
    this.proxies.forgetEntities();
  }
}

/** Makes a world a player's view of an authority's. Set up the same level, profiles and modes in both, and no characters. */
export function createClient(world: CharacterWorld, options: ClientOptions = {}): Client {
  checkOptions('createClient', options, CHECKS);
  return new Client(world, options);
}
