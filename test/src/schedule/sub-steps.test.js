import { describe, expect, test } from 'vitest';
import { createScene } from '../../support/scene.js';

describe('sub-steps', () => {
  test('a long tick is split into sub-steps', () => {
    const [long, short] = [createScene().hold(1, 0).step(1, 0.2), createScene().hold(1, 0).step(4, 0.05)];
    expect(long.x).toBeCloseTo(0.05 * (1 + 2 + 3 + 4), 9);
    expect(long.x).toBeCloseTo(short.x, 9);
  });

  test('the last sub-step takes all that is left', () => {
    const scene = createScene({ profile: { maxSubsteps: 2 } });
    expect(scene.hold(1, 0).step(1, 1).x).toBeCloseTo(0.05 * 1 + 0.95 * 5, 9);
  });

  test.each([0, 1e-12])('a tick of %d s changes nothing, and keeps a jump for the next', (seconds) => {
    const scene = createScene().hold(1, 0);
    const before = scene.step(5);
    expect(scene.jump().step(1, seconds)).toEqual(before);
    expect(scene.step().grounded).toBe(false);
  });
});
