import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { createLadders } from '../examples/ladder.mjs';
import { createScene, RADIUS, SKIN, TICK } from './support/scene.js';
import { box, floor, times } from './support/shapes.js';

const CLIMB_SPEED = 2.5;
const AT_FOOT = [2 - RADIUS - SKIN, SKIN, 0];
const ON_TOP = [4, 4 + SKIN, 0];

/** A ladder up a wall of 4 m at x = 2. `play` holds an input for some ticks, and returns the state after each. */
function atLadder(position) {
  const scene = createScene({ meshes: [floor(), box([2, 0, -9], [30, 4, 9])], position });
  const ladders = createLadders(scene.world);
  ladders.add([2, 0, 0], 4, [1, 0, 0]);
  function play(x, z, ticks) {
    return times(ticks, () => {
      const now = scene.hold(x, z).step();
      ladders.update();
      return { ...now, climbing: scene.MovementMode.mode[scene.eid] === ladders.mode.id };
    });
  }
  return { ...scene, play };
}

test('a character who already stands at a ladder climbs it', () => {
  const { play } = atLadder(AT_FOOT);
  play(0, 0, 10);
  // The first tick takes hold.
  expect(play(1, 0, 61).at(-1).y).toBeCloseTo(SKIN + CLIMB_SPEED, 3);
});

test.each([
  ['walks to the top of', ON_TOP],
  ['already stands at the top of', [2.1, 4 + SKIN, 0]],
])('a character who %s a ladder climbs down, and walks on', (_, start) => {
  const { play } = atLadder(start);
  play(0, 0, 10);
  const trace = play(-1, 0, 180);
  const between = trace.filter(({ y }) => y > 0.1 && y < 3.9);
  expect(between.length).toBeCloseTo(3.8 / CLIMB_SPEED / TICK, -1);
  expect(between.every(({ climbing }) => climbing)).toBe(true);
  expect(trace.at(-1)).toMatchObject({ grounded: true, y: expect.closeTo(SKIN, 3), vx: expect.closeTo(-5, 6) });
});

test('a climber turns round at either end without leaving the ladder first', () => {
  const { play } = atLadder(AT_FOOT);
  play(1, 0, 20);
  expect(play(-1, 0, 20).at(-1).climbing).toBe(false);
  expect(play(1, 0, 150).at(-1)).toMatchObject({ grounded: true, y: expect.closeTo(4 + SKIN, 3) });
  expect(play(-1, 0, 120).at(-1)).toMatchObject({ climbing: true, vy: -CLIMB_SPEED });
});

test('a jump leaves the ladder, though the input still pushes at it', () => {
  const { play, jump } = atLadder(AT_FOOT);
  play(1, 0, 40);
  jump();
  expect(play(1, 0, 10).some(({ climbing }) => climbing)).toBe(false);
});

test.each([
  ['foot', [AT_FOOT[0], SKIN, -2], 0.1],
  ['top', [2.3, 4 + SKIN, -2], -0.02],
])('a character who passes the %s of a ladder does not take hold', (_, start, x) => {
  const trace = atLadder(start).play(x, 1, 60);
  expect([trace.some(({ climbing }) => climbing), trace.at(-1).z > 2]).toEqual([false, true]);
});

test('a character can be removed while it touches a ladder', () => {
  const { play, world, eid } = atLadder(AT_FOOT);
  play(0, 0, 2);
  removeEntity(world, eid);
  expect(() => play(1, 0, 2)).not.toThrow();
});
