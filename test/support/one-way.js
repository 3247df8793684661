// Floors that follow an outline of `[x, y]` points, from left to right.
import { rotationAbout } from './layout.js';
import { cos, sin } from './shapes.js';

const HALF_WIDTH = 5;
const THICKNESS = 0.2;

/** A mesh whose triangles all face upwards. */
export const ribbon = (outline) => ({
  positions: outline.flatMap(([x, y]) => [x, y, -HALF_WIDTH, x, y, HALF_WIDTH]),
  indices: outline.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner)),
});

/** The options of a box whose top runs from one point to the next. */
export function plankBetween([x0, y0], [x1, y1]) {
  const degrees = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  return {
    box: [Math.hypot(x1 - x0, y1 - y0), THICKNESS, 2 * HALF_WIDTH],
    position: [(x0 + x1 + THICKNESS * sin(degrees)) / 2, (y0 + y1 - THICKNESS * cos(degrees)) / 2, 0],
    rotation: rotationAbout('z', degrees),
  };
}
