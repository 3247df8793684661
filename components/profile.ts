// Settings that many characters share. `MovementMode.profile` picks one.

import type { ReadonlyVec3 } from 'gl-matrix';
import { ALL_LAYERS } from '../collision/filter';
import { DOUBLE_ZERO } from '../math/double-zero';
import type { Vec3 } from '../math/vec3';
import { MAX_SPEED } from './limits';

/** The crouched share of the standing height, unless the profile gives a height. */
export const CROUCHED_SHARE = 0.6;

/** Every setting, with its default. A class, because V8 keeps the numbers of one unboxed. */
export class ProfileSettings {
  /** Saves find a profile by its name, and one without a name by its number. */
  name: string | null = null;

  /** Metres a second, at full input. */
  maxSpeed = 5;
  /** The least speed limit, however slight the input. */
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
  walkOffLedges = true;
  /** A walker takes off where the slope turns down by more than this. */
  catchAirDegrees: number | null = null;
  /** Keep the speed along a slope, and not the horizontal speed. */
  constantSpeedOnSlopes = false;

  /** Metres a second squared, downwards. `setGravity` overrides it. */
  gravity = 9.81;
  /** Multiplies gravity on the way down. */
  fallGravityScale = 1;
  /** Multiplies gravity on a jump's way up, while `Input.jumpHeld` is 0. */
  jumpCutScale = 1;
  terminalSpeed = 40;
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
  airBoostSpeed = 0.25;
  airFriction = 0;
  airBrakingDeceleration = 0;

  crouchSpeed = 2.5;
  /** Metres. 0.6 of the standing height unless given, and never less than twice the radius. */
  crouchHeight: number | null = null;

  flySpeed = 6;
  /** A flyer without input stops dead. */
  flyStopsAtOnce = false;
  swimSpeed = 3;
  /** A swimmer floats with 1 / buoyancy of its height under water. */
  buoyancy = 1.25;
  /** Per second, for swimming and flying. */
  fluidFriction = 0.3;
  fluidBrakingDeceleration = 8;

  floatSpeed = 12;
  floatAcceleration = 40;
  floatDeceleration = 80;
  /** Per second. How quickly a floating velocity turns towards the input. */
  floatTurningBoost = 8;

  projectileGravityScale = 1;
  projectileMaxSpeed = MAX_SPEED;
  /** When false, a projectile stops at its first hit. */
  bounces = true;
  /** The share of the speed into a surface that a bounce gives back. */
  bounciness = 0.6;
  /** The share of the speed along it that a bounce takes. */
  bounceFriction = 0.2;
  restSpeed = 0.05;
  /** A projectile points along its velocity. */
  faceVelocity = false;

  /** A nav-walker is blocked by the level's walls as well as by the navmesh's border. */
  navSweep = false;
  /** A nav-walker takes its height from the real floor, within these shares of its height from the navmesh. */
  navFloorHeight = false;
  navFloorAbove = 0.25;
  navFloorBelow = 0.5;

  /** Kilograms. */
  mass = 70;
  /** Newtons. The hardest that it pushes a collider that has a mass. */
  maxPushForce = 500;
  /** How much of a moving base's velocity it takes along when it leaves. */
  inheritVelocity: 'full' | 'noDownward' | 'none' = 'full';
  /** Seconds in which half of that fades in the air. */
  inheritedHalfLife: number | null = null;
  /** Let a base that turns turn the facing and the control rotation too. */
  turnWithBase = true;

  hitEvents = true;
  /** An event in each tick that moves it. */
  moveEvents = false;

  /** Surfaces that one move may slide along. */
  maxSlides = 6;
  /** Lose no horizontal speed to a glancing wall. */
  keepSpeed = false;
  /** A wall met within this angle of head-on stops the character. 15 with `keepSpeed` and 0 without, unless given. */
  minSlideDegrees = 0;
  /** When false, a ceiling stops a rise without deflecting it. */
  slideOnCeilings = true;
  /** The normal of a plane that all movement keeps to. */
  planeNormal: ReadonlyVec3 | null = null;
  /** A bit for each layer of colliders that blocks the character. 0 turns collision off. */
  collisionMask = ALL_LAYERS;
  /** Seconds. Longer ticks are split. */
  maxSubstep = 0.05;
  /** The last sub-step takes all the time that is left. */
  maxSubsteps = 8;

  /** Whether it blocks, and is blocked by, other characters that have this set. */
  characterCollision = true;
  /** A bit for each group of characters that it is in. */
  characterLayers = 1;
  /** The groups that it collides with. Both of a pair have to agree. */
  characterMask = ALL_LAYERS;
  /** It moves other characters out of its way, the more the heavier it is. */
  pushesCharacters = false;
  /** One other character's head is a floor for it, and carries it. Without this it slides off. */
  standsOnCharacters = false;
  /** It passes through other characters, and reports a `Hit` as it enters each one that would have blocked it. */
  piercesCharacters = false;
  /** While it walks or nav-walks, it steers round others. */
  avoidance = false;
  /** The groups that it steers round. */
  avoidanceMask = ALL_LAYERS;
  /** Of a pair who both steer, the one with more weight does less. */
  avoidanceWeight = 1;
  /** It heeds those within this many metres of it that it would meet within this many seconds. */
  avoidanceRange = 2.5;
  avoidanceHorizon = 1;

  /** Turn towards the acceleration. It is off by default when `faceControl` is set. */
  faceMovement = true;
  /** Turn towards the control rotation, unless `faceMovement` is set. */
  faceControl = false;
  /** Degrees a second. 0 locks the axis, and a negative rate is instant. */
  yawRateDegrees = 360;
  pitchRateDegrees = 0;
  rollRateDegrees = 0;
  /** Take this axis from the control rotation at once. */
  copyControlYaw = false;
  copyControlPitch = false;
  copyControlRoll = false;
  /** Have neither pitch nor roll, unless they are copied. Unless given, it is so on foot. */
  upright: boolean | null = null;
  /** Go on turning by these rules while an animation gives root motion. */
  turnDuringRootMotion = false;

  /** Seconds over which the drawn height catches up after a step. 0 turns that off. */
  stepSmoothingTime = 0.06;
}

/** The settings, with what the systems would otherwise work out for every character. */
export class Profile extends ProfileSettings {
  /** What the game said, from which the settings that follow others are worked out anew. */
  given: object = {};
  /** The least `y` of a floor's normal. */
  minWalkableNormalY = 0;
  /** The square of the sine of the steepest crease that supports a wedged character. */
  creaseSineSquared = 0;
  /** -1 when a walker never takes off. */
  catchAirCosine = 0;
  /** Above 1 when nothing counts as head-on. */
  headOnCosine = 0;
  /** A bit for each `FastPath` that these settings allow. */
  fastPaths = 0;
  /** The furthest that a step or a snap takes a walker up or down. */
  climb = DOUBLE_ZERO;
  /** The traits that every agent with this profile has. */
  agentTraits = 0;
  /** Whether no setting changes how a wall deflects a move. */
  slidesFreely = true;
  /** `planeNormal` at unit length. */
  plane: Vec3 | null = null;
}
