// The valid range of every setting, and what is derived from them.
import { Vec3 } from '../collision/vec3';
import { MAX_HEIGHT, MAX_SPEED } from '../components/limits';
import { Profile, type ProfileSettings } from '../components/profile';
import { type Angle, angleOf, RADIANS_PER_DEGREE } from '../systems/angle';
import { MOST_PLANES } from '../systems/motion/planes';
import {
  between,
  bits,
  type Check,
  checkOptions,
  direction,
  flag,
  oneOf,
  orNull,
  reject,
  wholeBetween,
} from './checks';

export type ProfileOptions = { [Name in keyof ProfileSettings]?: ProfileSettings[Name] | undefined };

const speed = between(0, MAX_SPEED);
const rate = between(0, 1e9);
const length = between(0, MAX_HEIGHT);
const seconds = between(0, 3600);
const turnRate = between(-1e9, 1e9);
const onlyFalse: Check = (name, value) => {
  if (value !== false) reject(name, 'false, because characters cannot collide with one another yet', value);
};

const CHECKS: Record<keyof ProfileSettings, Check> = {
  maxSpeed: speed,
  minAnalogSpeed: speed,
  acceleration: rate,
  forceAcceleration: flag,
  groundFriction: rate,
  brakingDeceleration: rate,
  brakingFactor: rate,
  brakingFriction: orNull(rate),

  stepHeight: length,
  maxSlopeDegrees: between(0, 89),
  snapLength: length,
  skin: between(0.001, 1),
  perchThreshold: length,
  perchExtraHeight: length,
  walkOffLedges: flag,
  catchAirDegrees: orNull(between(0, 180)),
  constantSpeedOnSlopes: flag,

  gravity: rate,
  terminalSpeed: speed,
  jumpSpeed: speed,
  maxJumps: wholeBetween(0, 1e9),
  jumpHoldTime: seconds,
  coyoteTime: seconds,
  jumpBufferTime: seconds,
  airControl: between(0, 1),
  airBoost: rate,
  airBoostSpeed: speed,
  airFriction: rate,
  airBrakingDeceleration: rate,

  crouchSpeed: speed,
  crouchHeight: orNull(length),

  mass: between(1e-3, 1e9),
  maxPushForce: rate,
  inheritVelocity: oneOf('full', 'noDownward', 'none'),
  inheritedHalfLife: orNull(between(1e-3, 3600)),
  turnWithBase: flag,

  hitEvents: flag,
  moveEvents: flag,

  maxSlides: wholeBetween(0, MOST_PLANES - 1),
  keepSpeed: flag,
  minSlideDegrees: between(0, 90),
  slideOnCeilings: flag,
  planeNormal: orNull(direction),
  collisionMask: bits,
  characterCollision: onlyFalse,
  maxSubstep: between(1e-4, 3600),
  maxSubsteps: wholeBetween(1, 256),

  faceMovement: flag,
  faceControl: flag,
  yawRateDegrees: turnRate,
  pitchRateDegrees: turnRate,
  rollRateDegrees: turnRate,
  copyControlYaw: flag,
  copyControlPitch: flag,
  copyControlRoll: flag,
  upright: flag,

  stepSmoothingTime: seconds,
};

/** Slopes up to this much over the limit are floors, so that rounding never decides one at the limit. */
const SLOPE_SLACK_DEGREES = 0.5;
/** With `keepSpeed`, a wall met more squarely than this would fling the character sideways. */
const KEEP_SPEED_MIN_SLIDE_DEGREES = 15;

export function createProfile(options: ProfileOptions): Profile {
  checkOptions('defineProfile', options, CHECKS);
  const given = Object.entries({
    ...options,
    snapLength: options.snapLength ?? options.stepHeight,
    minSlideDegrees: options.minSlideDegrees ?? (options.keepSpeed ? KEEP_SPEED_MIN_SLIDE_DEGREES : 0),
    faceMovement: options.faceMovement ?? !options.faceControl,
    collisionMask: options.collisionMask && options.collisionMask | 0,
  }).filter(([, value]) => value !== undefined);
  const profile = Object.assign(new Profile(), Object.fromEntries(given));
  derive(profile);
  return profile;
}

function derive(profile: Profile): void {
  const { maxSlopeDegrees, catchAirDegrees, minSlideDegrees, planeNormal } = profile;
  const crease = degrees(maxSlopeDegrees / 2).sin;
  const copies = profile.copyControlYaw || profile.copyControlPitch || profile.copyControlRoll;
  profile.floorY = degrees(maxSlopeDegrees + SLOPE_SLACK_DEGREES).cos;
  profile.creaseSineSquared = crease * crease;
  profile.catchAirCosine = catchAirDegrees === null ? -1 : degrees(catchAirDegrees).cos;
  profile.headOnCosine = minSlideDegrees > 0 ? degrees(minSlideDegrees).cos : 2;
  profile.yawsWithMovement = profile.upright && profile.faceMovement && !copies;
  profile.plane = planeNormal && new Vec3().from(planeNormal);
  profile.plane?.normalize();
}

function degrees(angle: number): Angle {
  return angleOf(angle * RADIANS_PER_DEGREE);
}
