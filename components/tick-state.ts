import { scratch, VECTOR } from './schema';

/** What the systems pass to one another within a tick. Nothing here outlasts it. Not visible to games. */
export const TickState = scratch({
  /** Seconds of the tick that no sub-step has taken yet. */
  timeLeft: ['f64'],
  /** The length of this sub-step. */
  seconds: ['f64'],
  /** The height of the ground that the move ended on, from which a step is measured. */
  groundY: ['f64'],
  /** 1 if a falling character began the sub-step on its way up. */
  rising: ['u8'],
  /** 1 if `BorrowedMove` is set. */
  borrows: ['u8'],
  /** Where its fences begin and end. */
  firstFence: ['i32'],
  lastFence: ['i32'],
  /** `Steering` bits. */
  overrides: ['u8'],
  /** 1 if jump was pressed for a character in a game's own mode. */
  jumped: ['u8'],
});

export const TICK_VECTORS = {
  /** The input, clamped to length 1. */
  ShapedInput: scratch(VECTOR),
  /** The move that the mode proposes for this sub-step, and where that began. */
  ProposedMove: scratch(VECTOR),
  MoveStart: scratch(VECTOR),
  /** What the sub-step adds to a falling character's velocity. */
  VelocityGain: scratch(VECTOR),
  /** The part of its own movement that a character has made early, to keep ahead of a moving collider. */
  BorrowedMove: scratch(VECTOR),
  /** The velocities that a path asks for, that root motion imposes, and that it adds. */
  PathVelocity: scratch(VECTOR),
  OverrideVelocity: scratch(VECTOR),
  AdditiveVelocity: scratch(VECTOR),
  /** Where it last looked for volumes. */
  VolumePathStart: scratch(VECTOR),
  /** Its position in the world, while the columns hold that in its own frame. */
  WorldPosition: scratch(VECTOR),
};
