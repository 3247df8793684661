import type { NavMesh } from '../../collision/nav/nav-mesh';
import { BATCH } from '../../collision/query-layout';
import { FIRST_CUSTOM_MODE, Mode } from '../../components/movement-mode';
import { DOUBLE_ZERO } from '../../math/double-zero';

/** How many characters go through a stage together. Their rows and triangles stay in the processor's cache. */
export const CHUNK = BATCH;

/** What is in use just now. A system that nothing needs is skipped, so a game pays only for what it uses. */
export enum Feature {
  Always = 1 << 0,
  // Of the whole world.
  /** Moving colliders or conveyors. */
  Bases = 1 << 1,
  Volumes = 1 << 2,
  /** A collider or a volume has come, gone or moved since the last tick. */
  ShapesChanged = 1 << 3,
  MoveEvents = 1 << 4,
  /** There is water, or someone who has yet to notice that there is none. */
  Water = 1 << 5,
  NavMesh = 1 << 6,
  Avoidance = 1 << 7,
  Goals = 1 << 24,
  /** A profile has `standsOnCharacters`. */
  Riders = 1 << 20,
  /** The grid has been sorted for this tick. */
  Grid = 1 << 21,
  // Of some character in the chunk.
  Gravity = 1 << 8,
  ModeEntries = 1 << 9,
  Forces = 1 << 10,
  Crouching = 1 << 11,
  Overrides = 1 << 12,
  /** A game's code has removed a character within this tick. */
  Removals = 1 << 13,
  /** Someone collides with other characters. */
  Crowd = 1 << 14,
  /** Someone is in one of the game's own modes. */
  CustomModes = 1 << 15,
  /** Someone has pressed drop. */
  Drops = 1 << 16,
  /** Someone's `timeScale` is other than 1. */
  TimeScales = 1 << 17,
}

/** A chunk with one of these is in the snapshot. */
export const IN_GRID = Feature.Crowd | Feature.Avoidance;

/** What is the same for every character in a tick. */
export class Tick {
  seconds = DOUBLE_ZERO;
  /** `Feature` bits. */
  features = 0;
  /** The sleep version. It changes whenever something could wake any sleeper, anywhere, and is never zero. */
  version = 1;
  /** One more than the highest mode. */
  modes = FIRST_CUSTOM_MODE;
  /** The character whose decisions are reported as events, or 0. */
  traced = 0;
  navMesh: NavMesh | null = null;
  /** A reference run has no fast path, cache, sleep or skipped pass. */
  reference = false;

  hasMode(mode: number): boolean {
    return mode >= FIRST_CUSTOM_MODE ? mode < this.modes : mode in Mode;
  }

  /** Wakes every sleeper. */
  wakeAll(): void {
    this.version = (this.version % 2 ** 30) + 1;
  }
}
