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
  /** There are moving colliders or conveyors. */
  Bases = 1 << 1,
  Volumes = 1 << 2,
  /** There is water, or a character that has yet to notice that there is none. */
  Water = 1 << 3,
  /** A collider or a volume has come, gone or moved since the last tick. */
  ShapesChanged = 1 << 4,
  NavMesh = 1 << 5,
  Goals = 1 << 6,
  /** A profile has `moveEvents`. */
  MoveEvents = 1 << 7,
  /** A profile has `avoidance`. */
  Avoidance = 1 << 8,
  /** A profile has `standsOnCharacters`. */
  Riders = 1 << 9,
  /** The grid has been sorted for this tick. */
  Grid = 1 << 10,
  /** A game's code has removed a character within this tick. */
  Removals = 1 << 11,
  // Of some character in the chunk.
  /** A character has its own gravity or a turned frame. */
  Gravity = 1 << 12,
  /** A character is new, was teleported or was given another mode. */
  ModeEntries = 1 << 13,
  /** A character has one of the `FORCE_REQUESTS`. */
  Forces = 1 << 14,
  /** A character is crouched, or is asked to crouch. */
  Crouching = 1 << 15,
  /** A character has one of the `OVERRIDE_REQUESTS`. */
  Overrides = 1 << 16,
  /** A character collides with other characters. */
  Crowd = 1 << 17,
  /** A character is in one of the game's own modes. */
  CustomModes = 1 << 18,
  /** A character has `Input.drop` set, or is part of the way through a drop. */
  Drops = 1 << 19,
  /** A character's `timeScale` is other than 1. */
  TimeScales = 1 << 20,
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
