import { describe, expect, test } from 'vitest';
import { resizeCapsule } from '../../../src/index.ts';
import { createScene, HEIGHT, RADIUS, row, SKIN } from '../../support/scene.js';
import { box, floor, times } from '../../support/shapes.js';

describe('crouching', () => {
  const crouch = (scene, on) => {
    scene.Input.crouch[scene.eid] = on;
    return scene;
  };
  const height = (scene) => scene.Capsule.height[scene.eid];
  const tunnel = box([1, 1.2, -5], [4, 3, 5]);

  test('shortens the capsule and slows the walk, with the feet fixed on the ground', () => {
    const scene = crouch(createScene(), 1).hold(1, 0);
    expect(scene.step(30)).toMatchObject({ y: SKIN, vx: expect.closeTo(2.5, 9) });
    expect(height(scene)).toBe(0.6 * HEIGHT);
  });

  test('keeps the centre fixed in the air, and at least a sphere', () => {
    const scene = createScene({ meshes: [], radius: 0.8, profile: { gravity: 0 } });
    expect(crouch(scene, 1).step().y).toBeCloseTo(SKIN + (HEIGHT - 1.6) / 2, 9);
    expect(crouch(scene, 0).step().y).toBeCloseTo(SKIN, 9);
  });

  test('a character waits for room to stand, and stands in the first tick with room', () => {
    const scene = crouch(createScene({ meshes: [floor(), tunnel] }), 1).hold(1, 0);
    scene.step(60);
    crouch(scene, 0);
    for (const [x, tall] of times(80, () => [scene.step().x, height(scene) === HEIGHT]))
      expect(tall).toBe(x > 4 + RADIUS + SKIN - 0.002);
  });

  test('resizing is refused without room', () => {
    const scene = createScene({ meshes: [floor(), box([-5, 2, -5], [5, 3, 5]), box([0.6, 0, -5], [1, 3, 5])] });
    scene.step();
    const resized = [
      [0.35, 2.1],
      [0.7, 1.8],
      [0.5, 1.95],
    ].map((size) => resizeCapsule(scene.world, scene.eid, ...size));
    expect(resized).toEqual([false, false, true]);
    expect(scene.step()).toMatchObject({ x: 0, y: SKIN });
    expect(row(scene.Capsule, scene.eid)).toEqual({ radius: 0.5, height: 1.95 });
  });
});
