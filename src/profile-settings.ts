// The default and the valid range of every setting, and what is derived from them.
import { Vec3 } from '../collision/vec3';
import { MAX_HEIGHT, MAX_SPEED } from '../components/limits';
import type { Profile, ProfileSettings } from '../components/profile';
import { type Angle, angleOf, RADIANS_PER_DEGREE } from '../systems/angle';
import { MOST_PLANES } from '../systems/motion/planes';
import { between, bits, type Check, checkOptions, direction, flag, orNull, reject, wholeBetween } from './checks';

export type ProfileOptions = { [Name in keyof ProfileSettings]?: ProfileSettings[Name] | undefined };

const speed = between(0, MAX_SPEED);
const rate = between(0, 1e9);
const length = between(0, MAX_HEIGHT);
const seconds = between(0, 3600);
const turnRate = between(-1e9, 1e9);
const onlyFalse: Check = (name, value) => {
  if (value !== false) reject(name, 'false, because characters cannot collide with one another yet', value);
};

export const SETTINGS: { readonly [Name in keyof ProfileSettings]: readonly [ProfileSettings[Name], Check] } = {
  maxSpeed: [5, speed],
  minAnalogSpeed: [0, speed],
  acceleration: [20, rate],
  forceAcceleration: [false, flag],
  groundFriction: [8, rate],
  brakingDeceleration: [20, rate],
  brakingFactor: [2, rate],
  brakingFriction: [null, orNull(rate)],

  stepHeight: [0.45, length],
  maxSlopeDegrees: [45, between(0, 89)],
  snapLength: [0.45, length],
  skin: [0.01, between(0.001, 1)],
  perchThreshold: [0, length],
  perchExtraHeight: [0.4, length],
  walkOffLedges: [true, flag],
  catchAirDegrees: [null, orNull(between(0, 180))],
  constantSpeedOnSlopes: [false, flag],

  gravity: [9.81, rate],
  terminalSpeed: [40, speed],
  jumpSpeed: [4.2, speed],
  maxJumps: [1, wholeBetween(0, 1e9)],
  jumpHoldTime: [0, seconds],
  coyoteTime: [0.1, seconds],
  jumpBufferTime: [0.1, seconds],
  airControl: [0.35, between(0, 1)],
  airBoost: [2, rate],
  airBoostSpeed: [0.25, speed],
  airFriction: [0, rate],
  airBrakingDeceleration: [0, rate],

  maxSlides: [6, wholeBetween(0, MOST_PLANES - 1)],
  keepSpeed: [false, flag],
  minSlideDegrees: [0, between(0, 90)],
  slideOnCeilings: [true, flag],
  planeNormal: [null, orNull(direction)],
  collisionMask: [0xffffffff, bits],
  characterCollision: [false, onlyFalse],
  maxSubstep: [0.05, between(1e-4, 3600)],
  maxSubsteps: [8, wholeBetween(1, 256)],

  faceMovement: [true, flag],
  faceControl: [false, flag],
  yawRateDegrees: [360, turnRate],
  pitchRateDegrees: [360, turnRate],
  rollRateDegrees: [360, turnRate],
  copyControlYaw: [false, flag],
  copyControlPitch: [false, flag],
  copyControlRoll: [false, flag],
  upright: [true, flag],

  stepSmoothingTime: [0.06, seconds],
};

const CHECKS = Object.fromEntries(Object.entries(SETTINGS).map(([name, [, check]]) => [name, check]));

/** Slopes up to this much over the limit are floors, so that rounding never decides one at the limit. */
const SLOPE_SLACK_DEGREES = 0.5;
/** With `keepSpeed`, a wall met more squarely than this would fling the character sideways. */
const KEEP_SPEED_MIN_SLIDE_DEGREES = 15;

export function createProfile(options: ProfileOptions): Profile {
  checkOptions('defineProfile', options, CHECKS);
  const given: ProfileOptions = {
    ...options,
    snapLength: options.snapLength ?? options.stepHeight,
    minSlideDegrees: options.minSlideDegrees ?? (options.keepSpeed ? KEEP_SPEED_MIN_SLIDE_DEGREES : 0),
    faceMovement: options.faceMovement ?? !options.faceControl,
  };
  const entries = Object.entries(SETTINGS).map(([name, [fallback]]) => [
    name,
    given[name as keyof ProfileOptions] ?? fallback,
  ]);
  const settings = Object.fromEntries(entries) as ProfileSettings;
  const { maxSlopeDegrees, catchAirDegrees, minSlideDegrees, planeNormal } = settings;
  const crease = degrees(maxSlopeDegrees / 2).sin;
  return {
    ...settings,
    collisionMask: settings.collisionMask | 0,
    floorY: degrees(maxSlopeDegrees + SLOPE_SLACK_DEGREES).cos,
    creaseSineSquared: crease * crease,
    catchAirCosine: catchAirDegrees === null ? -1 : degrees(catchAirDegrees).cos,
    headOnCosine: minSlideDegrees > 0 ? degrees(minSlideDegrees).cos : 2,
    plane: planeNormal && unit(planeNormal[0], planeNormal[1], planeNormal[2]),
    groundPlane: planeNormal && unit(planeNormal[0], 0, planeNormal[2]),
  };
}

function degrees(angle: number): Angle {
  return angleOf(angle * RADIANS_PER_DEGREE);
}

function unit(x: number, y: number, z: number): Vec3 | null {
  const v = Object.assign(new Vec3(), { x, y, z });
  return v.normalize() ? v : null;
}
