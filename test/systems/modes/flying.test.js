import { describe, expect, test } from 'vitest';
import { Mode, setMode } from '../../../src/index.ts';
import { inMode, rise } from '../../support/modes.js';
import { createScene, HEIGHT, RADIUS, SKIN, TICK } from '../../support/scene.js';
import { box } from '../../support/shapes.js';

describe('flying', () => {
  test('accelerates in three dimensions against drag, with no gravity', () => {
    const scene = rise(inMode(Mode.Flying), 1).setVelocity(0, 2, 0);
    expect(scene.step().vy).toBeCloseTo(2 * (1 - 0.15 * TICK) + 20 * TICK, 9);
    expect(scene.step(60).vy).toBeCloseTo(6, 9);
  });

  test.each([
    [false, (4 - (2 * 0.15 * 4 + 8) * TICK) * (1 - 0.15 * TICK)],
    [true, 0],
  ])('without input and with flyStopsAtOnce %s, a flyer brakes to %d m/s', (flyStopsAtOnce, vx) => {
    expect(inMode(Mode.Flying, { profile: { flyStopsAtOnce } }).setVelocity(4, 0, 0).step()).toMatchObject({
      vx: expect.closeTo(vx, 9),
      y: 5,
    });
  });

  test('level flight steps on to a low obstacle and gains no upward speed, and a wall takes its speed', () => {
    const scene = inMode(Mode.Flying, { meshes: [box([2, 0, -9], [30, 5.4, 9]), box([9, 0, -9], [10, 30, 9])] }).hold(
      1,
      0,
    );
    const trace = scene.trace(150);
    expect(trace.find(({ y }) => y > 5)).toMatchObject({ vy: 0, vx: expect.closeTo(6, 6) });
    expect(trace.at(-1)).toMatchObject({ x: expect.closeTo(9 - RADIUS - SKIN, 2), vx: expect.closeTo(0, 6) });
  });

  test('makes a crouching character stand', () => {
    const scene = createScene();
    scene.Input.crouch[scene.eid] = 1;
    scene.step(2);
    setMode(scene.world, scene.eid, Mode.Flying);
    scene.hold(1, 0);
    rise(scene, 1).step(30);
    expect(scene.Capsule.height[scene.eid]).toBe(HEIGHT);
  });
});
