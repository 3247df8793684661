import type { Probe } from '../../collision/probe';
import type { Components } from '../../components';
import type { EventBuffer } from '../../components/events';
import { Overlaps } from '../../components/overlaps';
import type { Profile } from '../../components/profile';
import { SOURCE_NAMES } from '../../components/sources';
import { asV8Constants } from '../../math/v8-constants';
import { Grid, type GridData } from '../crowd/grid';
import { builtInBehaviours } from '../modes';
import { Mover } from './mover';
import { Tick } from './tick';

/** The memory that all of a world's threads work in. Plain arrays, so that it can be handed to a worker. */
export interface Store {
  readonly components: Components;
  readonly overlaps: Int32Array;
  readonly grid: GridData;
  /** The characters in the order in which a tick takes them. */
  readonly order: Uint32Array;
  /** The `Feature` bits of each chunk of those. */
  readonly chunkFeatures: Int32Array;
}

/** Everything that the systems of one thread read and write. It knows nothing of bitECS. */
export class Simulation {
  readonly tick = new Tick();
  /** Which round of sub-steps is being run, from 0. */
  round = 0;
  /** The tick's `Feature` bits, and those that earlier systems have found in the chunk that is being run. */
  features = 0;
  /** How far through the last tick poses are drawn. At 1 they are drawn exactly. */
  blend = 1;
  readonly components: Components;
  readonly overlaps: Overlaps;
  readonly grid: Grid;
  readonly profiles: Profile[] = [];
  readonly behaviours = builtInBehaviours();
  /** The slots for motion sources. */
  readonly sources: readonly Components['Source0'][];
  readonly mover: Mover;

  constructor(
    readonly store: Store,
    readonly events: EventBuffer,
    probe: Probe,
    defaults: Profile,
  ) {
    this.components = asV8Constants('components', store.components);
    this.overlaps = new Overlaps(store.overlaps);
    this.grid = new Grid(store.grid, (id, other) => this.blockEachOther(id, other));
    this.profiles.push(defaults);
    this.sources = SOURCE_NAMES.map((name) => store.components[name]);
    this.mover = new Mover(probe, this.components, this.profiles, events, this.tick);
  }

  blockEachOther(id: number, other: number): boolean {
    const { profile } = this.components.MovementMode;
    const a = this.profiles[profile[id]];
    const b = this.profiles[profile[other]];
    const layersMeet = (a.characterMask & b.characterLayers) !== 0 && (b.characterMask & a.characterLayers) !== 0;
    return a.characterCollision && b.characterCollision && layersMeet;
  }
}

/** One pass over the characters `ids[begin]` to `ids[end - 1]`. It writes only their rows. */
export type System = (sim: Simulation, ids: Uint32Array, begin: number, end: number) => void;
