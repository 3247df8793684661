// Entities that are placed, removed or replaced at awkward moments.
import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCharacter,
  addCollider,
  addSystem,
  addVolume,
  defineMode,
  EventType,
  getOverlaps,
  loadState,
  Mode,
  moveCollider,
  readEvents,
  saveState,
  setGravity,
  setMode,
  teleport,
} from '../../../src/index.ts';
import { createScene } from '../../support/scene.js';

const addTrigger = ({ world }, position) => addVolume(world, addEntity(world), { sphere: 2, position });

/** The overlap events of some ticks. */
function overlapEvents(scene, ticks) {
  return Array.from({ length: ticks }, () => scene.step() && readEvents(scene.world))
    .flat()
    .map(({ type }) => type)
    .filter((type) => type === EventType.OverlapBegin || type === EventType.OverlapEnd);
}

const HOOKS = {
  mode: ({ world, eid }, step) => setMode(world, eid, defineMode(world, { step })),
  system: ({ world, Position }, run) => addSystem(world, { name: 'hook', query: [Position], after: 'velocity', run }),
};

describe.each(Object.keys(HOOKS))("from a game's %s", (kind) => {
  /** Settles the scene, and has the next tick call `act`. */
  function inNextTick(scene, act) {
    const due = [];
    HOOKS[kind](scene, () => due.pop()?.());
    scene.step(2);
    due.push(act);
  }

  test.each([[null], [[0, 0, 1e-3]]])('a teleport arrives, and crosses no volume, with gravity %j', (gravity) => {
    const scene = createScene({ meshes: [], profile: { gravity: 0 } });
    setGravity(scene.world, scene.eid, gravity);
    addTrigger(scene, [10, 0, 0]);
    inNextTick(scene, () => teleport(scene.world, scene.eid, [20, 1, 2]));
    expect(overlapEvents(scene, 2)).toEqual([]);
    expect(scene.now()).toMatchObject({ x: expect.closeTo(20, 3), y: expect.closeTo(1, 3), z: expect.closeTo(2, 3) });
  });

  test('a character starts afresh where it is told to', () => {
    const scene = createScene();
    addTrigger(scene, [0, 0, 0]);
    inNextTick(scene, () => addCharacter(scene.world, scene.eid, { position: [9, 5, 0] }));
    expect(overlapEvents(scene, 2)).toEqual([EventType.OverlapEnd]);
    expect([scene.now().x, scene.MovementMode.mode[scene.eid]]).toEqual([9, Mode.Falling]);
  });

  test('a removed character leaves its volumes once, and hands none to the next with its id', () => {
    const scene = createScene().hold(1, 0);
    addTrigger(scene, [0, 0, 0]);
    inNextTick(scene, () => removeEntity(scene.world, scene.eid));
    expect(overlapEvents(scene, 2)).toEqual([EventType.OverlapEnd]);
    expect(addCharacter(scene.world, addEntity(scene.world), { position: [9, 5, 0] })).toBe(scene.eid);
    expect(getOverlaps(scene.world, scene.eid)).toEqual([]);
  });
});

describe('loading a state after building its entities again', () => {
  test('keeps a rider on its platform', () => {
    const scene = createScene({ meshes: [] });
    const { world } = scene;
    const build = () =>
      addCollider(world, addEntity(world), { box: [4, 1, 4], position: [0, -0.5, 0], kinematic: true });
    const platform = build();
    scene.step(2);
    const bytes = saveState(world);
    removeEntity(world, platform);
    expect(build()).toBe(platform);
    loadState(world, bytes);
    moveCollider(world, platform, [0.1, -0.5, 0]);
    expect(scene.step().x).toBeCloseTo(0.1, 9);
  });

  test.each(['volume', 'character'])('keeps an overlap, without events, when that is the %s', (which) => {
    const scene = createScene();
    const { world, eid } = scene;
    const volume = addTrigger(scene, [0, 0, 0]);
    scene.step(2);
    const bytes = saveState(world);
    removeEntity(world, which === 'volume' ? volume : eid);
    if (which === 'volume') addTrigger(scene, [0, 0, 0]);
    else addCharacter(world, addEntity(world), { position: [9, 0, 0] });
    loadState(world, bytes);
    expect(overlapEvents(scene, 2)).toEqual([]);
    expect(getOverlaps(world, eid)).toEqual([volume]);
  });
});

test.each([-1, 0.5, Number.NaN])('readEvents rejects %d as the first event', (first) => {
  expect(() => readEvents(createScene().world, undefined, first)).toThrow(/first must be/);
});
