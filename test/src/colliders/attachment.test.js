import { addEntity, hasComponent, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import {
  addCharacter,
  addSystem,
  addVolume,
  describeShape,
  getColliderPose,
  getOverlaps,
  loadState,
  moveCollider,
  saveState,
  teleport,
  updateCharacters,
  updateCollider,
} from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { rotationAbout } from '../../support/layout.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const SKIN = 0.01;
const near = (values) => values.map((value) => expect.closeTo(value, 4));
const attach = ({ world }, parent, position = [0, 1, 0]) =>
  addVolume(world, addEntity(world), { sphere: 1, position, parent });

test('an aura touches those whom its parent passes, and never the parent', () => {
  const stage = createStage();
  const hero = stage.spawn([0, SKIN, 0]).hold(1);
  const [beside, away] = [1.2, 1.5].map((z, i) => stage.spawn([4 + 2 * i, SKIN, z]));
  const volume = attach(stage, hero.eid);
  stage.run(2);
  expect([...beside.events('OverlapBegin'), ...beside.events('OverlapEnd')]).toMatchObject([{ volume }, { volume }]);
  expect([...hero.events('OverlapBegin'), ...away.events('OverlapBegin')]).toEqual([]);
});

testOver(
  "a volume touches nobody on the way of its parent's teleport",
  { parent: ['character', 'collider'] },
  ({ parent }) => {
    const stage = createStage();
    const eid =
      parent === 'character' ? stage.spawn([0, SKIN, 0]).eid : stage.collider({ sphere: 0.1, kinematic: true });
    const [between, there] = [10, 20].map((x) => stage.spawn([x, SKIN, 1]));
    const volume = attach(stage, eid);
    stage.run(0.2);
    if (parent === 'character') teleport(stage.world, eid, [20, SKIN, 0]);
    else updateCollider(stage.world, eid, { position: [20, 0, 0] });
    stage.tick();
    expect(between.events('OverlapBegin')).toEqual([]);
    expect(getOverlaps(stage.world, there.eid)).toEqual([volume]);
  },
);

test('a cart that is put back and moves on in the same tick sweeps nobody with its trigger', () => {
  const stage = createStage();
  const cart = stage.collider({ sphere: 0.1, kinematic: true });
  const between = stage.spawn([10, SKIN, 1]);
  attach(stage, cart);
  updateCollider(stage.world, cart, { position: [20, 0, 0] });
  moveCollider(stage.world, cart, [20.1, 0, 0]);
  stage.run(0.1);
  expect(between.events('OverlapBegin')).toEqual([]);
});

testOver("an aura touches nobody on the way of a system's teleport", { after: ['input', 'floor'] }, ({ after }) => {
  const stage = createStage();
  const { world } = stage;
  const hero = stage.spawn([0, SKIN, 0]);
  const [between, there] = [10, 20].map((x) => stage.spawn([x, SKIN, 1]));
  const volume = attach(stage, hero.eid);
  stage.run(0.2);
  const run = () => hero.x < 1 && teleport(world, hero.eid, [20, SKIN, 0]);
  addSystem(world, { name: 'portal', query: [stage.Position], after, run });
  stage.run(0.1);
  expect(between.events('OverlapBegin')).toEqual([]);
  expect(getOverlaps(world, there.eid)).toEqual([volume]);
});

test("a lift's trigger moves and turns with it, and keeps its relative pose when it is updated", () => {
  const stage = createStage({ floor: false });
  const lift = stage.mover({ box: [9, 1, 9] }, (time) => [[0, 10 * time, 0], rotationAbout('y', 90 * time)]);
  const volume = attach(stage, lift, [0, 1, 3]);
  const rider = stage.spawn([0, 0.5 + SKIN, 3]);
  stage.run(1);
  expect([rider.events('OverlapBegin').length, rider.events('OverlapEnd').length]).toEqual([1, 0]);
  for (const settings of [{}, { layers: 3 }, { parent: null }]) {
    updateCollider(stage.world, volume, settings);
    expect(describeShape(stage.world, volume).position).toEqual(near([3, 11, 0]));
  }
  stage.run(1);
  expect(describeShape(stage.world, volume).position).toEqual(near([3, 11, 0]));
});

test('a volume outlasts a restart of its parent, and not a removal', () => {
  const stage = createStage();
  const { world } = stage;
  const hero = stage.spawn([0, SKIN, 0]);
  const other = stage.spawn([1, SKIN, 0]);
  const volume = attach(stage, hero.eid);
  addCharacter(world, hero.eid, { position: [0, SKIN, 0] });
  stage.tick();
  expect(getOverlaps(world, other.eid)).toEqual([volume]);
  removeEntity(world, hero.eid);
  expect(stage.spawn([0, SKIN, 0]).eid).toBe(hero.eid);
  stage.tick();
  expect(hasComponent(world, volume, stage.Volume)).toBe(false);
  expect(other.events('OverlapEnd')).toMatchObject([{ volume }]);
});

test('impossible parents are refused', () => {
  const stage = createStage();
  const { world } = stage;
  const hero = stage.spawn([0, SKIN, 0]);
  const volume = attach(stage, hero.eid);
  expect(() => addVolume(world, hero.eid, { sphere: 1 })).toThrow(`parent: ${hero.eid}`);
  expect(hasComponent(world, hero.eid, stage.Volume)).toBe(false);
  for (const parent of [volume, addEntity(world), 0, 1.5])
    expect(() => updateCollider(world, volume, { parent })).toThrow(/^parent must be/);
  expect(() => moveCollider(world, volume, [0, 0, 0])).toThrow('moves with its parent');
  expect(() => stage.collider({ sphere: 1, parent: hero.eid })).toThrow('no option "parent"');
});

test('a lift, its rider and the volumes of both are drawn in step', () => {
  const stage = createStage({ floor: false });
  const lift = stage.mover({ box: [9, 1, 9] }, (time) => [[3 * time, 0, 0]]);
  const rider = stage.spawn([0, 0.5 + SKIN, 0]);
  const shapes = [lift, attach(stage, lift), attach(stage, rider.eid)];
  times(50, (frame) => {
    updateCharacters(stage.world, 1 / 144, stage.beforeTick);
    if (frame < 5) return;
    // Poses are drawn one tick behind.
    const x = 3 * ((frame + 1) / 144 - 1 / 60);
    expect([rider.renderPosition[0], ...shapes.map((eid) => getColliderPose(stage.world, eid).position[0])]).toEqual(
      near([x, x, x, x]),
    );
  });
});

test('a volume cannot become a character', () => {
  const stage = createStage();
  const volume = stage.volume([0, 0, 0], [1, 1, 1]);
  expect(() => addCharacter(stage.world, volume, { position: [0, 0, 0] })).toThrow('parent');
  expect(hasComponent(stage.world, volume, stage.Position)).toBe(false);
});

test('a load takes a volume back with its parent, and it touches nobody on the way', () => {
  const stage = createStage();
  const hero = stage.spawn([0, SKIN, 0]);
  const other = stage.spawn([5, SKIN, 1]);
  const volume = attach(stage, hero.eid);
  const state = saveState(stage.world);
  hero.hold(1);
  stage.run(2);
  loadState(stage.world, state);
  stage.run(0.2);
  expect(describeShape(stage.world, volume).position).toEqual(near([0, 1 + SKIN, 0]));
  expect(other.events('OverlapBegin')).toHaveLength(1);
});
