import { defining, SAVED_VECTOR, saved } from './schema';

/** What the character is asked to do. `x`, `y` and `z` are a direction in the world, and hold until changed. */
export const Input = defining({
  ...SAVED_VECTOR,
  /** Set to 1 to press jump. The tick that sees the press clears it. */
  jump: saved('u8'),
  /** 1 while jump is held, for `jumpHoldTime` and `jumpCutScale`. */
  jumpHeld: saved('u8'),
  /** 1 while the character is to crouch. At 0 it stands up as soon as there is room. */
  crouch: saved('u8'),
  /** Set to 1 to drop through a one-way floor. The tick that sees the press clears it. */
  drop: saved('u8'),
  /** While 1, only forced input moves the character. */
  ignored: saved('u8'),
  /** The control rotation, in radians: about Y, then X, then Z. */
  yaw: saved('f64'),
  pitch: saved('f64'),
  roll: saved('f64'),
  /** The held and pending input that the last tick used, before it was clamped. */
  consumedX: saved('f64'),
  consumedY: saved('f64'),
  consumedZ: saved('f64'),
});
