import type { Schema } from './columns';

// An enum, as are the sets of flags, because the build writes those into the code as numbers.
export enum Mode {
  None = 0,
  Walking = 1,
  Falling = 2,
  Flying = 3,
  Swimming = 4,
  NavWalking = 5,
  Floating = 6,
  Projectile = 7,
}

/** A game's own modes are numbered from here, in the order in which it defines them. */
export const FIRST_CUSTOM_MODE = 16;

export function isOnGround(mode: number): boolean {
  return mode === Mode.Walking || mode === Mode.NavWalking;
}

/** Whether its input is horizontal, and it can jump and crouch. */
export function isOnFoot(mode: number): boolean {
  return mode === Mode.Falling || isOnGround(mode);
}

/** How the character moves. */
export const MovementMode = {
  mode: ['u8', Mode.Falling],
  /** Walking or nav-walking: what it returns to whenever it can. */
  groundMode: ['u8', Mode.Walking],
  /** 1 while a projectile is at rest. */
  resting: ['u8'],
  /** The share of its height that is in water. */
  immersion: ['f64'],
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
