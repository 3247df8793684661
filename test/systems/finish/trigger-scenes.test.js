import { expect, test } from 'vitest';
import { getOverlaps, loadState, moveCollider, saveState, teleport } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { SKIN } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver(
  'a teleport ends the overlap that it leaves once, and touches no trigger on the way',
  { input: [0, 1] },
  ({ input }) => {
    const stage = createStage();
    for (const x of [0, 10, 20]) stage.volume([x - 2, 0, -2], [x + 2, 2, 2]);
    const hero = stage.spawn([0, SKIN, 0]).hold(input);
    stage.run(0.3);
    teleport(stage.world, hero.eid, [20, SKIN, 0]);
    stage.run(0.1);
    expect(`${hero.events('OverlapBegin').length}, ${hero.events('OverlapEnd').length}`, 'begins, ends').toBe('2, 1');
  },
);

testOver(
  'a moving trigger that sweeps over a standing character is noticed',
  { speed: [5, 25, 60], hz: [20, 60], x: [5, 5.3, 5.6] },
  ({ speed, hz, x }) => {
    const stage = createStage({ hz });
    const beam = stage.volume([-0.05, 0, -5], [0.05, 2, 5]);
    const hero = stage.spawn([x, SKIN, 0]);
    stage.run(2, () => void moveCollider(stage.world, beam, [speed * stage.time, 1, 0]));
    expect(hero.events('OverlapBegin').length, 'begins').toBe(1);
  },
);

testOver(
  'a rider that stands in a trigger which moves with its platform enters it once, and one ahead of it never',
  { speed: [3, 12, 30], x: [0, 0.95, -0.95], hz: [30, 60] },
  ({ speed, x, hz }) => {
    const stage = createStage({ hz, floor: false });
    const d = (t) => speed * Math.max(t - 0.2, 0);
    stage.movingBox([-5, -1, -5], [5, 0, 5], (t) => [d(t), 0, 0]);
    const zone = stage.volume([-0.5, 0, -0.5], [0.5, 2, 0.5]);
    const hero = stage.spawn([x, SKIN, 0]);
    stage.run(2, () => void moveCollider(stage.world, zone, [d(stage.time + 1 / hz), 1, 0]));
    expect(hero.events('OverlapBegin').length, 'begins').toBe(x ? 0 : 1);
  },
);

testOver('pickups that overlap a character do not hide a kill zone from it', { count: [14, 20, 200] }, ({ count }) => {
  const stage = createStage();
  for (let i = 0; i < count; i++) stage.volume([-1, 0, -1], [1, 2, 1]);
  stage.volume([-2, 0, -2], [2, 4, 2]);
  const hero = stage.spawn([0, SKIN, 0]);
  stage.run(0.5);
  expect(hero.events('OverlapBegin').length, 'begins').toBe(count + 1);
});

test('a save holds any number of overlaps', () => {
  const stage = createStage();
  const volumes = times(40, () => stage.volume([-1, 0, -1], [1, 2, 1]));
  const hero = stage.spawn([0, SKIN, 0]);
  stage.tick();
  const bytes = saveState(stage.world);
  teleport(stage.world, hero.eid, [9, SKIN, 0]);
  stage.tick();
  expect(hero.events('OverlapEnd')).toHaveLength(volumes.length);
  loadState(stage.world, bytes);
  expect(getOverlaps(stage.world, hero.eid)).toEqual(volumes);
});

test('a character that stands up into a trigger is in it in the same tick', () => {
  const stage = createStage();
  const trigger = stage.volume([-1, 1.5, -1], [1, 3, 1]);
  const hero = stage.spawn([0, SKIN, 0]).crouch();
  stage.run(0.1);
  expect(getOverlaps(stage.world, hero.eid)).toEqual([]);
  hero.crouch(false);
  stage.tick();
  expect(getOverlaps(stage.world, hero.eid)).toEqual([trigger]);
});
