import { expect, test } from 'vitest';
import { defineMesh, findFreePosition, updateCollider } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { distance } from '../../support/layout.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { box } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const CUBE = box([-3, 0, -3], [3, 8, 3]);

testOver(
  'a solid mesh pushes a character out by its nearest side',
  { x: [0.5, 2.8], first: ['mesh', 'character'], scale: [1, -1] },
  ({ x, first, scale }) => {
    const stage = createStage();
    const hero = stage.spawn([x, SKIN, 0]);
    if (first === 'character') stage.run(0.5);
    stage.collider({ mesh: CUBE, solid: true, scale: [scale, 1, 1] });
    stage.run(0.5);
    expect(distance(hero.position, [3 + RADIUS + SKIN, SKIN, 0])).toBeLessThan(SKIN);
  },
);

test('a mesh is a surface by default, and a solid one leaves its hollows alone', () => {
  const stage = createStage();
  const room = box([-2, 0, -2], [2, 4, 2]);
  const shell = {
    positions: [...CUBE.positions, ...room.positions],
    indices: [...CUBE.indices, ...room.indices.map((i) => i + CUBE.positions.length / 3)],
  };
  stage.collider({ mesh: CUBE, position: [20, 0, 0] });
  stage.collider({ mesh: shell, solid: true });
  const heroes = [20, 0].map((x) => stage.spawn([x, SKIN, 0]));
  stage.run(0.5);
  expect(heroes.map(({ x }) => x)).toEqual([20, 0]);
});

test('no place in a solid mesh is free', () => {
  const stage = createStage();
  stage.collider({ mesh: defineMesh(stage.world, CUBE), solid: true });
  expect(findFreePosition(stage.world, { position: [1, SKIN, 0] })[0]).toBeNear(3 + RADIUS + SKIN, SKIN);
});

test('a mesh that is not closed cannot be solid', () => {
  const stage = createStage({ floor: false });
  const open = { positions: CUBE.positions, indices: CUBE.indices.slice(3) };
  expect(() => stage.collider({ mesh: open, solid: true })).toThrow(/closed mesh/);
  expect(stage.topAt(0, 0)).toBeUndefined();
  const surface = stage.collider({ mesh: open });
  expect(() => updateCollider(stage.world, surface, { solid: true })).toThrow(/closed mesh/);
  expect(stage.topAt(0, 0)).toBeNear(8, 1e-3);
});
