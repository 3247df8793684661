import { expect } from 'vitest';
import { addMotionSource } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { distance } from '../../support/layout.js';
import { GRAVITY, RADIUS, SKIN } from '../../support/scene.js';
import { cos, sin, tan } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver(
  'a moveTo takes a walker up stairs, without a leap at the end',
  { steps: [1, 8], rise: [0.17, 0.28], hz: [30, 60, 144] },
  ({ steps, rise, hz }) => {
    const stage = createStage({ hz });
    stage.stairs(rise, 0.3, steps);
    const hero = stage.spawn([-1, SKIN, 0]);
    stage.run(0.1);
    const moveTo = [0.3 * steps + 2, rise * steps + SKIN, 0];
    const meanSpeed = distance(hero.position, moveTo) / 1.5;
    addMotionSource(stage.world, hero.eid, { moveTo, seconds: 1.5, finishSpeed: 0 });
    expect(stage.peak(1.7, () => Math.hypot(...hero.velocity))).toBeLessThan(2 * meanSpeed);
    expect(distance(hero.position, moveTo)).toBeLessThan(0.01);
  },
);

testOver(
  'a knock-back leaves the ground once if it rises faster than the slope, and otherwise never',
  { degrees: [0, 3, 10, 28], additive: [false, true], hz: [30, 144] },
  ({ degrees, additive, hz }) => {
    const stage = createStage({ floor: false, hz });
    stage.slope(degrees);
    const hero = stage.spawn([0, 0.2, 0]);
    stage.run(0.5);
    stage.events.length = 0;
    addMotionSource(stage.world, hero.eid, { velocity: [8, 1.3, 0], seconds: 0.1, additive });
    stage.run(2);
    expect(hero.events('Landed')).toHaveLength(8 * tan(degrees) < 1.3 ? 1 : 0);
  },
);

testOver('a level source does not cling to a steep slope', { degrees: [50, 70], hz: [30, 144] }, ({ degrees, hz }) => {
  const stage = createStage({ hz });
  stage.slope(degrees);
  const hero = stage.spawn([5 / tan(degrees), 5 + RADIUS / cos(degrees) - RADIUS + 0.05, 0]);
  addMotionSource(stage.world, hero.eid, { velocity: [3, 0, 0], seconds: 20, horizontal: true });
  const slideSeconds = Math.sqrt((2 * hero.y) / GRAVITY) / sin(degrees);
  stage.run(20, () => hero.grounded);
  expect(stage.time).toBeLessThan(1.5 * slideSeconds);
});
