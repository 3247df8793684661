// The valid range of every setting, and what is derived from them.

import { COLLIDES, PUSHES, STANDS_ON_AGENTS } from '../../collision/agent-layout';
import { fastPathsOf } from '../../components/fast-paths';
import { MAX_HEIGHT, MAX_SCALE, MAX_SPEED } from '../../components/limits';
import { Profile, type ProfileSettings } from '../../components/profile';
import { type Angle, angleOf, RADIANS_PER_DEGREE } from '../../math/angle';
import { MAX_PLANES } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import {
  between,
  bits,
  type Check,
  checkOptions,
  copyOptions,
  direction,
  flag,
  type Optional,
  oneOf,
  orNull,
  reject,
  wholeBetween,
} from './checks';

export type ProfileOptions = Optional<ProfileSettings>;

const speed = between(0, MAX_SPEED);
const rate = between(0, 1e9);
const length = between(0, MAX_HEIGHT);
const seconds = between(0, 3600);
const share = between(0, 1);
const turnRate = between(-1e9, 1e9);

/** A name goes into every save that uses its profile, and so into every update that a client is sent. */
const MAX_NAME_LENGTH = 32;
const label: Check = (name, value) => {
  if (typeof value !== 'string' || value.length === 0 || value.length > MAX_NAME_LENGTH)
    reject(name, `a string of 1 to ${MAX_NAME_LENGTH} characters`, value);
};

export const PROFILE_CHECKS: Record<keyof ProfileSettings, Check> = {
  name: orNull(label),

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
  fallGravityScale: between(0, MAX_SCALE),
  jumpCutScale: between(0, MAX_SCALE),
  terminalSpeed: speed,
  jumpSpeed: speed,
  maxJumps: wholeBetween(0, 1e9),
  jumpHoldTime: seconds,
  coyoteTime: seconds,
  jumpBufferTime: seconds,
  airControl: share,
  airBoost: rate,
  airBoostSpeed: speed,
  airFriction: rate,
  airBrakingDeceleration: rate,

  crouchSpeed: speed,
  crouchHeight: orNull(length),

  flySpeed: speed,
  flyStopsAtOnce: flag,
  swimSpeed: speed,
  buoyancy: between(0, 1000),
  fluidFriction: rate,
  fluidBrakingDeceleration: rate,

  floatSpeed: speed,
  floatAcceleration: rate,
  floatDeceleration: rate,
  floatTurningBoost: rate,

  projectileGravityScale: between(-1000, 1000),
  projectileMaxSpeed: speed,
  bounces: flag,
  bounciness: share,
  bounceFriction: share,
  restSpeed: speed,
  faceVelocity: flag,

  navSweep: flag,
  navFloorHeight: flag,
  navFloorAbove: between(0, 10),
  navFloorBelow: between(0, 10),

  mass: between(1e-3, 1e9),
  maxPushForce: rate,
  inheritVelocity: oneOf('full', 'noDownward', 'none'),
  inheritedHalfLife: orNull(between(1e-3, 3600)),
  turnWithBase: flag,

  hitEvents: flag,
  moveEvents: flag,

  maxSlides: wholeBetween(0, MAX_PLANES - 1),
  keepSpeed: flag,
  minSlideDegrees: between(0, 90),
  slideOnCeilings: flag,
  planeNormal: orNull(direction),
  collisionMask: bits,
  maxSubstep: between(1e-4, 3600),
  maxSubsteps: wholeBetween(1, 256),

  characterCollision: flag,
  characterLayers: bits,
  characterMask: bits,
  pushesCharacters: flag,
  standsOnCharacters: flag,
  piercesCharacters: flag,
  avoidance: flag,
  avoidanceMask: bits,
  avoidanceWeight: between(1e-6, 1e6),
  avoidanceRange: length,
  avoidanceHorizon: seconds,

  faceMovement: flag,
  faceControl: flag,
  yawRateDegrees: turnRate,
  pitchRateDegrees: turnRate,
  rollRateDegrees: turnRate,
  copyControlYaw: flag,
  copyControlPitch: flag,
  copyControlRoll: flag,
  upright: orNull(flag),
  turnDuringRootMotion: flag,

  stepSmoothingTime: seconds,
};

/** Slopes up to this much over the limit are floors, so that rounding never decides one at the limit. */
const SLOPE_SLACK_DEGREES = 0.5;
/** With `keepSpeed`, a wall met more squarely than this would fling the character sideways. */
const KEEP_SPEED_MIN_SLIDE_DEGREES = 15;

export function createProfile(options: ProfileOptions): Profile {
  checkOptions('defineProfile', options, PROFILE_CHECKS);
  const given = copyOptions(options, PROFILE_CHECKS);
  const settings = Object.entries({
    ...given,
    snapLength: options.snapLength ?? options.stepHeight,
    minSlideDegrees: options.minSlideDegrees ?? (options.keepSpeed ? KEEP_SPEED_MIN_SLIDE_DEGREES : 0),
    faceMovement: options.faceMovement ?? !options.faceControl,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [
      name,
      PROFILE_CHECKS[name as keyof ProfileSettings] === bits ? (value as number) | 0 : value,
    ]);
  const profile = Object.assign(new Profile(), Object.fromEntries(settings));
  profile.given = given;
  derive(profile);
  return profile;
}

function derive(profile: Profile): void {
  const { maxSlopeDegrees, catchAirDegrees, minSlideDegrees, planeNormal } = profile;
  const crease = degrees(maxSlopeDegrees / 2).sin;
  profile.minWalkableNormalY = degrees(maxSlopeDegrees + SLOPE_SLACK_DEGREES).cos;
  profile.creaseSineSquared = crease * crease;
  profile.catchAirCosine = catchAirDegrees === null ? -1 : degrees(catchAirDegrees).cos;
  profile.headOnCosine = minSlideDegrees > 0 ? degrees(minSlideDegrees).cos : 2;
  profile.climb = Math.max(profile.stepHeight, profile.snapLength);
  profile.agentTraits =
    (profile.characterCollision && !profile.piercesCharacters ? COLLIDES : 0) |
    (profile.pushesCharacters ? PUSHES : 0) |
    (profile.standsOnCharacters ? STANDS_ON_AGENTS : 0);
  profile.slidesFreely =
    !profile.keepSpeed && profile.minSlideDegrees === 0 && profile.planeNormal === null && profile.maxSlides >= 2;
  profile.fastPaths = fastPathsOf(profile);
  profile.planeNormal = planeNormal && Array.from(planeNormal);
  profile.plane = planeNormal && new Vec3().from(planeNormal);
  profile.plane?.normalize();
}

function degrees(angle: number): Angle {
  return angleOf(angle * RADIANS_PER_DEGREE);
}
