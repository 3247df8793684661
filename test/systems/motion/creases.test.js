// A character between two surfaces either rests or falls.
import { expect, test } from 'vitest';
import { Mode, teleport } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { rotationAbout } from '../../support/layout.js';
import { GRAVITY, RADIUS, SKIN } from '../../support/scene.js';
import { cos, sheet, sin, tan } from '../../support/shapes.js';
import { changeOf, createStage } from '../../support/stage.js';

test('one who steers down a ramp into a wall lands on the ramp', () => {
  const stage = createStage({ floor: false });
  stage.slope(30);
  stage.box([-9, -9, -9], [-RADIUS - SKIN, 9, 9]);
  const hero = stage.spawn([0, 0.08, 0], { airControl: 1, acceleration: 60, gravity: 2 }).hold(-1);
  stage.run(1);
  expect(hero.mode).toBe(Mode.Walking);
});

testOver(
  'steering into a steep crease does not hold a character up in it',
  { gravity: [2, GRAVITY] },
  ({ gravity }) => {
    const stage = createStage();
    // Two faces meet in a line that rises along +X at 65 degrees, and open towards -X.
    const row = (y) => [-3, 0, 3].map((z) => [y / tan(65) - Math.abs(z), y, z]);
    stage.collider({ mesh: sheet([row(0), row(9)]) });
    const hero = stage.spawn([3 / tan(65) - 0.8, 3, 0], { gravity, airControl: 1, acceleration: 40 }).hold(1);
    stage.run(30, () => hero.grounded);
    expect(hero.y).toBeNear(SKIN, SKIN);
  },
);

test('a path that leads up a steep slope does not hold a character on it', () => {
  const stage = createStage({ floor: false });
  stage.slope(30);
  const hero = stage.spawn([0, 0.1, 0], { maxSlopeDegrees: 20 });
  stage.run(1, () => void hero.seek(9, 0));
  // A free slide goes down by g sin²(30°) t² / 2. The first moments are spent on falling to the slope.
  expect(hero.y).toBeLessThan(-0.6 * (GRAVITY / 8));
});

testOver('one who rests between a head and a wall falls when the head has gone', { x: [0, 0.05, 0.2] }, ({ x }) => {
  const stage = createStage();
  stage.box([RADIUS + SKIN, 0, -9], [9, 9, 9]);
  const support = stage.spawn([-0.4, SKIN, 0], { mode: Mode.None });
  const hero = stage.spawn([-x, 2, 0]);
  stage.run(2);
  expect([hero.grounded, hero.y > 1]).toEqual([true, true]);
  teleport(stage.world, support.eid, [-9, SKIN, 0]);
  stage.run(1);
  expect(hero.y).toBeNear(SKIN, 1e-3);
});

testOver('a character that comes down on a knife edge is off it within a second', { x: [0.002, 0.02] }, ({ x }) => {
  const stage = createStage();
  const row = (side, y) => [-3, 3].map((z) => [side, y, z]);
  stage.collider({ mesh: sheet([row(-0.1, 0), row(0, 2), row(0.1, 0)]) });
  const hero = stage.spawn([x, 2 + 2 * SKIN, 0], { gravity: 2 });
  stage.run(1);
  expect(hero.x).toBeGreaterThan(RADIUS / 2);
});

test('steering up a crease does not brake the slide down it', () => {
  const stage = createStage({ floor: false });
  stage.slope(25);
  // The wall runs across the slope at 45 degrees, so steering along the slope is turned uphill.
  const away = 0.5 + RADIUS + SKIN;
  stage.collider({
    box: [99, 99, 1],
    position: [-away * sin(45), 0, away * cos(45)],
    rotation: rotationAbout('y', -45),
  });
  const settings = { maxSlopeDegrees: 10, airControl: 1, acceleration: 40, maxSpeed: 20 };
  const hero = stage.spawn([0, 0.06, 0], settings).hold(0, 0, 1);
  stage.run(1);
  const tangent = tan(25) * cos(45);
  const sineSquared = (tangent * tangent) / (1 + tangent * tangent);
  expect(-hero.y).toBeGreaterThan((0.5 * GRAVITY * sineSquared) / 2);
});

test('a ball does not step up backwards from under an overhang', () => {
  const stage = createStage();
  // The face leans towards the ball by 30 degrees, up to a level top.
  const row = (x, y) => [-3, 3].map((z) => [x, y, z]);
  stage.collider({ mesh: sheet([row(1 + 0.44 * tan(30), 0), row(1, 0.44), row(3, 0.44)]) });
  const ball = stage.spawn([0.5, SKIN, 0], { radius: 0.15, height: 0.3, maxSpeed: 1 }).hold(1);
  const progress = changeOf(() => ball.x);
  expect(stage.peak(2, () => -progress())).toBeLessThan(SKIN);
});

test('a fall ends between three walls of which one leans by half a degree', () => {
  const stage = createStage();
  const wall = (degrees, lean) => {
    const at = (along, y) => {
      const away = RADIUS + SKIN + (y - 3) * tan(lean);
      return [away * cos(degrees) - along * sin(degrees), y, away * sin(degrees) + along * cos(degrees)];
    };
    stage.collider({ mesh: sheet([0, 9].map((y) => [at(-2, y), at(2, y)])) });
  };
  for (const [degrees, lean] of [0, 0, 0.5].map((lean, i) => [120 * i, lean])) wall(degrees, lean);
  const hero = stage.spawn([0, 3, 0]);
  stage.run(2);
  expect(hero.mode).toBe(Mode.Walking);
  expect(hero.y).toBeGreaterThan(2);
});

test('one who cannot step up does not climb a rising rim by falling and landing in turn', () => {
  const stage = createStage();
  // The rim is the side of a ramp, which the walker hangs on.
  const row = (x) => [0.8 * RADIUS, 3].map((z) => [x, x * tan(20), z]);
  stage.collider({ mesh: sheet([row(-3), row(9)]) });
  const hero = stage.spawn([3, 3 * tan(20) - 0.05, 0], { stepHeight: 0, airControl: 1 }).hold(1);
  stage.run(1);
  expect(hero.mode).toBe(Mode.Walking);
  expect(hero.events('LeftLedge')).toEqual([]);
});

test('one who cannot step up, and is pressed down round a rim, leaves it only once', () => {
  const stage = createStage({ floor: false });
  stage.box([-9, -1, -9], [0, 0, 9]);
  const hero = stage.spawn([0.6 * RADIUS, 0, 0], { stepHeight: 0, height: 2 * RADIUS });
  stage.run(0.5);
  const top = hero.y + 2 * RADIUS + 2 * SKIN;
  stage.movingBox([-2, top, -2], [2, 3, 2], (time) => [0, -0.3 * (time - 0.5), 0]);
  stage.run(1.5);
  expect(hero.y).toBeLessThan(-RADIUS);
  expect(hero.events('LeftLedge')).toHaveLength(1);
});
