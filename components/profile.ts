// Settings that many characters share. `MovementMode.profile` picks one.
import type { ReadonlyVec3 } from 'gl-matrix';
import type { Vec3 } from '../collision/vec3';

export interface ProfileSettings {
  /** Metres a second, at full input. */
  maxSpeed: number;
  /** The least speed limit, however slight the input. */
  minAnalogSpeed: number;
  /** Metres a second squared, at full input. */
  acceleration: number;
  /** Accelerate fully at all times: along the input, else the velocity, else the facing. */
  forceAcceleration: boolean;
  /** Per second. How quickly velocity turns towards the input, and part of braking. */
  groundFriction: number;
  /** Metres a second squared, without input. */
  brakingDeceleration: number;
  /** Multiplies friction while braking. */
  brakingFactor: number;
  /** Per second. Replaces the mode's friction while braking. */
  brakingFriction: number | null;

  /** The highest step, in metres, from one floor contact to the next. */
  stepHeight: number;
  /** The steepest floor, inclusive. */
  maxSlopeDegrees: number;
  /** How far down, in metres, a walker follows its floor. `stepHeight` unless given. */
  snapLength: number;
  /** The gap, in metres, that the capsule keeps from everything. */
  skin: number;
  /** The width, in metres, of the foot's rim that cannot stand on an edge by itself. */
  perchThreshold: number;
  /** How much further down, in metres, ground may be and still let the rim stand. */
  perchExtraHeight: number;
  walkOffLedges: boolean;
  /** A walker takes off where the slope turns down by more than this. */
  catchAirDegrees: number | null;
  /** Keep the speed along a slope, and not the horizontal speed. */
  constantSpeedOnSlopes: boolean;

  /** Metres a second squared, downwards. */
  gravity: number;
  terminalSpeed: number;
  jumpSpeed: number;
  /** Jumps between landings. */
  maxJumps: number;
  /** Seconds for which holding jump suspends gravity. */
  jumpHoldTime: number;
  /** Seconds after walking off a ledge in which a press still jumps. */
  coyoteTime: number;
  /** Seconds before landing in which a press jumps on landing. */
  jumpBufferTime: number;
  /** The share of `acceleration` that works in the air. */
  airControl: number;
  /** Multiplies `airControl`, up to 1, below `airBoostSpeed`. */
  airBoost: number;
  airBoostSpeed: number;
  airFriction: number;
  airBrakingDeceleration: number;

  /** Surfaces that one move may slide along. */
  maxSlides: number;
  /** Lose no horizontal speed to a glancing wall. */
  keepSpeed: boolean;
  /** A wall met within this angle of head-on stops the character. 15 with `keepSpeed` and 0 without, unless given. */
  minSlideDegrees: number;
  /** When false, a ceiling stops a rise without deflecting it. */
  slideOnCeilings: boolean;
  /** The normal of a plane that all movement keeps to. */
  planeNormal: ReadonlyVec3 | null;
  /** A bit for each layer of colliders that blocks the character. 0 turns collision off. */
  collisionMask: number;
  /** Whether characters block one another. They cannot yet. */
  characterCollision: false;
  /** Seconds. Longer ticks are split. */
  maxSubstep: number;
  /** The last sub-step takes all the time that is left. */
  maxSubsteps: number;

  /** Turn towards the acceleration. */
  faceMovement: boolean;
  /** Turn towards the control rotation, unless `faceMovement` is set. */
  faceControl: boolean;
  /** Degrees a second. 0 locks the axis, and a negative rate is instant. */
  yawRateDegrees: number;
  pitchRateDegrees: number;
  rollRateDegrees: number;
  /** Take this axis from the control rotation at once. */
  copyControlYaw: boolean;
  copyControlPitch: boolean;
  copyControlRoll: boolean;
  /** Have neither pitch nor roll, unless they are copied. */
  upright: boolean;

  /** Seconds over which the drawn height catches up after a step. 0 turns that off. */
  stepSmoothingTime: number;
}

/** The settings, with what the systems would otherwise work out for every character. */
export interface Profile extends Readonly<ProfileSettings> {
  /** The least `y` of a floor's normal. */
  readonly floorY: number;
  /** The square of the sine of the steepest crease that supports a wedged character. */
  readonly creaseSineSquared: number;
  /** -1 when a walker never takes off. */
  readonly catchAirCosine: number;
  /** Above 1 when nothing counts as head-on. */
  readonly headOnCosine: number;
  /** `planeNormal` at unit length. */
  readonly plane: Vec3 | null;
  /** Its horizontal part at unit length, if it has one. */
  readonly groundPlane: Vec3 | null;
}
