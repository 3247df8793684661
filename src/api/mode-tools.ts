import type { ReadonlyVec3 } from 'gl-matrix';
import type { Optional } from '../options/checks';
import type { ModeRef } from './modes';
import type { QueryHit } from './queries';

export type DriveOptions = Optional<{ maxSpeed: number; acceleration: number; friction: number; deceleration: number }>;

/**
 * What a game's own mode moves a character with. Every vector is in the world's axes.
 * One object serves every character in turn, so copy whatever has to outlast the step.
 */
export interface ModeTools {
  readonly eid: number;
  /** How long this sub-step lasts. */
  readonly seconds: number;
  /** Whether jump was pressed for this tick. */
  readonly jumped: boolean;
  /** Where the feet are. Writing here does nothing: `move` and `slide` move the character. */
  readonly position: Float64Array;
  /** Metres a second. The mode may write this. */
  readonly velocity: Float64Array;
  /** Held and pending input together, no longer than 1. */
  readonly input: Float64Array;
  /** The unit direction of the capsule's axis. */
  readonly up: Float64Array;
  /** Changes the velocity by the input, as the built-in modes do. An option that is not given is the profile's, for walking. */
  drive(options?: DriveOptions): void;
  /** The obstacle that would stop a displacement, or null. The character does not move. */
  sweep(displacement: ReadonlyVec3): QueryHit | null;
  /** Makes a displacement as far as the first obstacle, and returns the obstacle. */
  move(displacement: ReadonlyVec3): QueryHit | null;
  /** Makes a displacement, sliding along obstacles. If there are any, the velocity becomes what was achieved. */
  slide(displacement: ReadonlyVec3, options?: Optional<{ steps: boolean }>): void;
  /** Walkable ground within `reach` below the foot, with the normal of its face. */
  findFloor(reach: number): QueryHit | null;
  /** Ends this mode when the step returns, and hands the next mode the seconds of this sub-step that were not used. */
  switchTo(mode: ModeRef, secondsLeft?: number): void;
}
