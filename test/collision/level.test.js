import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addMesh, createScene, internals } from '../support/scene.js';
import { terrain, times } from '../support/shapes.js';

test('a level that outgrows the first memory keeps working, and gives its memory back for reuse', () => {
  const scene = createScene();
  const { level } = internals(scene.world);
  const first = level.bytes;
  const big = terrain(150, () => -5);
  const load = () => times(4, () => addMesh(scene.world, big));
  for (const eid of load()) removeEntity(scene.world, eid);
  const grown = level.bytes;
  for (const eid of load()) removeEntity(scene.world, eid);
  expect(grown).toBeGreaterThan(first);
  expect(level.bytes).toBe(grown);
  expect(scene.hold(1, 0).step(30)).toMatchObject({ grounded: true, vx: 5 });
});
