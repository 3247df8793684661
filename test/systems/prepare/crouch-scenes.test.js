import { expect } from 'vitest';
import { Mode, setMode } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { onSlope, rotationAbout } from '../../support/layout.js';
import { GRAVITY, HEIGHT, JUMP_SPEED, RADIUS, SKIN } from '../../support/scene.js';
import { cos } from '../../support/shapes.js';
import { changeOf, createStage } from '../../support/stage.js';

testOver(
  'a character stays crouched under a low roof, and stands once when it is out',
  { roof: [1.12, 1.5, 1.79], degrees: [0, 25, -25] },
  ({ roof, degrees }) => {
    const stage = createStage({ floor: false });
    stage.slope(degrees);
    const lift = roof + 2 * (RADIUS + SKIN) * (1 / cos(degrees) - 1) + 0.1 / cos(degrees);
    stage.collider({ box: [6, 0.2, 9], position: [0, lift, 0], rotation: rotationAbout('z', degrees) });
    const hero = stage.spawn(onSlope(degrees, -5)).crouch().hold(1);
    stage.run(2);
    hero.crouch(false);
    let [last, changes] = [hero.height, 0];
    stage.run(3, () => {
      if (hero.height !== last) changes++;
      last = hero.height;
    });
    expect(changes, 'changes of height').toBe(1);
    expect(hero.x, 'x').toBeGreaterThanOrEqual(5);
  },
);

testOver(
  'a character that crouched up to a wall which leans a little over it can stand up there, since its capsule fits',
  { lean: [0, 0.1, 0.3, 0.7] },
  ({ lean }) => {
    const stage = createStage();
    stage.collider({ box: [1, 20, 20], position: [2, 0, 0], rotation: rotationAbout('z', lean) });
    const hero = stage.spawn([0, SKIN, 0]).crouch().hold(1);
    stage.run(2);
    hero.hold(0).crouch(false);
    stage.run(1);
    expect(hero.height, 'height').toBeNear(HEIGHT, 1e-6);
  },
);

testOver(
  'tapping crouch and jump never lifts the head above a plain jump',
  { period: [1, 2, 3, 7, 13, 29] },
  ({ period }) => {
    const stage = createStage();
    const hero = stage.spawn([0, SKIN, 0]);
    let tick = 0;
    expect(
      stage.peak(8, () => hero.jump().crouch(Math.floor(tick++ / period) % 2).y + hero.height),
      'top of the head',
    ).toBeLessThanOrEqual(HEIGHT + JUMP_SPEED ** 2 / (2 * GRAVITY) + 0.02);
  },
);

testOver(
  'creeping off a high ledge starts an ordinary fall',
  { input: [0.05, 0.3, 1], hz: [30, 60, 144] },
  ({ input, hz }) => {
    const stage = createStage({ hz });
    stage.box([-5, 0, -5], [0, 3, 5]);
    const hero = stage.spawn([-0.1, 3.01, 0]).crouch().hold(input);
    const drop = changeOf(() => -hero.y);
    expect(
      stage.peak(8, () => drop() * hz),
      'falling speed',
    ).toBeLessThanOrEqual(Math.sqrt(2 * GRAVITY * 3) + 0.1);
    expect(hero.y, 'y').toBeNear(SKIN, 0.01);
  },
);

testOver(
  'holding crouch in shallow water settles in one mode',
  { depth: [0.5, 0.64, 0.68, 0.8, 0.88, 0.95, 1.05] },
  ({ depth }) => {
    const stage = createStage();
    stage.water(depth);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(0.5);
    hero.crouch();
    stage.run(3);
    expect(hero.events('ModeChanged').length, 'changes of mode in 3 s').toBeLessThanOrEqual(3);
  },
);

testOver('a wader does not crouch in water that would make it swim', { depth: [0.4, 0.7, 1] }, ({ depth }) => {
  const stage = createStage();
  stage.water(depth);
  const hero = stage.spawn([0, SKIN, 0]);
  stage.run(0.2);
  stage.events.length = 0;
  hero.crouch();
  stage.run(2);
  expect(hero.height).toBeNear(depth < 0.3 * HEIGHT ? 0.6 * HEIGHT : HEIGHT, 1e-9);
  expect(hero.events('ModeChanged')).toEqual([]);
});

testOver(
  'a crouched wader stands up as the water deepens, and swims only when it is out of its depth',
  { hz: [30, 120] },
  ({ hz }) => {
    const stage = createStage({ floor: false, hz });
    stage.water(0);
    stage.slope(-10);
    const hero = stage.spawn([0, 0.02, 0]).crouch().hold(1);
    stage.run(10, () => hero.mode === Mode.Swimming);
    expect(hero.height).toBe(HEIGHT);
    expect(hero.y).toBeNear(-0.6 * HEIGHT, 0.04);
  },
);

testOver(
  'one who leaves a crouch in another mode stands up just above the floor',
  { mode: [Mode.Flying, Mode.Floating] },
  ({ mode }) => {
    const stage = createStage();
    const hero = stage.spawn([0, SKIN, 0]).crouch();
    stage.run(0.2);
    setMode(stage.world, hero.eid, mode);
    stage.run(0.2);
    expect([hero.height, hero.y]).toEqual([HEIGHT, expect.closeTo(SKIN, 4)]);
  },
);
