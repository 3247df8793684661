import { expect, test } from 'vitest';
import { Planes } from '../../math/planes.ts';
import { Vec3 } from '../../math/vec3.ts';
import { cos, sin } from '../support/shapes.js';

const heading = (degrees) => Object.assign(new Vec3(), { x: cos(degrees), z: sin(degrees) });

test.each([10, 25, 40, 80])('nothing at all is left of a move into a corner, with walls %d degrees off', (degrees) => {
  const planes = new Planes();
  for (const side of [-1, 1]) planes.add(heading(187 + side * degrees));
  const move = heading(3);
  planes.slide(move);
  expect(move.isZero()).toBe(true);
});
