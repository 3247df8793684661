// Everything that the systems of one thread read and write. It knows nothing of bitECS.

import type { Allocate } from '../../collision/allocate';
import type { Probe } from '../../collision/probe';
import { asConstantColumns, type Components, createComponents } from '../../components';
import type { EventBuffer } from '../../components/events';
import { Impulses } from '../../components/impulses';
import { Overlaps } from '../../components/overlaps';
import type { Profile } from '../../components/profile';
import { SOURCE_NAMES } from '../../components/sources';
import { asV8Constants } from '../../math/v8-constants';
import { ChangeMap } from './change-map';
import { type ChunkListData, ChunkLists, createChunkListData } from './chunk-lists';
import { COUNTERS } from './counts';
import { Frames } from './frames';
import type { GoalView } from './goal';
import { type Character, type ModeState, Mover, type MoverContext } from './mover';
import { Tick } from './tick';

/** The memory that all of a world's threads work in. Plain arrays, so that it can be handed to a worker. */
export interface Store {
  readonly components: Components;
  readonly overlaps: Int32Array;
  readonly changes: Int32Array;
  readonly impulses: Float64Array;
  readonly chunks: ChunkListData;
}

export function createStore(rows: number, allocate: Allocate): Store {
  return {
    components: createComponents(rows, allocate),
    overlaps: new Int32Array(allocate(Overlaps.bytesFor(rows))),
    changes: new Int32Array(allocate(ChangeMap.BYTES)),
    impulses: new Float64Array(allocate(rows * Impulses.BYTES_PER_ROW)),
    chunks: createChunkListData(rows, allocate),
  };
}

/** What every pass is handed: one thread's view of a world. */
export class Simulation implements MoverContext {
  readonly tick = new Tick();
  /** Which round of sub-steps is being run, from 0. */
  round = 0;
  /** The tick's `Feature` bits, and those that earlier systems have found in the chunk that is being run. */
  features = 0;
  /** How far through the last tick poses are drawn, from 0 to 1. */
  blend = 1;
  readonly components: Components;
  readonly overlaps: Overlaps;
  readonly changes: ChangeMap;
  readonly impulses: Impulses;
  readonly chunks: ChunkLists;
  readonly frames: Frames;
  readonly profiles: Profile[] = [];
  /** By the numbers that `defineGoal` gave them. */
  goals = new Map<number, GoalView>();
  /** The columns of each slot for a motion source. */
  readonly sources: readonly Components['Source0'][];
  /** For each of the game's own modes, its columns and the values that they start with. */
  readonly modeStates: ModeState[] = [];
  /** Indexed by `Count`. */
  readonly counts = new Int32Array(COUNTERS.length);

  private readonly mover: Mover;

  constructor(
    readonly store: Store,
    readonly events: EventBuffer,
    readonly probe: Probe,
    defaults: Profile,
    owner: symbol,
  ) {
    this.components = asV8Constants('components', owner, asConstantColumns(store.components));
    this.overlaps = new Overlaps(store.overlaps, store.components.Position.x.length);
    this.changes = new ChangeMap(store.changes);
    this.impulses = new Impulses(store.impulses, store.components.TickState.pushes);
    this.chunks = new ChunkLists(store.chunks);
    this.frames = new Frames(store.components);
    this.profiles.push(defaults);
    this.sources = SOURCE_NAMES.map((name) => store.components[name]);
    this.mover = new Mover(probe, this);
  }

  /** Selects a character for rules that do not collide. One object serves every character in turn. */
  select(id: number): Character {
    return this.mover.select(id);
  }

  /** Loads all of a character, into the object that `select` uses too. */
  load(id: number): Mover {
    return this.mover.load(id);
  }

  profileOf(id: number): Profile {
    return this.profiles[this.components.MovementMode.profile[id]];
  }
}

/** One pass over the characters `ids[begin]` to `ids[end - 1]`, at most a chunk of them. It writes only their rows. */
export type System = (sim: Simulation, ids: Uint32Array, begin: number, end: number) => void;
