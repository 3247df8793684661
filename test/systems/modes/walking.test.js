import { describe, expect, test } from 'vitest';
import { createScene, TICK } from '../../support/scene.js';

const speed = ({ vx, vz }) => Math.hypot(vx, vz);

describe("a walker's velocity", () => {
  test('grows by the acceleration, up to the speed limit', () => {
    const trace = createScene().hold(1, 0).trace(20);
    trace.forEach(({ vx }, i) => void expect(vx).toBeCloseTo(Math.min(20 * TICK * (i + 1), 5), 9));
  });

  test.each([
    ['a diagonal is no faster', [1, 1], {}, 5],
    ['half a stick is half the speed', [0.5, 0], {}, 2.5],
    ['the least analog speed holds', [0.1, 0], { minAnalogSpeed: 2 }, 2],
    ['forced acceleration stretches the input', [0.1, 0], { forceAcceleration: true }, 5],
  ])('%s', (_name, input, settings, expected) => {
    expect(
      speed(
        createScene({ profile: settings })
          .hold(...input)
          .step(90),
      ),
    ).toBeCloseTo(expected, 9);
  });

  test('ignores vertical input before clamping, and has its limit multiplied by a speed scale', () => {
    const scene = createScene().hold(1, 0);
    scene.Input.y[scene.eid] = 5;
    scene.MovementMode.speedScale[scene.eid] = 1.5;
    expect(scene.step(60).vx).toBeCloseTo(7.5, 9);
  });

  test('under forced acceleration grows along itself, or else along the facing', () => {
    const settings = { forceAcceleration: true };
    expect(createScene({ profile: settings }).step(30).vz).toBeCloseTo(5, 9);
    expect(createScene({ profile: settings }).setVelocity(-1, 0, 0).step(30).vx).toBeCloseTo(-5, 9);
  });

  test.each([
    [{}, 2 * 8],
    [{ brakingFriction: 3, brakingFactor: 1 }, 3],
  ])('brakes by friction and deceleration, to exactly zero: %o', (settings, k) => {
    const scene = createScene({ profile: settings }).setVelocity(5, 0, 0);
    expect(scene.step().vx).toBeCloseTo(5 - (k * 5 + 20) * TICK, 9);
    expect(scene.trace(30).every(({ vx }) => vx >= 0)).toBe(true);
    expect(scene.now().vx).toBe(0);
  });

  test('above the limit is braked down to the limit and no further', () => {
    const trace = createScene().setVelocity(9, 0, 0).hold(1, 0).trace(10);
    expect(trace[0].vx).toBeCloseTo(9 - (16 * 9 + 20) * TICK, 9);
    expect(Math.min(...trace.map(({ vx }) => vx))).toBeCloseTo(5, 9);
  });

  test('is turned towards the input by friction', () => {
    const { vx, vz } = createScene().setVelocity(3, 0, 0).hold(0, 1).step();
    expect(vx).toBeCloseTo(3 - 3 * 8 * TICK, 9);
    expect(vz).toBeCloseTo(3 * 8 * TICK + 20 * TICK, 9);
  });
});
