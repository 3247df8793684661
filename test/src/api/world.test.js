import { addComponent, addEntity, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { disposeCharacters, stepCharacters } from '../../../src/index.ts';
import { createScene } from '../../support/scene.js';
import { terrain, times } from '../../support/shapes.js';

test('worlds share nothing', () => {
  const alone = createScene().hold(1, 0).trace(30);
  const [a, b] = [createScene().hold(1, 0), createScene({ meshes: [terrain(5, Math.sin)], radius: 0.5 }).hold(0, 1)];
  expect(times(30, () => b.step() && a.step())).toEqual(alone);
});

test('a disposed world refuses to step, and is still a bitECS world', () => {
  const { world, eid, colliders } = createScene();
  disposeCharacters(world);
  disposeCharacters(world);
  expect(() => stepCharacters(world)).toThrow(/disposeCharacters/);
  for (const entity of [eid, ...colliders]) removeEntity(world, entity);
  addComponent(world, addEntity(world), {});
  expect(world.characters).toBeUndefined();
});
