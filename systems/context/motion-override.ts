/** What besides input steers a character in this tick. */
export enum MotionOverride {
  /** A path follower has asked for `PathVelocity`. */
  Requested = 1,
  /** Root motion replaces the velocity with `OverrideVelocity`. */
  Override = 2,
  /** That leaves the vertical velocity alone. */
  Horizontal = 4,
  /** `AdditiveVelocity` moves it as well, without being part of its velocity. */
  Additive = 8,
  /** Animation has given it a motion, whose rotation is in `PendingTurn`. */
  Animated = 16,
  /** The request becomes the velocity at once. */
  Outright = 32,
  /** It has sources that have to be aged. */
  Sourced = 64,
  /** Its neighbours have added to its move, which is no part of its velocity either. */
  Shoved = 128,
}

/** With one of these, what a move achieves says nothing about the velocity. */
export const ADDS_TO_MOVE = MotionOverride.Additive | MotionOverride.Shoved;
