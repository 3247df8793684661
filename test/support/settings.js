// Random profiles. Each setting has a range of plausible values here, and a test checks that none is missing.
const between = (low, high) => (random) => random(low, high);
const oneOf =
  (...choices) =>
  (random) =>
    choices[Math.floor(random(0, choices.length))];
const flag = oneOf(true, false);
const turnRate = oneOf(-1, 0, 90, 720);

export const SETTING_RANGES = {
  name: (random) => `profile ${random()}`,
  maxSpeed: between(1, 14),
  minAnalogSpeed: between(0, 3),
  acceleration: between(5, 80),
  forceAcceleration: flag,
  groundFriction: between(0, 20),
  brakingDeceleration: between(0, 60),
  brakingFactor: between(0, 3),
  brakingFriction: between(0, 9),
  stepHeight: between(0, 0.8),
  maxSlopeDegrees: between(20, 75),
  snapLength: between(0, 0.8),
  skin: between(0.002, 0.05),
  perchThreshold: between(0, 0.2),
  perchExtraHeight: between(0, 0.8),
  walkOffLedges: flag,
  catchAirDegrees: between(2, 40),
  constantSpeedOnSlopes: flag,
  gravity: between(2, 30),
  fallGravityScale: between(0.5, 3),
  jumpCutScale: between(1, 4),
  terminalSpeed: between(3, 60),
  jumpSpeed: between(1, 9),
  maxJumps: oneOf(0, 2, 3),
  jumpHoldTime: between(0, 0.3),
  coyoteTime: between(0, 0.3),
  jumpBufferTime: between(0, 0.3),
  airControl: between(0, 1),
  airBoost: between(0, 4),
  airBoostSpeed: between(0, 2),
  airFriction: between(0, 2),
  airBrakingDeceleration: between(0, 9),
  crouchSpeed: between(0.5, 6),
  crouchHeight: between(0.5, 1.5),
  flySpeed: between(1, 12),
  flyStopsAtOnce: flag,
  swimSpeed: between(1, 6),
  buoyancy: between(0, 2),
  fluidFriction: between(0, 3),
  fluidBrakingDeceleration: between(0, 20),
  floatSpeed: between(1, 20),
  floatAcceleration: between(5, 80),
  floatDeceleration: between(0, 90),
  floatTurningBoost: between(0, 20),
  projectileGravityScale: between(-1, 2),
  projectileMaxSpeed: between(1, 40),
  bounces: flag,
  bounciness: between(0, 1),
  bounceFriction: between(0, 1),
  restSpeed: between(0, 0.5),
  faceVelocity: flag,
  navSweep: flag,
  navFloorHeight: flag,
  navFloorAbove: between(0, 0.5),
  navFloorBelow: between(0, 1),
  mass: between(5, 900),
  maxPushForce: between(0, 5000),
  inheritVelocity: oneOf('noDownward', 'none'),
  inheritedHalfLife: between(0.05, 2),
  turnWithBase: flag,
  hitEvents: flag,
  moveEvents: flag,
  maxSlides: oneOf(0, 1, 2, 15),
  keepSpeed: flag,
  minSlideDegrees: between(0, 40),
  slideOnCeilings: flag,
  planeNormal: oneOf([0, 0, 1], [1, 0, 1], [1, 0.2, 0]),
  collisionMask: oneOf(0, 1, 3),
  maxSubstep: between(0.005, 0.1),
  maxSubsteps: oneOf(1, 2, 20),
  characterCollision: flag,
  characterLayers: oneOf(1, 2, 3),
  characterMask: oneOf(1, 2, 3),
  pushesCharacters: flag,
  standsOnCharacters: flag,
  piercesCharacters: flag,
  avoidance: flag,
  avoidanceMask: oneOf(1, 2),
  avoidanceWeight: between(0.2, 5),
  avoidanceRange: between(1, 5),
  avoidanceHorizon: between(0.3, 3),
  faceMovement: flag,
  faceControl: flag,
  yawRateDegrees: turnRate,
  pitchRateDegrees: turnRate,
  rollRateDegrees: turnRate,
  copyControlYaw: flag,
  copyControlPitch: flag,
  copyControlRoll: flag,
  upright: flag,
  turnDuringRootMotion: flag,
  stepSmoothingTime: between(0, 0.2),
};

/** The defaults, then for each setting a profile that changes it and a few others. Few, so that most stay on the fast path. */
export function generateProfiles(random, defaults) {
  const names = Object.keys(SETTING_RANGES);
  const changed = (name) => {
    const value = SETTING_RANGES[name](random);
    return value === defaults[name] ? changed(name) : value;
  };
  const changing = (first) => [first, ...names.filter(() => random() < 0.04)].map((name) => [name, changed(name)]);
  return [{}, ...names.map((name) => Object.fromEntries(changing(name)))];
}
