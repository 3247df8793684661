// A player's side. Its ticks have the authority's numbers, and run just far enough ahead for its inputs to be there in time.
import { removeEntity } from 'bitecs';
import { type CharacterWorld, observeTicks, updateCharacters } from 'bitecs-character';
import type { Act } from './input';
import { checkNames } from './options';
import { decodeUpdate, encodeInputs, MOST_INPUTS } from './packets';
import { Prediction } from './prediction';
import { Proxies } from './proxies';
import type { Sample } from './record';

export interface ClientOptions {
  act?: Act | undefined;
  /** This world's entity for one of the authority's colliders or volumes. Without it, ids are taken to be the same. */
  mapLevel?: ((eid: number) => number | undefined) | undefined;
  /** Ticks by which inputs should come early. That many of jitter or loss in a row cause no correction. The default is 6. */
  buffer?: number | undefined;
  /** Ticks by which others are shown behind the latest update. The default is 10. */
  delay?: number | undefined;
}

/** The most by which it runs fast or slow to keep its distance from the authority, and how much for each tick of error. */
const MOST_DRIFT = 0.05;
const DRIFT_PER_TICK = 0.01;
/** The weight of each report in the running mean of that error. */
const SMOOTHING = 0.2;
/** Ticks. With a greater error it sets its clock anew. */
const LOST = 20;

export class Client {
  /** The number of the tick that will run next. Move platforms by it, as the authority does by its own. */
  nextTick = 1;
  /** Eight bits of the game's own, which go with each tick's input to `act`. */
  buttons = 0;

  private readonly prediction: Prediction;
  private readonly proxies: Proxies;
  private readonly buffer: number;
  private readonly stop: () => void;
  private era = 1;
  private inStep = false;
  private acknowledged = 0;
  private error = 0;

  /** @internal */
  constructor(
    private readonly world: CharacterWorld,
    { act, mapLevel = (eid) => eid, buffer = 6, delay = 10 }: ClientOptions,
  ) {
    this.buffer = buffer;
    this.prediction = new Prediction(world, act, mapLevel);
    this.proxies = new Proxies(world, delay);
    this.stop = observeTicks(world, {
      before: () => this.prediction.beforeTick(this.nextTick, this.buttons),
      after: () => {
        this.prediction.afterTick(this.nextTick++);
        this.proxies.advance();
      },
    });
  }

  /** The local character, which the game gives input as in any world. Null for the first two round trips. */
  get eid(): number | null {
    return this.prediction.eid;
  }

  /** How many times the authority has disagreed with the prediction. */
  get corrections(): number {
    return this.prediction.corrections;
  }

  /** What the authority says of another character: its own id for it, its real mode, and so on. */
  describe(eid: number): Sample | undefined {
    return this.proxies.describe(eid);
  }

  /** `updateCharacters`, a little fast or slow as the connection needs. */
  update(frameSeconds: number, beforeTick?: () => void): void {
    const drift = Math.min(Math.max(this.error * DRIFT_PER_TICK, -MOST_DRIFT), MOST_DRIFT);
    updateCharacters(this.world, frameSeconds * (1 - drift), beforeTick);
  }

  /** The packet with the inputs that the authority may still need. Send one after each frame that ran a tick. */
  encode(): Uint8Array {
    const { era, acknowledged } = this;
    const inputs = this.inStep
      ? [...this.prediction.past].filter(([tick]) => tick > acknowledged).map(([, { input }]) => input)
      : [];
    return encodeInputs({ era, acknowledged, tick: this.nextTick - 1, inputs: inputs.slice(-MOST_INPUTS) });
  }

  /** Takes an update from the authority. Those that come late or twice are ignored. */
  receive(bytes: Uint8Array): void {
    const update = decodeUpdate(bytes);
    if (update.tick <= this.acknowledged) return;
    this.proxies.receive(update);
    this.acknowledged = update.tick;
    if (update.era === this.era) this.keepTime(update.slack - this.buffer);
    if (this.inStep) this.prediction.reconcile(update);
  }

  /** Removes the characters that it made, and stops following the world. */
  dispose(): void {
    this.stop();
    this.proxies.removeAll();
    if (this.eid !== null) removeEntity(this.world, this.eid);
    this.prediction.eid = null;
  }

  private keepTime(error: number): void {
    this.error += (error - this.error) * SMOOTHING;
    if (this.inStep && Math.abs(this.error) < LOST) return;
    this.nextTick = Math.max(this.nextTick - error, 1);
    this.era = (this.era % 255) + 1;
    this.error = 0;
    this.inStep = true;
    this.prediction.past.clear();
  }
}

/** Makes a world a player's view of an authority's. Set up the same level, profiles and modes in both, and no characters. */
export function createClient(world: CharacterWorld, options: ClientOptions = {}): Client {
  checkNames('createClient', options, { act: 'function', mapLevel: 'function', buffer: 'number', delay: 'number' });
  return new Client(world, { ...options, buffer: options.buffer && Math.ceil(options.buffer) });
}
