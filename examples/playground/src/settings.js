// What the panel changes. `player` and `crowd` are profile settings, as `updateProfile` takes them.
export const MAX_CROWD = 50_000;

export const settings = {
  count: 1500,
  threads: 1,
  debug: false,
  crowd: { characterCollision: true, avoidance: false, maxSpeed: 2 },
  player: {
    maxSpeed: 5,
    acceleration: 30,
    jumpSpeed: 6.5,
    gravity: 16,
    airControl: 0.5,
    maxJumps: 1,
    stepHeight: 0.45,
    maxSlopeDegrees: 45,
  },
};
