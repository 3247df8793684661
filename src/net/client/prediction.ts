// Runs the local character ahead of the authority, and goes back over its recent ticks when the two disagree.
import { addEntity, removeEntity } from 'bitecs';
import {
  addCharacter,
  type CharacterWorld,
  captureSurroundings,
  loadState,
  replayTicks,
  type Surroundings,
  saveState,
} from 'bitecs-character';
import { type Act, applyInput, captureInput, INPUT_BYTES } from '../wire/input';
import type { Update } from '../wire/update-packet';
import type { LevelMap } from './level-map';
import type { Proxies } from './proxies';

/** Ticks that are remembered. An update older than these cannot be replayed from. */
const HISTORY = 256;
const HELD = ['x', 'y', 'z', 'yaw', 'pitch', 'roll', 'jumpHeld', 'crouch'] as const;

interface Past {
  readonly input: Uint8Array;
  readonly surroundings: Surroundings;
  /** The character's state at the end of the tick. Null before there was a character. */
  state: Uint8Array | null;
}

const same = (a: Uint8Array, b: Uint8Array | null): boolean =>
  a.length === b?.length && a.every((byte, i) => byte === b[i]);

export class Prediction {
  /** Null until the first update that can be replayed from. */
  eid: number | null = null;
  corrections = 0;
  readonly past = new Map<number, Past>();

  private input: Uint8Array = new Uint8Array(INPUT_BYTES);
  /** The game's own values, which the encoded ones stand in for during a tick. */
  private held: number[] = [];
  private encodedYaw = 0;

  constructor(
    private readonly world: CharacterWorld,
    private readonly act: Act | undefined,
    private readonly level: LevelMap,
  ) {}

  beforeTick(tick: number, buttons: number, viewTick: number): void {
    const { world, eid } = this;
    if (eid === null) return;
    const { Input } = world.characters;
    this.input = captureInput(world, eid, buttons, tick - viewTick);
    this.held = HELD.map((field) => Input[field][eid]);
    try {
      applyInput(world, eid, this.input, tick, this.act);
    } finally {
      // The tick runs even if `act` throws.
      this.encodedYaw = Input.yaw[eid];
    }
  }

  afterTick(tick: number): void {
    const { world, eid, input } = this;
    this.past.set(tick, {
      input,
      surroundings: captureSurroundings(world, eid),
      state: eid === null ? null : saveState(world, [eid]),
    });
    this.past.delete(tick - HISTORY);
    if (eid === null) return;
    const { Input } = world.characters;
    // A base that turns has added to the yaw.
    const turned = Input.yaw[eid] - this.encodedYaw;
    for (const [i, field] of HELD.entries()) Input[field][eid] = this.held[i];
    Input.yaw[eid] += turned;
  }

  inputsAfter(acknowledged: number): Uint8Array[] {
    return [...this.past].filter(([tick]) => tick > acknowledged).map(([, { input }]) => input);
  }

  removeCharacter(): void {
    const { eid } = this;
    if (eid === null) return;
    this.forgetCharacter();
    removeEntity(this.world, eid);
  }

  forgetCharacter(): void {
    this.eid = null;
    this.input = new Uint8Array(INPUT_BYTES);
    this.past.clear();
  }

  /**
   * Compares the authority's state with the prediction for that tick, and replays from the authority's if they differ.
   */
  reconcile({ tick, own, state, shapes }: Update, proxies: Proxies): void {
    const { world, past } = this;
    const then = past.get(tick);
    // The first tick after the clock was set moved the platforms by a leap that the authority never saw.
    if (!then || !past.has(tick - 1)) return;
    const localShapes = new Map(shapes.map((shape) => [shape.id, this.level.find(shape)]));
    const eid = this.eid ?? addCharacter(world, addEntity(world), { position: [0, 0, 0] });
    const options = {
      map: (id: number) => (id === own ? eid : (localShapes.get(id) ?? proxies.find(id) ?? this.level.mapLevel?.(id))),
    };
    const present = saveState(world, [eid]);
    try {
      loadState(world, state, options);
    } catch (error) {
      if (this.eid === null) removeEntity(world, eid);
      throw error;
    }
    const truth = saveState(world, [eid]);
    if (this.eid !== null) loadState(world, present);
    if (!same(truth, then.state)) this.replay(eid, tick, truth);
    this.eid = eid;
    for (const old of past.keys()) if (old < tick) past.delete(old);
  }

  private replay(eid: number, from: number, truth: Uint8Array): void {
    const { world, past } = this;
    const { Input } = world.characters;
    const held = [...HELD, 'jump' as const, 'drop' as const].map((field) => [field, Input[field][eid]] as const);
    const run = (step: (surroundings: Surroundings) => void): void => {
      loadState(world, truth);
      for (const [tick, entry] of past) {
        if (tick <= from) continue;
        applyInput(world, eid, entry.input, tick, this.act);
        step(entry.surroundings);
        entry.state = saveState(world, [eid]);
      }
    };
    replayTicks(world, eid, run);
    if (this.eid === null) return;
    this.corrections++;
    for (const [field, value] of held) Input[field][eid] = value;
  }
}
