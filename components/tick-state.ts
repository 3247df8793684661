import { scratch, VECTOR } from './schema';

/** What a game's own systems want of a character in this tick. */
export enum Claim {
  /** A game's system runs within the sub-steps, so the character may not sleep through them. */
  Substeps = 1,
  /** A game's system runs instead of the velocity system. */
  Velocity = 2,
  /** A game's system runs instead of the rotation system. */
  Rotation = 4,
}

/** How other characters block a character's moves in this tick. */
export enum CrowdRole {
  None = 0,
  /** The character is in the grid, and nobody is near. */
  Alone = 1,
  /** The character keeps behind the separating plane of each contact. */
  Planes = 2,
  /** As `Planes`, and the proposed move has been slid along those planes already. */
  Fitted = 3,
  /** The character is too fast for separating planes, and sweeps against the other capsules. */
  Sweeps = 4,
}

/** What moving colliders have done to a character in this tick. */
export enum Carry {
  None = 0,
  /** The base has moved the character by `CarriedMove`. */
  Carried = 1,
  /** A moving collider has pushed the character. The push is part of `CarriedMove` too. */
  Forced = 2,
}

/** What the systems pass to one another within a tick. Nothing here outlasts the tick. */
export const TickState = scratch({
  /** Seconds that pass for the character in this tick. 0 for a frozen character. */
  duration: ['f64'],
  /** Seconds of the tick that no sub-step has taken yet. */
  timeLeft: ['f64'],
  /** Seconds that this sub-step lasts. */
  seconds: ['f64'],
  /** The height of the ground that the move ended on, from which a step is measured. */
  groundY: ['f64'],
  /** The share of the tick that was still to come at `VolumePathStart`. */
  volumeShare: ['f64'],
  /** 1 from standing up until the volumes have been compared with the taller capsule. */
  stoodUp: ['u8'],
  /** 1 if a falling character began the sub-step on its way up. */
  rising: ['u8'],
  /** 1 if `BorrowedMove` is set. */
  borrows: ['u8'],
  /** A `CrowdRole`. */
  crowd: ['u8'],
  /** A `Carry`. */
  carry: ['u8'],
  /** 1 if the character sleeps through the sub-steps. */
  asleep: ['u8'],
  /** `MotionOverride` bits. */
  overrides: ['i32'],
  /** `Claim` bits. */
  claims: ['u8'],
  /** 0 once a game has removed the character, or started it afresh, within the tick. */
  present: ['u8'],
  /** How many colliders the character has pushed in this tick. */
  pushes: ['u8'],
  /** 1 if jump was pressed for a character in a game's own mode. */
  jumped: ['u8'],
});

export const TICK_VECTORS = {
  /** The input, clamped to length 1. */
  ShapedInput: scratch(VECTOR),
  /** The move that the mode proposes for this sub-step. */
  ProposedMove: scratch(VECTOR),
  /** Where the sub-step's move began. */
  MoveStart: scratch(VECTOR),
  /** What the sub-step adds to a falling character's velocity. */
  VelocityGain: scratch(VECTOR),
  /** The part of the tick's movement that a character has made early, since moving colliders are at their new poses already. */
  BorrowedMove: scratch(VECTOR),
  /** The velocity that a path asks for. */
  PathVelocity: scratch(VECTOR),
  /** The velocity that root motion imposes. */
  OverrideVelocity: scratch(VECTOR),
  /** The velocity that additive motion sources add. */
  AdditiveVelocity: scratch(VECTOR),
  /**
   * How far bases and moving colliders have taken the character in this tick. Valid unless `TickState.carry` is `None`.
   */
  CarriedMove: scratch(VECTOR),
  /** Where the character began the tick. Its separating planes are measured from there. */
  CrowdOrigin: scratch(VECTOR),
  /** Where the character last looked for volumes. */
  VolumePathStart: scratch(VECTOR),
  /** Values in the world's axes, while the public columns hold those of a character's own frame. */
  WorldPosition: scratch(VECTOR),
  WorldVelocity: scratch(VECTOR),
  WorldFloorPoint: scratch(VECTOR),
  WorldFloorNormal: scratch(VECTOR),
  /** Values in the character's own frame, while a game's code has the public columns. */
  HeldPosition: scratch(VECTOR),
  HeldVelocity: scratch(VECTOR),
  HeldFloorPoint: scratch(VECTOR),
  HeldFloorNormal: scratch(VECTOR),
};
