// Holds the stage's own measurements to geometry, since every scene trusts them.
import { expect, test } from 'vitest';
import { combinations, testOver } from './grid.js';
import { deepestPenetration, onSlope, penetration, sheets, spiral } from './layout.js';
import { createRapierStage } from './rapier-stage.js';
import { GRAVITY, HEIGHT, JUMP_SPEED, RADIUS, SKIN } from './scene.js';
import { createStage } from './stage.js';

test('a grid gives every combination of its values', () => {
  expect(combinations({ a: [1, 2], b: [3, 4] }).map(({ a, b }) => a * b)).toEqual([3, 4, 6, 8]);
});

test('toBeNear refuses a value beyond its tolerance, and one that is no number', () => {
  for (const value of [0.2, -0.2, NaN, null]) expect(value).not.toBeNear(0, 0.1);
});

testOver("a jump's flight time follows the parabola", { hz: [30, 144] }, ({ hz }) => {
  const stage = createStage({ hz });
  const jumper = stage.spawn([0, SKIN, 0]);
  expect(stage.flightTime(jumper)).toBeNear((2 * JUMP_SPEED) / GRAVITY, 1 / hz);
  expect(jumper.events('Apex')).toHaveLength(1);
});

testOver('a capsule rests where onSlope puts it', { degrees: [10, 40], x: [-3, 5] }, ({ degrees, x }) => {
  const stage = createStage({ floor: false });
  stage.slope(degrees);
  expect(stage.pathLength(stage.spawn(onSlope(degrees, x)), 1)).toBeLessThan(1e-3);
});

test('a moving box carries its rider by its offset', () => {
  const stage = createStage({ floor: false });
  stage.movingBox([-2, -1, -2], [2, 0, 2], (time) => [0, Math.max(time - 0.5, 0), 0]);
  const rider = stage.spawn([0, SKIN, 0]);
  expect(stage.peak(2.5, () => rider.y)).toBeNear(2 + SKIN, 1e-3);
});

test('stairs and sheets have the heights that they are given', () => {
  const stage = createStage();
  stage.stairs(0.2, 0.5, 4);
  stage.collider({ mesh: sheets([-3, -1, -1, 1, 2]) });
  expect(stage.topAt(1.25, 0)).toBeNear(3 * 0.2, 1e-4);
  expect(stage.topAt(-2, 0)).toBeNear(2, 1e-4);
});

test('a shot stops at a wall, and its hit is kept', () => {
  const stage = createStage();
  const wall = stage.box([5, 0, -1], [6, 3, 1]);
  const shot = stage.shoot([0, 1, 0], [30, 0, 0]);
  stage.run(1);
  expect(shot.x).toBeNear(5 - shot.radius - SKIN, 1e-3);
  expect(shot.events('Hit')).toMatchObject([{ collider: wall }]);
});

test('penetration is measured beside and above a capsule, and a spiral has none', () => {
  const stage = createStage();
  const [first, beside, above] = [
    [0, 0, 0],
    [0.5, 0, 0],
    [0, HEIGHT - 0.1, 0],
  ].map((place) => stage.spawn(place));
  expect(penetration(first, beside)).toBeNear(2 * RADIUS - 0.5, 1e-9);
  expect(penetration(first, above)).toBeNear(0.1, 1e-9);
  expect(deepestPenetration(spiral(50, 2).map((place) => stage.spawn(place)))).toBeLessThan(0);
});

test("a Rapier stage steps its bodies, and an actor stands on Rapier's floor", () => {
  const stage = createRapierStage();
  const ball = stage.body(0.5, [5, 3, 0], 1);
  const actor = stage.spawn([0, 1, 0]);
  stage.run(3);
  expect(ball.translation().y).toBeNear(0.5, 0.01);
  expect(actor.y).toBeNear(SKIN, 1e-3);
});
