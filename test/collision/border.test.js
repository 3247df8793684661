// Boxes and cylinders with rounded edges.
import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addCollider, getStaticTriangles, raycast } from '../../src/index.ts';
import { SKIN } from '../support/scene.js';
import { createStage } from '../support/stage.js';

const SHAPES = {
  box: (height) => ({ box: [8, height, 8] }),
  cylinder: (height) => ({ cylinder: { radius: 4, height } }),
};
const BORDERS = Object.keys(SHAPES).flatMap((name) => [0.001, 0.02, 0.1, 0.3].map((border) => [name, border]));

/** Walks at a block that rises `top` metres from the floor, and whose side is at x = 1. */
function walkAt(name, borderRadius, top) {
  const stage = createStage();
  stage.collider({ ...SHAPES[name](4), position: [5, top - 2, 0], borderRadius });
  const actor = stage.spawn([0, SKIN, 0]);
  stage.world.characters.Input.x[actor.eid] = 0.5;
  stage.run(2);
  return actor;
}

test.each(BORDERS)('a walker steps on to a %s with a border of %d m, but not on to a high one', (name, border) => {
  const [low, high] = [0.4, 1].map((top) => walkAt(name, border, top));
  expect(low.y).toBeCloseTo(0.4 + SKIN, 3);
  expect(low.events('LeftLedge')).toEqual([]);
  expect(high.y).toBeCloseTo(SKIN, 3);
});

test.each(BORDERS)('the edge of a %s with a border of %d m is a quarter circle within its size', (name, border) => {
  const stage = createStage({ floor: false });
  const { world } = stage;
  stage.collider({ ...SHAPES[name](8), borderRadius: border });
  expect(raycast(world, [0, 9, 0], [0, -1, 0], 99).distance).toBeCloseTo(5, 3);
  expect(raycast(world, [9, 9, 0], [-1, -1, 0], 99).distance).toBeCloseTo((5 + border) * Math.SQRT2 - border, 3);
  expect(Math.max(...getStaticTriangles(world))).toBeCloseTo(4, 9);
});

test.each([
  [{ box: [1, 0.2, 1], borderRadius: 0.11 }, /borderRadius.*0\.1/],
  [{ box: [1, 1, 1], borderRadius: Number.NaN }, /borderRadius/],
  [{ sphere: 1, borderRadius: 0.1 }, /only for a box or a cylinder/],
])('%j is refused', (options, message) => {
  const { world } = createStage();
  expect(() => addCollider(world, addEntity(world), options)).toThrow(message);
});
