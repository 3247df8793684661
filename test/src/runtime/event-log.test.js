import { addEntity, removeComponent, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { EventType, getEvents, readEvents, updateCharacters } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { SKIN } from '../../support/scene.js';
import { createStage } from '../../support/stage.js';

testOver('beforeTick reads each event once', { fps: [20, 30, 60, 144], y: [1, 1.1, 1.2] }, ({ fps, y }) => {
  const stage = createStage();
  const { world } = stage;
  stage.spawn([0, y, 0]);
  const [byTick, byFrame] = [[], []];
  for (let frame = 0; frame < fps; frame++) {
    updateCharacters(world, 1 / fps, () => byTick.push(...readEvents(world)));
    byFrame.push(...readEvents(world));
  }
  expect(byTick.filter(({ type }) => type === EventType.Landed)).toHaveLength(1);
  expect(byTick).toEqual(byFrame);
});

function createTrigger() {
  const stage = createStage();
  const volume = stage.volume([-1, 0, -1], [1, 2, 1]);
  const { eid } = stage.spawn([0, SKIN, 0]);
  const named = (type) => readEvents(stage.world, EventType[type]).map(({ entity, volume }) => [entity, volume]);
  return { stage, world: stage.world, volume, eid, named };
}

test('an event is never reported of the next character to get its id', () => {
  const { stage, world, volume, eid, named } = createTrigger();
  let ticks = 0;
  updateCharacters(world, 2 / 60, () => {
    if (ticks++ !== 1) return;
    removeEntity(world, eid);
    expect(named('OverlapBegin')).toEqual([[eid, volume]]);
    expect(stage.spawn([0, SKIN, 0]).eid).toBe(eid);
    expect(named('OverlapBegin')).toEqual([[0, volume]]);
  });
  expect(named('OverlapBegin')).toEqual([
    [0, volume],
    [eid, volume],
  ]);
  expect(named('OverlapEnd')).toEqual([[0, volume]]);
});

test("an event that waits for a later frame's beforeTick does not name a plain entity with the id", () => {
  const { stage, world, volume, eid, named } = createTrigger();
  stage.tick();
  removeEntity(world, eid);
  const seen = [];
  const read = () => seen.push(...named('OverlapEnd'));
  for (const ticks of [1, 0, 0]) updateCharacters(world, ticks / 60, read);
  addEntity(world);
  updateCharacters(world, 1 / 60, read);
  expect(seen).toEqual([[0, volume]]);
});

test("an event does not name whoever got a removed volume's id", () => {
  const { stage, world, volume, eid, named } = createTrigger();
  stage.tick();
  removeEntity(world, volume);
  expect(addEntity(world)).toBe(volume);
  expect(named('OverlapBegin')).toEqual([[eid, 0]]);
  stage.tick();
  expect(named('OverlapEnd')).toEqual([[eid, 0]]);
});

test('an entity that only stops being a character is still named', () => {
  const { stage, world, volume, eid, named } = createTrigger();
  stage.tick();
  removeComponent(world, eid, stage.Capsule);
  stage.tick();
  expect(named('OverlapEnd')).toEqual([[eid, volume]]);
});

test('in beforeTick, an index still counts from the start of the frame', () => {
  const { world } = createTrigger();
  const counts = [];
  updateCharacters(world, 3 / 60, () => counts.push([readEvents(world, undefined, 0).length, getEvents(world).count]));
  expect(counts[2][0]).toBeGreaterThan(0);
  expect(counts[2][0]).toBe(counts[2][1]);
});
