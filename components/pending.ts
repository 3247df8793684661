// Requests that were made for the next tick only. Not visible to games.
import { type Schema, VECTOR } from './columns';
import { Rotation } from './rotation';

/** A bit for each kind of request that is set, so that most characters read one number. */
export enum Request {
  Input = 1,
  Force = 2,
  Impulse = 4,
  Launch = 8,
  ReplaceHorizontal = 16,
  ReplaceVertical = 32,
  /** The lasting ones are from a frame that ran no tick. */
  Carried = 64,
  Velocity = 128,
  Outright = 256,
  RootMotion = 512,
  /** It has motion sources. This one stays set for as long as it does. */
  Sourced = 1024,
}

/** The kinds that last for every tick of a frame. */
export const LASTING = Request.Input | Request.Force | Request.Velocity | Request.Outright;

export const OVERRIDE_REQUESTS = Request.Velocity | Request.Outright | Request.RootMotion | Request.Sourced;

export const FORCE_REQUESTS =
  Request.Force | Request.Impulse | Request.Launch | Request.ReplaceHorizontal | Request.ReplaceVertical;

export const Pending = { requests: ['i32'], frameRequests: ['i32'] } as const satisfies Schema;

/** Each means nothing without its bit. */
export const PENDING_VECTORS = {
  PendingInput: VECTOR,
  PendingForcedInput: VECTOR,
  PendingForce: VECTOR,
  PendingImpulse: VECTOR,
  PendingLaunch: VECTOR,
  PendingVelocity: VECTOR,
  /** How far a path's goal still is, and whether to go at full speed. */
  PendingPath: { distance: ['f64'], fullSpeed: ['u8'] } as const,
  /** Root motion, in the character's own axes. */
  PendingMotion: VECTOR,
  PendingTurn: Rotation,
  // Copies of the lasting ones, from which each tick of a frame starts.
  FrameInput: VECTOR,
  FrameForcedInput: VECTOR,
  FrameForce: VECTOR,
  FrameVelocity: VECTOR,
  FrameMotion: VECTOR,
  FrameTurn: Rotation,
};
