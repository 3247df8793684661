import { scratch, VECTOR } from './schema';

/** What a game's own systems want of a character in this tick. */
export enum Claim {
  /** A system runs in its sub-steps, so it takes part in them even while it sleeps. */
  Substeps = 1,
  /** A system runs instead of ours. */
  Velocity = 2,
  Rotation = 4,
}

/** How other characters block a character's moves in this tick. */
export enum CrowdRole {
  None = 0,
  /** It is in the grid, and nobody is near. */
  Alone = 1,
  /** It keeps behind the separating plane of each contact. */
  Planes = 2,
  /** The same, and its proposed move is known to. */
  Fitted = 3,
  /** It is too fast for those, and sweeps against the capsules themselves. */
  Sweeps = 4,
}

/** What moving colliders have done to a character in this tick. */
export enum Carry {
  None = 0,
  /** Its base has moved it by `CarriedMove`. */
  Carried = 1,
  /** A collider has pushed it, which is part of `CarriedMove` too. */
  Forced = 2,
}

/** What the systems pass to one another within a tick. Nothing here outlasts it. Not visible to games. */
export const TickState = scratch({
  /** Seconds that pass for the character in this tick. 0 while it is frozen. */
  duration: ['f64'],
  /** Seconds of the tick that no sub-step has taken yet. */
  timeLeft: ['f64'],
  /** The length of this sub-step. */
  seconds: ['f64'],
  /** The height of the ground that the move ended on, from which a step is measured. */
  groundY: ['f64'],
  /** The share of the tick that was still to come at `VolumePathStart`. */
  volumeShare: ['f64'],
  /** 1 if a falling character began the sub-step on its way up. */
  rising: ['u8'],
  /** 1 if `BorrowedMove` is set. */
  borrows: ['u8'],
  /** Its `CrowdRole`. */
  crowd: ['u8'],
  /** Its `Carry`. */
  carry: ['u8'],
  /** 1 if it sleeps through the sub-steps. */
  asleep: ['u8'],
  /** `MotionOverride` bits. */
  overrides: ['u8'],
  /** `Claim` bits. */
  claims: ['u8'],
  /** 0 once a game has removed the character, or started it afresh, within the tick. */
  present: ['u8'],
  /** How many colliders it has pushed in this tick. */
  pushes: ['u8'],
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
  /** The part of the tick's movement that a character has made early, since moving colliders are at their new poses already. */
  BorrowedMove: scratch(VECTOR),
  /** The velocities that a path asks for, that root motion imposes, and that it adds. */
  PathVelocity: scratch(VECTOR),
  OverrideVelocity: scratch(VECTOR),
  AdditiveVelocity: scratch(VECTOR),
  CarriedMove: scratch(VECTOR),
  /** Where it began the tick, from which its contacts' limits are measured. */
  CrowdOrigin: scratch(VECTOR),
  /** Where it last looked for volumes. */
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
