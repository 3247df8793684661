import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addCollider, EventType } from '../../../src/index.ts';
import { record, settled } from '../../support/events.js';
import { createScene, GRAVITY, TICK } from '../../support/scene.js';
import { times } from '../../support/shapes.js';

const { Impulse } = EventType;

test.each([
  [1, ((70 * 1) / 71) * 5],
  [500, 500 * TICK],
])('running into a body of %d kg gives the body %d newton-seconds', (mass, size) => {
  const scene = settled().hold(1, 0).setVelocity(5, 0, 0);
  const collider = addCollider(scene.world, addEntity(scene.world), {
    box: [1, 4, 4],
    position: [0.9, 0, 0],
    kinematic: true,
    mass,
  });
  expect(record(scene, 1, Impulse)).toMatchObject([{ collider, impulse: { 0: expect.closeTo(size, 6) } }]);
  expect(scene.now().vx).toBeCloseTo(Math.max(size / mass, 0.04 / TICK), 3);
});

test('standing on a body applies the weight, tick after tick', () => {
  const scene = createScene({ meshes: [] });
  addCollider(scene.world, addEntity(scene.world), {
    box: [4, 1, 4],
    position: [0, -0.5, 0],
    kinematic: true,
    mass: 9,
  });
  expect(record(scene, 9, Impulse).map(({ impulse }) => impulse[1])).toEqual(
    times(9, () => expect.closeTo(-70 * GRAVITY * TICK, 9)),
  );
});

test('the limit on events does not change how a crate is pushed', () => {
  const [limited, usual] = [{ maxEvents: 0 }, {}].map((options) => {
    const scene = createScene({ options });
    addCollider(scene.world, addEntity(scene.world), {
      box: [1, 2, 9],
      position: [1.5, 1, 0],
      kinematic: true,
      mass: 20,
    });
    return scene.hold(1, 0).trace(8, 0.2);
  });
  expect(usual.at(-1).x).toBeCloseTo(1 - 0.36, 2);
  expect(limited).toEqual(usual);
});
