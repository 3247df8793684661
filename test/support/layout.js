// Places, rotations and distances for a stage, in metres and degrees.
import { RADIUS, SKIN } from './scene.js';
import { cos, sin, tan, times } from './shapes.js';

/** The quaternion of a turn about 'x', 'y' or 'z'. */
export const rotationAbout = (axis, degrees) => [
  ...['x', 'y', 'z'].map((name) => (name === axis ? sin(degrees / 2) : 0)),
  cos(degrees / 2),
];

export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

/** The `box` and `position` options of a box between two corners. */
export const boxBetween = (min, max) => ({
  box: max.map((value, i) => value - min[i]),
  position: max.map((value, i) => (value + min[i]) / 2),
});

/** A mesh of level rectangles, each `[x0, x1, z0, z1, y]`. */
export const sheets = (...rectangles) => ({
  positions: rectangles.flatMap(([x0, x1, z0, z1, y]) => [x0, y, z0, x0, y, z1, x1, y, z1, x1, y, z0]),
  indices: rectangles.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)),
});

/** Radians. Close to the golden angle, which spreads the points of a spiral evenly. */
const SPIRAL_TURN = 2.4;

/** Places on the floor with room for a default capsule each, from `inner` metres outwards. */
export const spiral = (count, inner) =>
  times(count, (i) => {
    const radius = inner + 0.6 * Math.sqrt(i + 1);
    return [radius * Math.cos(i * SPIRAL_TURN), SKIN, radius * Math.sin(i * SPIRAL_TURN)];
  });

/** Where the feet of a default capsule rest on `stage.slope(degrees)`. */
export const onSlope = (degrees, x = 0) => [x, x * tan(degrees) + (RADIUS + SKIN) / cos(degrees) - RADIUS, 0];

/** The penetration depth of two upright actors. Negative when they are apart. */
export function penetration(a, b) {
  const above = (upper, lower) => upper.y + upper.radius - (lower.y + lower.height - lower.radius);
  const rise = Math.max(above(a, b), above(b, a), 0);
  return a.radius + b.radius - Math.hypot(a.x - b.x, rise, a.z - b.z);
}

export const deepestPenetration = (actors) =>
  actors.reduce((deepest, a, i) => Math.max(deepest, ...actors.slice(0, i).map((b) => penetration(a, b))), -Infinity);
