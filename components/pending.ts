// Requests that were made for the next tick only. Not visible to games.
import { type Schema, VECTOR } from './columns';

/** A bit for each kind of request that is set, so that most characters read one number. */
export const Request = {
  Input: 1,
  Force: 2,
  Impulse: 4,
  Launch: 8,
  ReplaceHorizontal: 16,
  ReplaceVertical: 32,
  /** The input and the force are from a frame that ran no tick. */
  Carried: 64,
} as const;

/** The kinds that last for every tick of a frame. */
export const LASTING = Request.Input | Request.Force;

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
  // Copies of the lasting ones, from which each tick of a frame starts.
  FrameInput: VECTOR,
  FrameForcedInput: VECTOR,
  FrameForce: VECTOR,
};
