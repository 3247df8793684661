import { type Schema, VECTOR } from './columns';

/** What the character is asked to do. `x`, `y` and `z` are a direction in the world, and hold until changed. */
export const Input = {
  ...VECTOR,
  /** Set it to 1 to press jump. The tick that sees the press clears it. */
  jump: ['u8'],
  jumpHeld: ['u8'],
  crouch: ['u8'],
  /** While 1, only forced input moves the character. */
  ignored: ['u8'],
  /** The control rotation, in radians: about Y, then X, then Z. */
  yaw: ['f64'],
  pitch: ['f64'],
  roll: ['f64'],
  /** The held and pending input that the last tick used, before it was clamped. */
  consumedX: ['f64'],
  consumedY: ['f64'],
  consumedZ: ['f64'],
} as const satisfies Schema;
