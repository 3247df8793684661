// Timed root-motion sources: a few slots for each character, each a component of its own.
import { type Field, hidden, SAVED_VECTOR, saved, slot } from './schema';

export enum SourceFlag {
  Additive = 1,
  /** The source leaves the vertical velocity alone. */
  Horizontal = 2,
  /** `x`, `y` and `z` are a place to arrive at, and not a velocity. */
  MoveTo = 4,
  // What becomes of the velocity at the source's end. With neither flag, the velocity is kept.
  FinishSet = 8,
  FinishClamp = 16,
}

/** How a character meets others while a motion source acts. Of several sources, the greatest value counts. */
export enum Encounter {
  AsProfile = 0,
  Block = 1,
  Push = 2,
  Pass = 3,
}

export const CURVE_FIELDS = ['curve0', 'curve1', 'curve2', 'curve3', 'curve4', 'curve5', 'curve6', 'curve7'] as const;
const CURVE = Object.fromEntries(CURVE_FIELDS.map((name) => [name, saved('f64')])) as Record<
  (typeof CURVE_FIELDS)[number],
  Field<'f64'>
>;

const Source = slot('serial', {
  /** What `addMotionSource` returned, or 0 for an empty slot. */
  serial: saved('i32'),
  flags: saved('u8'),
  /** An `Encounter`. */
  characters: saved('u8'),
  priority: saved('i32'),
  secondsLeft: saved('f64'),
  ...SAVED_VECTOR,
  /** Radians a second about the character's own up. */
  yawRate: saved('f64'),
  /** The velocity to set, or in `finishX` the speed to clamp to. */
  finishX: saved('f64'),
  finishY: saved('f64'),
  finishZ: saved('f64'),
  /** How many strengths the curve has, or 0 for a steady source, and the seconds between two of them. */
  curvePoints: saved('u8'),
  curveStep: saved('f64'),
  ...CURVE,
});

export const SOURCE_SLOTS = { Source0: Source, Source1: Source, Source2: Source, Source3: Source };
export const SOURCE_NAMES = Object.keys(SOURCE_SLOTS) as (keyof typeof SOURCE_SLOTS)[];

/** How many sources a character has ever had, which gives each new source its serial. */
export const SourceCount = hidden({ made: saved('i32') });
