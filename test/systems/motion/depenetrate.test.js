import { addEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addCollider } from '../../../src/index.ts';
import { createScene, RADIUS, SKIN } from '../../support/scene.js';
import { box, floor, profile } from '../../support/shapes.js';

const wall = box([2, 0, -30], [3, 3, 30]);

describe('depenetration', () => {
  test.each([-0.2, -0.6])(
    'from %d m inside the floor and a wall, it takes the least way out, and gains no velocity',
    (y) => {
      const scene = createScene({ meshes: [floor(), wall], position: [1.9, y, 0] });
      expect(scene.step()).toMatchObject({
        x: expect.closeTo(2 - RADIUS - SKIN, 4),
        y: expect.closeTo(SKIN, 4),
        z: expect.closeTo(0, 4),
        vx: 0,
        vy: 0,
      });
      expect(scene.Contacts.velocityX[scene.eid]).toBe(0);
    },
  );

  test('a collider that appears on a sleeping character pushes it out', () => {
    const scene = createScene();
    scene.step(30);
    addCollider(scene.world, addEntity(scene.world), { box: [1, 9, 9], position: [0.6, 0, 0] });
    expect(scene.step().x).toBeCloseTo(0.1 - RADIUS - SKIN, 4);
    expect(scene.Contacts.velocityX[scene.eid]).toBeCloseTo(0, 9);
  });

  test('a gap with room for the capsule but not its skin is not stuck', () => {
    const scene = createScene({
      meshes: [floor(), box([0.354, 0, -9], [1, 3, 9]), box([-1, 0, -9], [-0.354, 3, 9])],
      position: [0.1, 0, 0],
    });
    expect(Math.abs(scene.step(5).x)).toBeLessThan(0.004);
    expect(scene.Contacts.stuck[scene.eid]).toBe(0);
  });

  test('a character between two sheets crosses neither, says that it is stuck, and can walk out', () => {
    const sheets = [-0.05, 0.1].map((x) =>
      profile(
        [
          [x, -9],
          [x, 9],
        ],
        4,
      ),
    );
    const scene = createScene({ meshes: [floor(), ...sheets] });
    expect(scene.hold(-1, 0).step(30).x).toBeCloseTo(0, 2);
    expect(scene.Contacts.stuck[scene.eid]).toBe(1);
    expect(scene.hold(0, 1).step(90).z).toBeGreaterThan(5);
    expect(scene.Contacts.stuck[scene.eid]).toBe(0);
  });
});
