// Which settings the fast paths can cope with. A new setting does not compile until it is classed here.
import { ProfileSettings } from './profile';

export enum FastPath {
  /** Fetching a chunk's first sweeps in one batch, and committing the moves that are clear. */
  ClearMove = 1,
  /** Fetching a chunk's ground casts in one batch, and committing the floors that are where they should be. */
  SteadyFloor = 2,
  /** Skipping the rotation of a character on foot that faces its input already. */
  FacesInput = 4,
}

const EVERY_PATH = FastPath.ClearMove | FastPath.SteadyFloor | FastPath.FacesInput;
/** No value of the setting changes what any fast path has to do. */
const FIT = 0;

/** For each setting, the fast paths that any value but the default rules out. */
const UNFIT_FOR: Record<keyof ProfileSettings, number> = {
  name: FIT,
  maxSpeed: FIT,
  minAnalogSpeed: FIT,
  acceleration: FIT,
  forceAcceleration: FIT,
  groundFriction: FIT,
  brakingDeceleration: FIT,
  brakingFactor: FIT,
  brakingFriction: FIT,
  stepHeight: FIT,
  maxSlopeDegrees: FIT,
  snapLength: FIT,
  skin: FIT,
  perchThreshold: FIT,
  perchExtraHeight: FIT,
  walkOffLedges: FIT,
  catchAirDegrees: FastPath.SteadyFloor,
  constantSpeedOnSlopes: FIT,
  gravity: FIT,
  fallGravityScale: FIT,
  jumpCutScale: FIT,
  terminalSpeed: FIT,
  jumpSpeed: FIT,
  maxJumps: FIT,
  jumpHoldTime: FIT,
  coyoteTime: FIT,
  jumpBufferTime: FIT,
  airControl: FIT,
  airBoost: FIT,
  airBoostSpeed: FIT,
  airFriction: FIT,
  airBrakingDeceleration: FIT,
  crouchSpeed: FIT,
  crouchHeight: FIT,
  flySpeed: FIT,
  flyStopsAtOnce: FIT,
  swimSpeed: FIT,
  buoyancy: FIT,
  fluidFriction: FIT,
  fluidBrakingDeceleration: FIT,
  floatSpeed: FIT,
  floatAcceleration: FIT,
  floatDeceleration: FIT,
  floatTurningBoost: FIT,
  projectileGravityScale: FIT,
  projectileMaxSpeed: FIT,
  bounces: FIT,
  bounciness: FIT,
  bounceFriction: FIT,
  restSpeed: FIT,
  faceVelocity: FIT,
  navSweep: FIT,
  navFloorHeight: FIT,
  navFloorAbove: FIT,
  navFloorBelow: FIT,
  mass: FIT,
  maxPushForce: FIT,
  inheritVelocity: FIT,
  inheritedHalfLife: FIT,
  turnWithBase: FIT,
  hitEvents: FIT,
  moveEvents: FIT,
  maxSlides: FIT,
  keepSpeed: FIT,
  minSlideDegrees: FIT,
  slideOnCeilings: FIT,
  planeNormal: FastPath.ClearMove,
  collisionMask: FIT,
  maxSubstep: FIT,
  maxSubsteps: FIT,
  characterCollision: FIT,
  characterLayers: FIT,
  characterMask: FIT,
  pushesCharacters: FIT,
  standsOnCharacters: FIT,
  piercesCharacters: FIT,
  avoidance: FIT,
  avoidanceMask: FIT,
  avoidanceWeight: FIT,
  avoidanceRange: FIT,
  avoidanceHorizon: FIT,
  faceMovement: FastPath.FacesInput,
  faceControl: FIT,
  yawRateDegrees: FIT,
  pitchRateDegrees: FIT,
  rollRateDegrees: FIT,
  copyControlYaw: FastPath.FacesInput,
  copyControlPitch: FastPath.FacesInput,
  copyControlRoll: FastPath.FacesInput,
  upright: FIT,
  turnDuringRootMotion: FIT,
  stepSmoothingTime: FIT,
};

const DEFAULTS = new ProfileSettings();

/** The `FastPath` bits that some settings allow. */
export function fastPathsOf(settings: ProfileSettings): number {
  const names = Object.keys(UNFIT_FOR) as (keyof ProfileSettings)[];
  return names.reduce(
    (paths, name) => (settings[name] === DEFAULTS[name] ? paths : paths & ~UNFIT_FOR[name]),
    EVERY_PATH,
  );
}
