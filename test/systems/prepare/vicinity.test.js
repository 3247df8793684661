import { expect, test } from 'vitest';
import { Mode, moveCollider } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { box } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver('a change wakes only the sleepers near it', { change: ['collider', 'volume'] }, ({ change }) => {
  const stage = createStage();
  const beam = stage.volume([-1, 0, 1], [1, 2, 2]);
  const [near, far] = [0, 40].map((x) => stage.spawn([x, SKIN, 0]));
  stage.run(0.5);
  // A character that wakes finds its floor anew, which overwrites this.
  for (const { eid } of [near, far]) stage.FloorState.material[eid] = 9;
  if (change === 'collider') stage.box([0.5, 0, 0], [1, 1, 1]);
  else moveCollider(stage.world, beam, [0, 1, 1.4]);
  stage.tick();
  expect([near, far].map(({ eid }) => stage.FloorState.material[eid])).toEqual([0, 9]);
});

testOver(
  'a character enters a far trigger in the tick in which it gets there',
  { maxSpeed: [2, 40, 400] },
  ({ maxSpeed }) => {
    const stage = createStage();
    stage.volume([15, 0, -1], [15.1, 2, 1]);
    const hero = stage.spawn([0, SKIN, 0], { maxSpeed, acceleration: 1e4 }).hold(1);
    stage.run(10, () => {
      expect(hero.events('OverlapBegin')).toHaveLength(hero.x > 15 - RADIUS ? 1 : 0);
      return hero.x > 16;
    });
    expect(hero.x).toBeGreaterThan(16);
  },
);

test('a far volume does not change which new meshes a character notices', () => {
  const [without, withVolume] = [false, true].map((hasVolume) => {
    const stage = createStage();
    stage.collider({ mesh: box([0, -1, 0], [3.5, 4, 3.5]), solid: true });
    if (hasVolume) stage.volume([50, 0, 0], [51, 1, 1]);
    const enclosed = stage.spawn([2, SKIN, 2], { mode: Mode.None });
    stage.run(0.1);
    stage.MovementMode.mode[enclosed.eid] = Mode.Walking;
    stage.run(0.1);
    stage.collider({ mesh: box([5, 0, 1], [6, 1, 2]), solid: true });
    stage.run(0.1);
    return enclosed.position;
  });
  expect(withVolume).toEqual(without);
});

test('a collider that moves near wakes a sleeper on a rim, whose floor depends on what is above the rim', () => {
  const stage = createStage({ floor: false });
  stage.box([-9, -1, -9], [0, 0, 9]);
  const sleepers = [stage.spawn([0.8 * RADIUS, 0, 0]), stage.spawn([-2, SKIN, 0])];
  const slab = stage.collider({ box: [0.5, 0.2, 1], position: [-0.8, 0.2, 0], kinematic: true });
  stage.run(1);
  for (const { eid } of sleepers) stage.FloorState.material[eid] = 9;
  moveCollider(stage.world, slab, [-0.7, 0.2, 0]);
  stage.tick();
  expect(sleepers.map(({ eid }) => stage.FloorState.material[eid])).toEqual([0, 9]);
});
