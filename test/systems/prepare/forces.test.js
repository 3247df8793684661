import { describe, expect, test } from 'vitest';
import { addForce, addImpulse, launch, updateCharacters } from '../../../src/index.ts';
import { createScene, GRAVITY, SKIN, TICK } from '../../support/scene.js';

const adrift = (profile) => createScene({ meshes: [], profile: { gravity: 0, ...profile } });

describe('forces', () => {
  test('impulses and forces add up, apply once, and clear', () => {
    const scene = adrift({ mass: 50 });
    for (const x of [30, 70]) addImpulse(scene.world, scene.eid, [x, 0, 0]);
    addForce(scene.world, scene.eid, [600, 3000, 0]);
    expect(scene.step(5)).toMatchObject({
      vx: expect.closeTo((100 + 600 * TICK) / 50, 9),
      vy: expect.closeTo((3000 * TICK) / 50, 9),
    });
  });

  test.each([20, 144])('a force given each frame at %d Hz acts for the whole time, and an impulse once', (hertz) => {
    const scene = adrift();
    addImpulse(scene.world, scene.eid, [0, 0, 70]);
    for (let i = 0; i < hertz; i++) {
      addForce(scene.world, scene.eid, [140, 0, 0]);
      updateCharacters(scene.world, 1 / hertz);
    }
    expect(scene.now()).toMatchObject({ vx: expect.closeTo(2, 9), vz: 1 });
  });

  test.each([
    [0.99, true],
    [1.5, false],
  ])('a lift of %d times its weight leaves a walker on the ground: %s', (share, grounded) => {
    const scene = createScene();
    scene.step(5);
    addForce(scene.world, scene.eid, [0, share * 70 * GRAVITY, 0]);
    expect(scene.step().grounded).toBe(grounded);
  });

  test.each([
    [{}, [1 + 2 + 3, 1 + 2 + 3]],
    [{ replaceHorizontal: true }, [3, 6]],
    [{ replaceVertical: true }, [6, 3]],
  ])('a launch with %o comes after forces', (options, [vx, vy]) => {
    const scene = adrift().setVelocity(1, 1, 0);
    launch(scene.world, scene.eid, [3, 3, 0], options);
    addImpulse(scene.world, scene.eid, [140, 140, 0]);
    expect(scene.step()).toMatchObject({ vx, vy });
  });

  test('a launch starts a walker falling', () => {
    const scene = createScene();
    scene.step(5);
    launch(scene.world, scene.eid, [0, 6, 0]);
    expect(scene.step(30).y - SKIN).toBeCloseTo(3 - GRAVITY / 8, 6);
  });
});
