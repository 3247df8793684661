// Timed root-motion sources: a few slots for each character, each a component of its own. Not visible to games.
import { type Schema, VECTOR } from './columns';

export enum SourceFlag {
  Additive = 1,
  /** It leaves the vertical velocity alone. */
  Horizontal = 2,
  /** `x`, `y` and `z` are a place to arrive at, and not a velocity. */
  MoveTo = 4,
  // What becomes of the velocity at its end. With neither, it is kept.
  FinishSet = 8,
  FinishClamp = 16,
}

const Source = {
  /** What `addMotionSource` returned, or 0 for an empty slot. */
  serial: ['i32'],
  flags: ['u8'],
  priority: ['i32'],
  secondsLeft: ['f64'],
  ...VECTOR,
  /** Radians a second about the character's own up. */
  yawRate: ['f64'],
  /** The velocity to set, or in `finishX` the speed to clamp to. */
  finishX: ['f64'],
  finishY: ['f64'],
  finishZ: ['f64'],
} as const satisfies Schema;

export const SOURCE_SLOTS = { Source0: Source, Source1: Source, Source2: Source, Source3: Source };
export const SOURCE_NAMES = Object.keys(SOURCE_SLOTS) as (keyof typeof SOURCE_SLOTS)[];

/** How many sources a character has ever had, which numbers them. */
export const SourceCount = { made: ['i32'] } as const satisfies Schema;
