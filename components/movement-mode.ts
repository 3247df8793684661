import { defining, saved } from './schema';

// Modes and flags are enums, because the build writes an enum's members into the code as numbers.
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

/** Whether a character in this mode has horizontal input, and can jump and crouch. */
export function isOnFoot(mode: number): boolean {
  return mode === Mode.Falling || isOnGround(mode);
}

/** How the character moves. */
export const MovementMode = defining({
  /** One of `Mode`, or the `id` of a mode from `defineMode`. */
  mode: saved('u8', Mode.Falling),
  /** Walking or nav-walking: the mode that the character returns to on the ground. */
  groundMode: saved('u8', Mode.Walking),
  /** 1 while a projectile is at rest. */
  resting: saved('u8'),
  /** The share of the capsule's height that is in water. */
  immersion: saved('f64'),
  /** A number from `defineProfile`, or 0 for the defaults. */
  profile: saved('i32'),
  /** Multiplies the profile's speed limit. */
  speedScale: saved('f64', 1),
  /** Multiplies the time that passes for the character. 0 freezes the character, and keeps its velocity and timers. */
  timeScale: saved('f64', 1),
  /** Multiplies the character's gravity. */
  gravityScale: saved('f64', 1),
  /** Multiplies a walker's ground friction and braking. */
  frictionScale: saved('f64', 1),
  /** 1 while the capsule has its crouched height. */
  crouched: saved('u8'),
  /** The height to return to, while the character is crouched. */
  standingHeight: saved('f64'),
  /** Jumps made since the last landing. */
  jumps: saved('i32'),
  /** Seconds for which holding jump can still suspend gravity. */
  holdLeft: saved('f64'),
  /** Seconds for which the character can still jump from the ledge that it walked off. */
  coyoteLeft: saved('f64'),
  /** Seconds for which an early press still waits for a landing. */
  bufferLeft: saved('f64'),
});
