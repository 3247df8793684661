import { expect, test } from 'vitest';
import { addMotionSource, EventType } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { SKIN } from '../../support/scene.js';
import { createStage } from '../../support/stage.js';

const PIERCES = { piercesCharacters: true };
const struckBy = (shot) => shot.events('Hit').map(({ collider }) => collider);

testOver(
  'a piercing shot reports each character once and in order, and then the wall',
  { speed: [3, 6, 60, 2000], hz: [20, 60] },
  ({ speed, hz }) => {
    const stage = createStage({ hz });
    const wall = stage.box([9, 0, -5], [10, 3, 5]);
    const row = [7, 2, 5, 3].map((x) => stage.spawn([x, SKIN, 0])).sort((a, b) => a.x - b.x);
    stage.spawn([0, SKIN, 0]);
    stage.spawn([4, SKIN, 0.45]);
    stage.spawn([6, SKIN, 0], { characterCollision: false });
    stage.spawn([8, SKIN, 0], { characterMask: 2 });
    stage.spawn([11, SKIN, 0]);
    const shot = stage.shoot([0, 1, 0], [speed, 0, 0], { ...PIERCES, projectileMaxSpeed: speed });
    stage.run(10 / speed + 0.1);
    expect(struckBy(shot)).toEqual([...row.map(({ eid }) => eid), wall]);
    expect(row.map(({ x }) => x)).toEqual([2, 3, 5, 7]);
    expect(shot.events('Hit')[0]).toMatchObject({
      point: [1.65, 1, 0].map((part) => expect.closeTo(part, 3)),
      normal: [-1, 0, 0].map((part) => expect.closeTo(part, 3)),
    });
    expect(stage.events.at(-1).type).toBe(EventType.Rested);
  },
);

testOver('a runner who crosses a piercing shot is reported once', { speed: [1, 5, 120] }, ({ speed }) => {
  const stage = createStage();
  const runner = stage.spawn([0, SKIN, -speed * 0.51]);
  addMotionSource(stage.world, runner.eid, { velocity: [0, 0, speed], seconds: 2 });
  const shot = stage.shoot([-1.02, 1, 0], [2, 0, 0], PIERCES);
  stage.run(1);
  expect(struckBy(shot)).toEqual([runner.eid]);
});

test('a piercing shot is followed round a bounce within one tick', () => {
  const stage = createStage();
  const wall = stage.box([5.05 + SKIN, 0, -20], [6, 3, 20]);
  const [before, after] = [2.5, 7.5].map((z) => stage.spawn([2.5, SKIN, z]).eid);
  stage.spawn([0, SKIN, 5]);
  const settings = { ...PIERCES, bounces: true, bounciness: 1, bounceFriction: 0, projectileMaxSpeed: 1000 };
  const shot = stage.shoot([0, 1, 0], [600, 0, 600], settings);
  stage.tick();
  expect(struckBy(shot)).toEqual([before, wall, after]);
});

test('a walker pierces too', () => {
  const stage = createStage();
  const ghost = stage.spawn([0, SKIN, 0], PIERCES).hold(1).keepHits();
  const other = stage.spawn([2, SKIN, 0]);
  stage.run(1);
  expect([struckBy(ghost), other.x, ghost.x > 4]).toEqual([[other.eid], 2, true]);
});
