import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addVolume, Mode } from '../../../src/index.ts';
import { modeOf, rise } from '../../support/modes.js';
import { createScene, GRAVITY, HEIGHT, SKIN, TICK } from '../../support/scene.js';
import { box, floor, move, ramp } from '../../support/shapes.js';

describe('swimming', () => {
  function inWater(depth, { bank, ...options } = {}) {
    const meshes = [move(floor(), [0, -depth, 0]), ...(bank === undefined ? [] : [box([3, -9, -9], [30, bank, 9])])];
    const scene = createScene({ meshes, position: [0, -1.44, 0], ...options });
    return {
      ...scene,
      water: addVolume(scene.world, addEntity(scene.world), { box: [60, 20, 60], position: [0, -10, 0], water: true }),
    };
  }

  test.each([
    [0.59, Mode.Walking],
    [0.62, Mode.Swimming],
  ])('an immersion of %d gives mode %d', (immersion, mode) => {
    const scene = inWater(immersion * HEIGHT + SKIN, { position: [0, -immersion * HEIGHT, 0] });
    scene.step(3);
    expect([modeOf(scene), scene.MovementMode.immersion[scene.eid]]).toEqual([mode, expect.closeTo(immersion, 3)]);
  });

  test('has drag and buoyancy by its immersion', () => {
    const scene = inWater(9, { position: [0, -5, 0] });
    scene.step();
    const { vx, vy } = scene.setVelocity(1, 0, 0).hold(1, 0).step();
    expect([vx, vy]).toEqual([
      expect.closeTo(1 - 0.15 * TICK + 20 * TICK, 9),
      expect.closeTo(0.25 * GRAVITY * TICK, 9),
    ]);
  });

  test('floats with 1 / buoyancy of its height under water', () => {
    expect(inWater(9, { position: [0, 2, 0] }).step(6000).y).toBeCloseTo(-HEIGHT / 1.25, 2);
  });

  test.each([
    [1.25, 1],
    [0.5, -1],
  ])('with a buoyancy of %d, drifts at a third of its speed when it is idle', (buoyancy, way) => {
    const scene = inWater(30, { position: [0, -15, 0], profile: { buoyancy, swimSpeed: 3 } });
    expect(scene.step(120).vy).toBeCloseTo(way * 0.33 * 3 + (buoyancy - 1) * GRAVITY * TICK, 9);
  });

  test('damps a fast rise, and withholds upward input near the surface', () => {
    const scene = inWater(9, { profile: { fluidFriction: 0, fluidBrakingDeceleration: 0 } });
    scene.step();
    const immersion = scene.MovementMode.immersion[scene.eid];
    expect(scene.setVelocity(0, 2.5, 0).step().vy).toBeCloseTo(
      2.5 * immersion ** 2 - GRAVITY * TICK * (1 - 1.25 * immersion),
      9,
    );
    const shallow = rise(inWater(9, { position: [0, -0.62 * HEIGHT, 0] }), 1);
    expect(shallow.step(3).vy).toBeLessThan(0);
  });

  test('leaving the water keeps its upward speed', () => {
    const scene = inWater(9, { position: [0, -0.61 * HEIGHT, 0], profile: { buoyancy: 0, swimSpeed: 20 } });
    scene.step();
    const { vy } = scene.setVelocity(0, 15, 0).step();
    expect([modeOf(scene), vy > 14]).toEqual([Mode.Falling, true]);
  });

  test.each([
    [-0.2, true],
    [0.4, true],
    [0.7, false],
  ])('climbs out on to a bank %d m above the surface: %s', (bank, out) => {
    const scene = inWater(9, { bank }).hold(1, 0);
    expect(scene.step(240).x > 3).toBe(out);
    expect(modeOf(scene)).toBe(out ? Mode.Walking : Mode.Swimming);
  });

  test('wades out up a beach, and falls when the water goes', () => {
    const scene = inWater(9, { meshes: [move(ramp(15, 4), [-8, -3.9, 0])] }).hold(1, 0);
    expect(scene.step(300)).toMatchObject({ grounded: true, y: expect.closeTo(0.1 + SKIN, 3) });
    const drained = inWater(9);
    drained.step(5);
    removeEntity(drained.world, drained.water);
    drained.step();
    expect(modeOf(drained)).toBe(Mode.Falling);
  });
});
