import { expect, test } from 'vitest';
import { testOver } from '../../support/grid.js';
import { onSlope } from '../../support/layout.js';
import { GRAVITY, JUMP_SPEED, SKIN } from '../../support/scene.js';
import { createStage } from '../../support/stage.js';

testOver(
  'a jump while running up a walkable slope leaves it by a third of a jump at least',
  { degrees: [10, 20, 27, 33, 38, 44], maxSpeed: [5, 9] },
  ({ degrees, maxSpeed }) => {
    const stage = createStage({ floor: false });
    stage.slope(degrees);
    const hero = stage.spawn(onSlope(degrees), { maxSpeed }).hold(1);
    stage.run(1);
    hero.jump();
    expect(
      stage.peak(1, () => hero.y - onSlope(degrees, hero.x)[1]),
      'height over the slope',
    ).toBeGreaterThanOrEqual(0.3);
  },
);

testOver(
  'a jump while running up stairs stays in the air for a while',
  { rise: [0.15, 0.18, 0.25], when: [1, 1.02, 1.04], maxSpeed: [5, 8] },
  ({ rise, when, maxSpeed }) => {
    const stage = createStage();
    stage.stairs(rise, 0.28, 60);
    const hero = stage.spawn([-2, SKIN, 0], { maxSpeed }).hold(1);
    stage.run(when);
    expect(stage.flightTime(hero), 'flight time').toBeGreaterThanOrEqual(0.15);
  },
);

testOver(
  'a running jump at a steep face rises no higher than a jump, and slides back down',
  { degrees: [47, 60, 80], maxSpeed: [5, 12] },
  ({ degrees, maxSpeed }) => {
    const stage = createStage();
    stage.slope(degrees);
    const hero = stage.spawn([-8, SKIN, 0], { maxSpeed }).hold(1);
    stage.run(3, () => hero.x > -1);
    hero.jump();
    expect(
      stage.peak(3, () => hero.y),
      'height',
    ).toBeLessThanOrEqual(0.95);
    expect(hero.y, 'y').toBeNear(SKIN, 0.02);
  },
);

test('an airBoost of 0 turns the boost off, and not air control', () => {
  const stage = createStage();
  const [none, plain] = [0, 1].map((airBoost) => stage.spawn([0, 50, 5 * airBoost], { airBoost }).hold(1));
  stage.run(0.5);
  expect(none.x, 'x').toBeNear(plain.x, 1e-6);
});

testOver(
  'a jump clears a slope by a third of its height while the character is still speeding up',
  { degrees: [25, 44], after: [0, 0.05, 0.1, 0.2] },
  ({ degrees, after }) => {
    const stage = createStage({ floor: false });
    stage.slope(degrees);
    const hero = stage.spawn(onSlope(degrees)).hold(1);
    stage.run(after);
    hero.jump();
    expect(stage.peak(1, () => hero.y - onSlope(degrees, hero.x)[1])).toBeGreaterThan(
      JUMP_SPEED ** 2 / (2 * GRAVITY) / 3,
    );
  },
);
