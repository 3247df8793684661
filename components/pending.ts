// Requests that were made for the next tick only.
import { hidden, pending, QUATERNION, SAVED_QUATERNION, SAVED_VECTOR, saved, scratch, unsaved, VECTOR } from './schema';

/** A bit for each kind of request that is set, so that most characters read one number. Saves hold these values. */
export enum Request {
  Input = 1,
  Force = 2,
  Impulse = 4,
  Launch = 8,
  ReplaceHorizontal = 16,
  ReplaceVertical = 32,
  /** The `LASTING` requests were made for a frame that ran no tick. */
  HeldOver = 64,
  Velocity = 128,
  Outright = 256,
  RootMotion = 512,
  /** Set for as long as the character has a motion source. */
  Sourced = 1024,
  /** The root motion is only what an earlier frame gave for the time after its last tick. */
  Leftover = 2048,
}

/** The kinds that last for every tick of a frame. */
export const LASTING = Request.Input | Request.Force | Request.Velocity | Request.Outright;

export const OVERRIDE_REQUESTS =
  Request.Velocity | Request.Outright | Request.RootMotion | Request.Leftover | Request.Sourced;

export const FORCE_REQUESTS =
  Request.Force | Request.Impulse | Request.Launch | Request.ReplaceHorizontal | Request.ReplaceVertical;

/** Metres. A path's `distance` when it has no end: further than any goal, and still finite. */
export const NO_GOAL = 1e12;

export const Pending = hidden({ requests: saved('i32'), frameRequests: unsaved('i32') });

export const PENDING_VECTORS = {
  PendingInput: pending(Request.Input, SAVED_VECTOR),
  PendingForcedInput: pending(Request.Input, SAVED_VECTOR),
  PendingForce: pending(Request.Force, SAVED_VECTOR),
  PendingImpulse: pending(Request.Impulse, SAVED_VECTOR),
  PendingLaunch: pending(Request.Launch, SAVED_VECTOR),
  PendingVelocity: pending(Request.Velocity, SAVED_VECTOR),
  /** How far a path's goal still is, and whether to go at full speed. */
  PendingPath: pending(Request.Velocity, { distance: saved('f64'), fullSpeed: saved('u8') }),
  /** Root motion, in the character's own axes. */
  PendingMotion: pending(Request.RootMotion, SAVED_VECTOR),
  PendingTurn: pending(Request.RootMotion, SAVED_QUATERNION),
  // Copies of the lasting requests, from which each tick of a frame starts.
  FrameInput: scratch(VECTOR),
  FrameForcedInput: scratch(VECTOR),
  FrameForce: scratch(VECTOR),
  FrameVelocity: scratch(VECTOR),
  FrameMotion: scratch(VECTOR),
  FrameTurn: scratch(QUATERNION),
};
