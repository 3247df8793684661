import { describe, expect, test } from 'vitest';
import { teleport } from '../../../src/index.ts';
import { createScene, GRAVITY, SKIN, TICK } from '../../support/scene.js';
import { box, floor } from '../../support/shapes.js';

const wall = box([2, 0, -30], [3, 3, 30]);

describe('teleports', () => {
  const ways = {
    teleport: (scene, to) => teleport(scene.world, scene.eid, to),
    'writing Position': ({ Position, eid }, to) => {
      [Position.x[eid], Position.y[eid], Position.z[eid]] = to;
    },
  };

  test.each(Object.keys(ways))('%s passes through walls, adds no velocity and checks the floor', (way) => {
    const scene = createScene({ meshes: [floor(), wall] });
    scene.step(10);
    ways[way](scene, [10, 0.2, 0]);
    expect(scene.step()).toMatchObject({ x: 10, y: expect.closeTo(SKIN, 4), vx: 0, grounded: true });
    expect(scene.Contacts.velocityX[scene.eid]).toBe(0);
    ways[way](scene, [10, 5, 0]);
    expect(scene.jump().step().vy).toBeCloseTo(-GRAVITY * TICK, 9);
  });
});
