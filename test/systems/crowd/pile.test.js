import { expect, test } from 'vitest';
import { Mode, stepCharacters } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { deepestPenetration, penetration } from '../../support/layout.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { cos, sin, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver(
  'a wave that is spawned at one point comes apart while it chases a target',
  { count: [4, 100, 400] },
  ({ count }) => {
    const stage = createStage();
    const wave = times(count, () => stage.spawn([0, SKIN, 0]));
    stage.run(count > 100 ? 25 : 12, () => void wave.map((actor) => actor.head(10, 0)));
    expect(deepestPenetration(wave)).toBeLessThan(0.03);
  },
);

test('so does one that is spawned too close together', () => {
  const stage = createStage();
  const wave = times(144, (i) => stage.spawn([0.45 * (i % 12), SKIN, 0.45 * Math.floor(i / 12)]));
  stage.run(20, () => void wave.map((actor) => actor.head(2, 2)));
  expect(deepestPenetration(wave)).toBeLessThan(0.05);
});

testOver('a pile opens in the middle of a jam of pushers', { mass: [70, 300] }, ({ mass }) => {
  const stage = createStage();
  const pusher = { pushesCharacters: true, mass };
  const jam = times(225, (i) => stage.spawn([0.72 * ((i % 15) - 7), SKIN, 0.72 * (Math.floor(i / 15) - 7)], pusher));
  const press = () => void jam.map((actor) => actor.head(0, 0));
  stage.run(2, press);
  const pile = times(12, () => stage.spawn(jam[112].position));
  stage.run(8, press);
  expect(deepestPenetration([...jam, ...pile])).toBeLessThan(0.05);
});

testOver('a pile opens in a jam of giants', { place: ['wall', 'corner'] }, ({ place }) => {
  const stage = createStage({ hz: 30 });
  stage.box([1, 0, -20], [2, 4, 20]);
  if (place === 'corner') stage.box([-20, 0, 1], [2, 4, 2]);
  const giant = (i) => ({ radius: 0.4 + 0.35 * ((i * 0.13) % 1), pushesCharacters: true, mass: 300 });
  const jam = times(100, (i) => stage.spawn([-1.6 * (i % 10), SKIN, -1.6 * Math.floor(i / 10)], giant(i)));
  const press = () => void jam.map((actor) => actor.head(0, 0));
  stage.run(4, press);
  const pile = times(12, (i) => stage.spawn([-1, SKIN, -1], giant(i)));
  // The pile needs a quarter circle of 4.5 m at most, which the slowest drifter crosses in 6 s. The jam's far side is open.
  stage.run(8, press);
  expect(deepestPenetration([...jam, ...pile])).toBeLessThan(0.05);
});

testOver(
  'a pile does not pass through a line of blockers',
  { count: [20, 50], blocker: [{ mode: Mode.None }, { mass: 1e5 }] },
  ({ count, blocker }) => {
    const stage = createStage();
    times(60, (i) => stage.spawn([2, SKIN, (i - 30) * 0.71], blocker));
    const pile = times(count, () => stage.spawn([0, SKIN, 0]).hold(1));
    stage.run(3);
    expect(pile.filter(({ x }) => x > 2)).toEqual([]);
  },
);

testOver('those who keep off ledges stay on a platform as their pile opens', { count: [3, 30] }, ({ count }) => {
  const stage = createStage({ floor: false });
  stage.box([-8, -1, -8], [0.1, 0, 8]);
  const pile = times(count, () => stage.spawn([0, SKIN, 0], { walkOffLedges: false }));
  stage.run(10);
  expect(pile.filter(({ grounded }) => !grounded)).toEqual([]);
  expect(deepestPenetration(pile)).toBeLessThan(0.03);
});

test('two who overlap at the end of a packed blind alley push their way apart', () => {
  const stage = createStage();
  stage.box([-9, 0, -9], [-RADIUS - SKIN, 3, 9]);
  for (const side of [-1, 1]) stage.collider({ box: [40, 3, 1], position: [0, 1.5, side * (0.5 + RADIUS + 2 * SKIN)] });
  const queue = times(12, (i) => stage.spawn([Math.max(0.71 * i - 0.6, 0), SKIN, 0]).hold(-1));
  stage.run(2.5);
  expect(deepestPenetration(queue)).toBeLessThan(0.05);
});

/** A walker at a wall, and 0.1 m inside a blocker. The narrowest place between those two is at z = 0. */
function pinnedAtWall(z, settings) {
  const stage = createStage({ hz: 30 });
  stage.box([RADIUS + SKIN, 0, -9], [9, 3, 9]);
  const blocker = stage.spawn([0.1 - 2 * RADIUS, SKIN, 0], { mode: Mode.None });
  return { stage, blocker, walker: stage.spawn([0, SKIN, z], settings) };
}

testOver(
  'one who presses on between a wall and a blocker that it is in backs out',
  { steering: [{ degrees: 280 }, { degrees: 320 }, { degrees: 100, avoidance: true }] },
  ({ steering: { degrees, avoidance = false } }) => {
    const { stage, blocker, walker } = pinnedAtWall(0.03, { avoidance });
    walker.hold(cos(degrees), 0, sin(degrees));
    stage.run(4);
    expect(penetration(walker, blocker)).toBeLessThan(SKIN);
  },
);

test('one whom a second blocker keeps from backing out leaves through the narrowest place', () => {
  const { stage, blocker, walker } = pinnedAtWall(0.016);
  stage.spawn([-0.3, SKIN, 0.6], { mode: Mode.None });
  walker.hold(cos(45), 0, -sin(45));
  stage.run(3);
  expect(penetration(walker, blocker)).toBeLessThan(SKIN);
});

test('a shot that is fired out of a pile flies on', () => {
  const stage = createStage();
  times(6, (i) => stage.spawn([-0.02 * (i + 1), SKIN, 0]));
  const shot = stage.shoot([0, 1, 0], [60, 0, 0]);
  stage.tick();
  expect(shot.x).toBeNear(1, 1e-3);
});

test('one who is caught in a pile does not walk through a blocker in the later sub-steps of a long tick', () => {
  const stage = createStage();
  const walker = stage.spawn([0, SKIN, 0]).hold(1);
  stage.run(1);
  const blocker = stage.spawn([walker.x + 1, SKIN, 0], { mode: Mode.None });
  times(6, (i) => stage.spawn([walker.x - 0.02 * (i + 1), SKIN, 0]));
  stepCharacters(stage.world, 0.25);
  expect(blocker.x - walker.x).toBeGreaterThanOrEqual(2 * RADIUS);
});
