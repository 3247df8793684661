import { expect } from 'vitest';
import { moveCollider, updateCharacters } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { SKIN } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver(
  'a rider is drawn at an even speed on a lift, at any frame rate',
  { fps: [45, 60, 75, 144], speed: [-3, 3], perFrame: [false, true] },
  ({ fps, speed, perFrame }) => {
    const stage = createStage({ floor: false });
    const lift = stage.movingBox([-2, -1, -2], [2, 0, 2], (t) => [0, speed * t, 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    const heights = times(3 * fps, (i) => {
      if (perFrame) moveCollider(stage.world, lift, [0, (speed * (i + 1)) / fps - 0.5, 0]);
      updateCharacters(stage.world, 1 / fps, perFrame ? undefined : stage.beforeTick);
      return hero.renderPosition[1];
    });
    const errors = heights.slice(2 * fps).map((y, i) => Math.abs((y - heights[2 * fps + i - 1]) * fps - speed));
    expect(Math.max(...errors), 'error of the drawn speed').toBeLessThanOrEqual(0.15);
  },
);

testOver(
  'a walker is drawn rising without dips on stairs, and no faster than twice their slope asks',
  { fps: [60, 144], maxSpeed: [1.5, 5], rise: [0.17, 0.3] },
  ({ fps, maxSpeed, rise }) => {
    const stage = createStage();
    stage.stairs(rise, 0.3, 40);
    const hero = stage.spawn([-1, SKIN, 0], { maxSpeed }).hold(1);
    const heights = times(2 * fps, () => {
      updateCharacters(stage.world, 1 / fps);
      return hero.renderPosition[1];
    });
    const speeds = heights.slice(1).map((y, i) => (y - heights[i]) * fps);
    expect(Math.min(...speeds), 'least drawn speed').toBeGreaterThanOrEqual(-0.05);
    expect(Math.max(...speeds), 'greatest drawn speed').toBeLessThanOrEqual((2 * maxSpeed * rise) / 0.3);
  },
);
