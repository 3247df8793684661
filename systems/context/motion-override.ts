/** What besides input steers a character in this tick. */
export enum MotionOverride {
  /** A path follower has asked for `PathVelocity`. */
  Requested = 1,
  /** Root motion replaces the velocity with `OverrideVelocity`. */
  Override = 2,
  /** The override leaves the vertical velocity alone. */
  Horizontal = 4,
  /** `AdditiveVelocity` adds to the move, but not to the velocity. */
  Additive = 8,
  /** An animation has given root motion, whose rotation is in `PendingTurn`. */
  Animated = 16,
  /** The path's request becomes the velocity at once. */
  Outright = 32,
  /** The character has motion sources, whose timers have to run. */
  Sourced = 64,
  /** Neighbours have added to the move, but not to the velocity. */
  Shoved = 128,
  /** The override makes for a place, in height too. */
  MovesTo = 256,
}

/** With one of these, what a move achieves says nothing about the velocity. */
export const ADDS_TO_MOVE = MotionOverride.Additive | MotionOverride.Shoved;
