// Settings that many characters share. `MovementMode.profile` picks one.

import type { ReadonlyVec3 } from 'gl-matrix';
import { ALL_LAYERS } from '../collision/filter';
import { DOUBLE_ZERO } from '../math/double-zero';
import type { Vec3 } from '../math/vec3';
import { MAX_SPEED } from './limits';

/** The crouched share of the standing height, unless the profile gives a height. */
export const CROUCHED_SHARE = 0.6;

/** Every setting, with its default. A class, because V8 keeps an instance's numbers unboxed. */
export class ProfileSettings {
  /** The name by which saves find the profile. Without a name, they go by the profile's number. */
  name: string | null = null;

  /** Metres a second, at full input. */
  maxSpeed = 5;
  /** Metres a second: the least speed limit, however slight the input. */
  minAnalogSpeed = 0;
  /** Metres a second squared, at full input. */
  acceleration = 20;
  /** Accelerate fully at all times: along the input, else the velocity, else the facing. */
  forceAcceleration = false;
  /** Per second. How quickly velocity turns towards the input, and part of braking. */
  groundFriction = 8;
  /** Metres a second squared, without input. */
  brakingDeceleration = 20;
  /** Multiplies friction while braking. */
  brakingFactor = 2;
  /** Per second. Replaces the mode's friction while braking. */
  brakingFriction: number | null = null;

  /** The highest step, in metres, from one floor contact to the next. */
  stepHeight = 0.45;
  /** The steepest floor, inclusive. */
  maxSlopeDegrees = 45;
  /** How far down, in metres, a walker follows its floor. `stepHeight` unless given. */
  snapLength = 0.45;
  /** The gap, in metres, that the capsule keeps from everything. */
  skin = 0.01;
  /** The width, in metres, of the foot's rim that cannot stand on an edge by itself. */
  perchThreshold = 0;
  /** How much further down, in metres, ground may be and still let the rim stand. */
  perchExtraHeight = 0.4;
  /** When false, a walker stops at a ledge or slides along its edge. */
  walkOffLedges = true;
  /** A walker takes off where the slope turns down by more than this. */
  catchAirDegrees: number | null = null;
  /** Keep the speed along a slope, and not the horizontal speed. */
  constantSpeedOnSlopes = false;

  /** Metres a second squared, downwards. `setGravity` overrides this for one character. */
  gravity = 9.81;
  /** Multiplies gravity on the way down. */
  fallGravityScale = 1;
  /** Multiplies gravity on a jump's way up, while `Input.jumpHeld` is 0. */
  jumpCutScale = 1;
  /** Metres a second: the fastest fall. */
  terminalSpeed = 40;
  /** Metres a second, upwards, at the start of a jump. */
  jumpSpeed = 4.2;
  /** Jumps between landings. */
  maxJumps = 1;
  /** Seconds for which holding jump suspends gravity. */
  jumpHoldTime = 0;
  /** Seconds after walking off a ledge in which a press still jumps. */
  coyoteTime = 0.1;
  /** Seconds before landing in which a press jumps on landing. */
  jumpBufferTime = 0.1;
  /** The share of `acceleration` that works in the air. */
  airControl = 0.35;
  /** Multiplies `airControl`, up to 1, below `airBoostSpeed`. */
  airBoost = 2;
  /** Metres a second: the horizontal speed below which `airBoost` applies. */
  airBoostSpeed = 0.25;
  /** Per second. Takes the place of `groundFriction` in the air. */
  airFriction = 0;
  /** Metres a second squared, in the air without input. */
  airBrakingDeceleration = 0;

  /** Metres a second. Takes the place of `maxSpeed` while crouched. */
  crouchSpeed = 2.5;
  /** Metres. 0.6 of the standing height unless given, and never less than twice the radius. */
  crouchHeight: number | null = null;

  /** Metres a second: the speed limit in `Mode.Flying`. */
  flySpeed = 6;
  /** A flyer without input stops dead. */
  flyStopsAtOnce = false;
  /** Metres a second: the speed limit in `Mode.Swimming`. */
  swimSpeed = 3;
  /** A swimmer floats with 1 / buoyancy of its height under water. */
  buoyancy = 1.25;
  /** Per second, for swimming and flying. */
  fluidFriction = 0.3;
  /** Metres a second squared, for swimming and flying without input. */
  fluidBrakingDeceleration = 8;

  /** Metres a second: the speed limit in `Mode.Floating`. */
  floatSpeed = 12;
  /** Metres a second squared, for floating at full input. */
  floatAcceleration = 40;
  /** Metres a second squared, for floating without input. */
  floatDeceleration = 80;
  /** Per second. How quickly a floating velocity turns towards the input. */
  floatTurningBoost = 8;

  /** Multiplies gravity in `Mode.Projectile`. */
  projectileGravityScale = 1;
  /** Metres a second: the speed limit in `Mode.Projectile`. */
  projectileMaxSpeed = MAX_SPEED;
  /** When false, a projectile stops at its first hit. */
  bounces = true;
  /** The share of the speed into a surface that a bounce gives back. */
  bounciness = 0.6;
  /** The share of the speed along a surface that a bounce takes, and the coefficient of friction in a slide. */
  bounceFriction = 0.2;
  /** Metres a second. Slower than this, a projectile does not bounce, and comes to rest where it is held. */
  restSpeed = 0.05;
  /** A projectile points along its velocity. */
  faceVelocity = false;

  /** A nav-walker is blocked by the level's walls as well as by the navmesh's border. */
  navSweep = false;
  /**
   * A nav-walker takes its height from the real floor,
   * if that is within `navFloorAbove` and `navFloorBelow` of the navmesh.
   */
  navFloorHeight = false;
  /** How far above the navmesh the real floor may be, as a share of the capsule's height. */
  navFloorAbove = 0.25;
  /** How far below the navmesh the real floor may be, as a share of the capsule's height. */
  navFloorBelow = 0.5;

  /** Kilograms. */
  mass = 70;
  /** Newtons. The hardest that the character pushes a collider that has a mass. */
  maxPushForce = 500;
  /** How much of a moving base's velocity the character keeps on leaving the base. */
  inheritVelocity: 'full' | 'noDownward' | 'none' = 'full';
  /** Seconds in which half of the velocity inherited from a base fades in the air. With null, none fades. */
  inheritedHalfLife: number | null = null;
  /** Let a base that turns turn the facing and the control rotation too. */
  turnWithBase = true;

  /** Report a `Hit` event for each surface or character that blocks a move. */
  hitEvents = true;
  /** Report a `Moved` event in each tick that moves the character. */
  moveEvents = false;

  /** Surfaces that one move may slide along. */
  maxSlides = 6;
  /** Lose no horizontal speed to a glancing wall. */
  keepSpeed = false;
  /** A wall met within this angle of head-on stops the character. 15 with `keepSpeed` and 0 without, unless given. */
  minSlideDegrees = 0;
  /** When false, a ceiling stops a rise and does not deflect the character sideways. */
  slideOnCeilings = true;
  /** The normal of a plane that all movement keeps to. */
  planeNormal: ReadonlyVec3 | null = null;
  /** A bit for each layer of colliders that blocks the character. 0 turns collision off. */
  collisionMask = ALL_LAYERS;
  /** Seconds. Longer ticks are split. */
  maxSubstep = 0.05;
  /** The most sub-steps in a tick. The last one takes all the time that is left. */
  maxSubsteps = 8;

  /** Whether the character blocks, and is blocked by, other characters that have this set. */
  characterCollision = true;
  /** A bit for each group that the character is in. */
  characterLayers = 1;
  /** The `characterLayers` that the character collides with. Both of a pair have to agree. */
  characterMask = ALL_LAYERS;
  /** The character pushes others out of its way, the more so the greater its `mass`. */
  pushesCharacters = false;
  /** Another character's head is a floor, and carries the character. Without this, the character slides off. */
  standsOnCharacters = false;
  /** The character passes through others, and reports a `Hit` on entering each one that would have blocked it. */
  piercesCharacters = false;
  /** The character steers round others while walking or nav-walking. */
  avoidance = false;
  /** The `characterLayers` that the character steers round. */
  avoidanceMask = ALL_LAYERS;
  /** Of a pair who both steer, the one with more weight does less. */
  avoidanceWeight = 1;
  /** Metres. Avoidance heeds only the characters within this gap. */
  avoidanceRange = 2.5;
  /** Seconds. Avoidance heeds only the collisions that would happen within this time. */
  avoidanceHorizon = 1;

  /** Turn towards the acceleration. The default is false if `faceControl` is set. */
  faceMovement = true;
  /** Turn towards the control rotation, unless `faceMovement` is set. */
  faceControl = false;
  /** Degrees a second of yaw. 0 locks the axis, and a negative rate is instant. */
  yawRateDegrees = 360;
  /** Degrees a second of pitch. 0 locks the axis, and a negative rate is instant. */
  pitchRateDegrees = 0;
  /** Degrees a second of roll. 0 locks the axis, and a negative rate is instant. */
  rollRateDegrees = 0;
  /** Take the yaw from the control rotation at once. */
  copyControlYaw = false;
  /** Take the pitch from the control rotation at once. */
  copyControlPitch = false;
  /** Take the roll from the control rotation at once. */
  copyControlRoll = false;
  /** Have neither pitch nor roll, unless they are copied. With null, the character is upright while on foot. */
  upright: boolean | null = null;
  /** Keep turning towards the movement or the control rotation while an animation gives root motion. */
  turnDuringRootMotion = false;

  /** Seconds over which the drawn height catches up after a step. 0 turns the smoothing off. */
  stepSmoothingTime = 0.06;
}

/** The settings, with what the systems would otherwise work out for every character. */
export class Profile extends ProfileSettings {
  /** The options that the game gave. `updateProfile` derives the dependent defaults from them again. */
  given: object = {};
  /** The least `y` of a floor's normal. */
  minWalkableNormalY = 0;
  /** The square of the sine of the steepest crease that supports a wedged character. */
  creaseSineSquared = 0;
  /** The cosine of `catchAirDegrees`, or -1 if a walker never takes off. */
  catchAirCosine = 0;
  /** The cosine of `minSlideDegrees`, or above 1 if no wall counts as head-on. */
  headOnCosine = 0;
  /** A bit for each `FastPath` that these settings allow. */
  fastPaths = 0;
  /** Metres. The furthest that a step or a snap takes a walker up or down. */
  climb = DOUBLE_ZERO;
  /** The traits that every agent with this profile has. */
  agentTraits = 0;
  /** Whether no setting changes how a wall deflects a move. */
  slidesFreely = true;
  /** `planeNormal` at unit length. */
  plane: Vec3 | null = null;
}
