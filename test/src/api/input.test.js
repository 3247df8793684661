import { describe, expect, test } from 'vitest';
import { addLookInput, addMovementInput, updateCharacters } from '../../../src/index.ts';
import { createScene, row, TICK } from '../../support/scene.js';

describe('pending input', () => {
  test('adds to held input, lasts one tick, and stays readable', () => {
    const scene = createScene().hold(0.25, 0);
    addMovementInput(scene.world, scene.eid, [1, 0, 0], 0.25);
    addMovementInput(scene.world, scene.eid, [0, 3, 0.5]);
    expect(scene.step().vx).toBeCloseTo(0.5 * 20 * TICK, 9);
    expect(row(scene.Input, scene.eid)).toMatchObject({ x: 0.25, consumedX: 0.5, consumedY: 3, consumedZ: 0.5 });
    scene.step();
    expect(row(scene.Input, scene.eid)).toMatchObject({ consumedX: 0.25, consumedZ: 0 });
  });

  test('can be relative to the control rotation', () => {
    const scene = createScene();
    addLookInput(scene.world, scene.eid, Math.PI / 2);
    addMovementInput(scene.world, scene.eid, [0.5, 0, 1], 1, { relative: true });
    scene.step();
    expect(row(scene.Input, scene.eid)).toMatchObject({
      consumedX: expect.closeTo(1, 9),
      consumedZ: expect.closeTo(-0.5, 9),
    });
  });

  test('while input is ignored, only forced input counts', () => {
    const scene = createScene().hold(1, 0).jump();
    addMovementInput(scene.world, scene.eid, [1, 0, 0]);
    addMovementInput(scene.world, scene.eid, [0, 0, 1], 1, { forced: true });
    scene.Input.ignored[scene.eid] = 1;
    expect(scene.step()).toMatchObject({ vx: 0, vz: expect.closeTo(20 * TICK, 9), grounded: true });
  });

  test.each([20, 144])('given once a frame at %d Hz is the same as held input', (hertz) => {
    const scene = createScene();
    for (let i = 0; i < hertz; i++) {
      addMovementInput(scene.world, scene.eid, [0.5, 0, 0]);
      updateCharacters(scene.world, 1 / hertz);
    }
    expect(scene.now().x).toBeCloseTo(createScene().hold(0.5, 0).step(60).x, 9);
  });

  test('a jump survives frames that run no tick', () => {
    const scene = createScene().jump();
    for (let i = 0; i < 4; i++) updateCharacters(scene.world, TICK / 4);
    expect(scene.now().vy).toBeGreaterThan(4);
  });
});
