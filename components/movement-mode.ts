import type { Schema } from './columns';

export const Mode = { Walking: 1, Falling: 2 } as const;
export type Mode = (typeof Mode)[keyof typeof Mode];

/** How the character moves. */
export const MovementMode = {
  mode: ['u8', Mode.Falling],
  /** A number from `defineProfile`, or 0 for the defaults. */
  profile: ['i32'],
  /** Multiplies the profile's speed limit. */
  speedScale: ['f64', 1],
  crouched: ['u8'],
  /** The height to return to, while it is crouched. */
  standingHeight: ['f64'],
  /** Jumps made since it last landed. */
  jumps: ['i32'],
  /** Seconds for which holding jump can still suspend gravity. */
  holdLeft: ['f64'],
  /** Seconds for which it can still jump from the ledge that it walked off. */
  coyoteLeft: ['f64'],
  /** Seconds for which an early press still waits for a landing. */
  bufferLeft: ['f64'],
} as const satisfies Schema;
