import { describe, expect, test } from 'vitest';
import { Mode } from '../../../src/index.ts';
import { inMode, rise } from '../../support/modes.js';
import { RADIUS, row, SKIN, TICK } from '../../support/scene.js';
import { box, floor } from '../../support/shapes.js';

describe('floating', () => {
  test('accelerates, turns with its boost, and slows at a constant rate', () => {
    const scene = inMode(Mode.Floating).hold(0.5, 0);
    expect(scene.step().vx).toBeCloseTo(0.5 * 40 * TICK, 9);
    expect(scene.step(60).vx).toBeCloseTo(6, 9);
    expect(scene.hold(0, 1).step().vx).toBeCloseTo(6 * (1 - 8 * TICK), 9);
    expect(scene.setVelocity(6, 0, 0).hold(0, 0).step(2).vx).toBeCloseTo(6 - 160 * TICK, 9);
  });

  test('takes no steps, and finds only walls', () => {
    const scene = rise(
      inMode(Mode.Floating, { meshes: [floor(), box([2, 0, -9], [9, 0.4, 9])], position: [0, 0.1, 0] }),
      -1,
    ).hold(1, 0);
    expect(scene.step(60)).toMatchObject({ x: expect.closeTo(2 - RADIUS - SKIN, 2), grounded: false });
    expect(row(scene.Contacts, scene.eid)).toMatchObject({ onWall: 1, onCeiling: 0 });
  });
});
