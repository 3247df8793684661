import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCharacter,
  addCollider,
  addVolume,
  EventField,
  EventType,
  getEvents,
  getOverlaps,
  Mode,
  moveCollider,
  readEvents,
  stepCharacters,
  teleport,
  updateCharacters,
} from '../../../src/index.ts';
import { createScene, GRAVITY, JUMP_SPEED, RADIUS, SKIN, TICK } from '../../support/scene.js';
import { box, floor, move, times } from '../../support/shapes.js';

const { Hit, OverlapBegin, OverlapEnd, Landed, LeftLedge, Apex, ModeChanged, Stuck, Moved, Impulse } = EventType;
const record = (scene, ticks, type) => times(ticks, () => scene.step() && readEvents(scene.world, type)).flat();
const types = (events) => events.map(({ type }) => type);
const settled = (options) => {
  const scene = createScene(options);
  scene.step(5);
  return scene;
};

test('a jump reports its modes, its apex and its landing', () => {
  const scene = settled().jump();
  expect(record(scene, 70)).toMatchObject([
    { type: ModeChanged, entity: scene.eid, from: Mode.Walking, to: Mode.Falling },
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
  expect([count, rows[EventField.stride + EventField.type]]).toEqual([5, Apex]);
  updateCharacters(scene.world, 0);
  expect(readEvents(scene.world)).toEqual([]);
});

test('overflow is reported', () => {
  const scene = settled({ options: { maxEvents: 2, maxTicksPerFrame: 99 } }).jump();
  expect(getEvents(updateCharacters(scene.world, 1))).toMatchObject({ count: 2, dropped: 3 });
});

describe('volumes', () => {
  const trigger = (scene, options) => addVolume(scene.world, addEntity(scene.world), { box: [1, 9, 9], ...options });
  const overlaps = (events) => events.filter(({ volume }) => volume).map(({ type, volume }) => [type, volume]);

  test('report begin and end where the capsule meets and leaves them, and block nothing', () => {
    const scene = settled().hold(1, 0).setVelocity(5, 0, 0);
    const volume = trigger(scene, { position: [3, 0, 0] });
    const [begin] = record(scene, 36);
    expect(getOverlaps(scene.world, scene.eid)).toEqual([volume]);
    const [end] = record(scene, 36);
    const firstPast = (x) => expect.closeTo(Math.ceil(x / (5 * TICK)) * 5 * TICK, 6);
    expect([begin, end]).toMatchObject([
      { type: OverlapBegin, volume, position: { 0: firstPast(2.5 - RADIUS) } },
      { type: OverlapEnd, volume, position: { 0: firstPast(3.5 + RADIUS) } },
    ]);
  });

  test('crossed within a tick report both, and beyond a wall nothing', () => {
    const scene = settled({ meshes: [floor(), box([6, 0, -9], [6.1, 9, 9])], profile: { maxSpeed: 600 } });
    const [near] = [3, 8].map((x) => trigger(scene, { position: [x, 0, 0] }));
    expect(overlaps(record(scene.hold(1, 0).setVelocity(600, 0, 0), 1))).toEqual([
      [OverlapBegin, near],
      [OverlapEnd, near],
    ]);
  });

  test('a teleport refreshes overlaps and crosses nothing', () => {
    const scene = settled();
    const [here, , there] = [0, 5, 10].map((x) => trigger(scene, { position: [x, 0, 0] }));
    scene.step();
    teleport(scene.world, scene.eid, [10, SKIN, 0]);
    expect(overlaps(record(scene, 2))).toEqual([
      [OverlapEnd, here],
      [OverlapBegin, there],
    ]);
  });

  test('that come, move and go are noticed by a sleeper', () => {
    const scene = settled();
    const volume = trigger(scene, { box: undefined, sphere: 1 });
    const seen = record(scene, 5);
    for (const x of [9, 0]) {
      moveCollider(scene.world, volume, [x, 0, 0]);
      seen.push(...record(scene, 5));
    }
    removeEntity(scene.world, volume);
    trigger(scene);
    seen.push(...record(scene, 5));
    removeEntity(scene.world, scene.eid);
    seen.push(...record(scene, 5));
    expect(types(seen)).toEqual(times(3, () => [OverlapBegin, OverlapEnd]).flat());
  });
});

test.each([
  [1, ((70 * 1) / 71) * 5],
  [500, 500 * TICK],
])('running into %d kg gives it %d newton-seconds', (mass, size) => {
  const scene = settled().hold(1, 0).setVelocity(5, 0, 0);
  const collider = addCollider(scene.world, addEntity(scene.world), {
    box: [1, 4, 4],
    position: [0.9, 0, 0],
    kinematic: true,
    mass,
  });
  expect(record(scene, 1, Impulse)).toMatchObject([{ collider, impulse: { 0: expect.closeTo(size, 6) } }]);
  expect(scene.now().vx).toBeCloseTo(Math.max(size / mass, 0.04 / TICK), 3);
});

test('standing on a body applies the weight, tick after tick', () => {
  const scene = createScene({ meshes: [] });
  addCollider(scene.world, addEntity(scene.world), {
    box: [4, 1, 4],
    position: [0, -0.5, 0],
    kinematic: true,
    mass: 9,
  });
  expect(record(scene, 9, Impulse).map(({ impulse }) => impulse[1])).toEqual(
    times(9, () => expect.closeTo(-70 * GRAVITY * TICK, 9)),
  );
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

test('the limit on events does not change how a crate is pushed', () => {
  const [limited, usual] = [{ maxEvents: 0 }, {}].map((options) => {
    const scene = createScene({ options });
    addCollider(scene.world, addEntity(scene.world), {
      box: [1, 2, 9],
      position: [1.5, 1, 0],
      kinematic: true,
      mass: 20,
    });
    return scene.hold(1, 0).trace(8, 0.2);
  });
  expect(usual.at(-1).x).toBeCloseTo(1 - 0.36, 2);
  expect(limited).toEqual(usual);
});
