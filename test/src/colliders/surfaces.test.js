import { describe, expect, test } from 'vitest';
import { updateCollider } from '../../../src/index.ts';
import { sceneWith } from '../../support/colliders.js';
import { row, SKIN, TICK } from '../../support/scene.js';
import { floor, ramp, tan } from '../../support/shapes.js';

describe('collider surfaces', () => {
  test.each([
    [60, true, 2],
    [20, false, 0],
  ])('a %d degree ramp with walkable %s is climbed to %d m', (degrees, walkable, y) => {
    const rotation = [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
    const scene = sceneWith({ box: [40, 0, 9], rotation, walkable }, { position: [-2, SKIN, 0] });
    expect(Math.min(scene.hold(1, 0).step(60).y, 2 + SKIN)).toBeCloseTo(y + SKIN, 3);
  });

  test('an unwalkable floor blocks a fall but is no ground', () => {
    expect(sceneWith({ box: [9, 2, 9], walkable: false }, { position: [0, 2, 0] }).step(60)).toMatchObject({
      y: expect.closeTo(1 + SKIN, 2),
      grounded: false,
    });
  });

  test.each([0.04, 0.3])('a collider that is not steppable stops a walker at %d m, but can be jumped on', (top) => {
    const scene = sceneWith({ box: [20, 2 * top, 9], position: [11, 0, 0], steppable: false });
    expect(scene.hold(1, 0).step(60).y).toBeCloseTo(SKIN, 3);
    expect(scene.jump().step(60).y).toBeCloseTo(top + SKIN, 3);
  });

  test('friction scales braking, and the material is reported', () => {
    const scene = sceneWith({ mesh: floor(), friction: 0.1, material: 7 }, { meshes: [] });
    expect(scene.setVelocity(5, 0, 0).step().vx).toBeCloseTo(5 - 0.1 * (16 * 5 + 20) * TICK, 9);
    scene.step(200);
    expect(row(scene.FloorState, scene.eid)).toMatchObject({ material: 7, collider: scene.collider });
    updateCollider(scene.world, scene.collider, { material: 8 });
    scene.step();
    expect(scene.FloorState.material[scene.eid]).toBe(8);
  });

  test('a conveyor carries along its own axes, up slopes, and into a jump', () => {
    const quarter = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const scene = sceneWith(
      { mesh: ramp(20, 9), rotation: quarter, conveyor: [2, 0, 0] },
      { meshes: [], position: [0, SKIN, 1] },
    );
    const { z, y, vz } = scene.step(120);
    expect([z, y, vz]).toEqual([expect.closeTo(-3, 4), expect.closeTo(3 * tan(20), 1), 0]);
    expect(scene.jump().step().vz).toBeCloseTo(-2, 9);
  });
});
