import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import {
  addCharacter,
  addCollider,
  addVolume,
  EventField,
  EventType,
  getEvents,
  Mode,
  readEvents,
  stepCharacters,
  updateCharacters,
} from '../../../src/index.ts';
import { record, settled } from '../../support/events.js';
import { createScene, GRAVITY, JUMP_SPEED, SKIN, TICK } from '../../support/scene.js';
import { box, floor, move } from '../../support/shapes.js';

const { Hit, Landed, LeftLedge, Apex, Jumped, ModeChanged, Stuck, Moved } = EventType;
const types = (events) => events.map(({ type }) => type);

test('a jump reports its modes, its apex and its landing', () => {
  const scene = settled().jump();
  expect(record(scene, 70)).toMatchObject([
    { type: ModeChanged, entity: scene.eid, from: Mode.Walking, to: Mode.Falling },
    { type: Jumped, velocity: [0, JUMP_SPEED, 0] },
    { type: Apex, position: [0, expect.closeTo(SKIN + JUMP_SPEED ** 2 / (2 * GRAVITY), 6), 0] },
    { type: Hit, normal: [0, 1, 0] },
    { type: Landed, collider: scene.colliders[0], velocity: [0, expect.closeTo(-JUMP_SPEED, 2), 0] },
    { type: ModeChanged, from: Mode.Falling, to: Mode.Walking },
  ]);
});

test('walking off a ledge is reported, and hits can be switched off', () => {
  const scene = settled({
    meshes: [box([-9, -2, -9], [1, 0, 9]), move(floor(), [0, -2, 0])],
    profile: { hitEvents: false },
  });
  expect(types(record(scene.hold(1, 0), 90))).toEqual([LeftLedge, ModeChanged, Landed, ModeChanged]);
});

test('being stuck is reported once a tick', () => {
  const scene = settled();
  const collider = addCollider(scene.world, addEntity(scene.world), { box: [30, 30, 30] });
  expect(record(scene, 2, Stuck)).toMatchObject([{ collider }, { collider }]);
});

test('moves are reported on request, with the state before', () => {
  const scene = settled({ profile: { moveEvents: true } });
  expect(record(scene, 3)).toEqual([]);
  expect(record(scene.hold(1, 0), 2, Moved)[1]).toMatchObject({
    previousPosition: { 0: expect.closeTo(20 * TICK * TICK, 9) },
    previousVelocity: { 0: expect.closeTo(20 * TICK, 9) },
  });
});

test("a frame keeps all of its ticks' events, and one without a tick has none", () => {
  const scene = settled({ options: { maxTicksPerFrame: 99 } }).jump();
  updateCharacters(scene.world, 1);
  expect(readEvents(scene.world)).toEqual(record(settled().jump(), 60));
  const { rows, count } = getEvents(scene.world);
  expect([count, rows[EventField.stride + EventField.type]]).toEqual([6, Jumped]);
  updateCharacters(scene.world, 0);
  expect(readEvents(scene.world)).toEqual([]);
});

test('events beyond maxEvents are reported as dropped', () => {
  const scene = settled({ options: { maxEvents: 2, maxTicksPerFrame: 99 } }).jump();
  expect(getEvents(updateCharacters(scene.world, 1))).toMatchObject({ count: 2, dropped: 4 });
});

test("an overlap's row holds nothing of another character", () => {
  const { world, Velocity } = createScene();
  addVolume(world, addEntity(world), { box: [2, 2, 2] });
  Velocity.x[addCharacter(world, addEntity(world), { position: [9, 9, 0] })] = 7;
  stepCharacters(world);
  const { rows, count } = getEvents(world);
  const starts = Array.from({ length: count }, (_, i) => i * EventField.stride);
  const at = starts.find((start) => rows[start + EventField.type] === EventType.OverlapBegin) + EventField.vector;
  expect([...rows.subarray(at, at + 3)]).toEqual([0, 0, 0]);
});
