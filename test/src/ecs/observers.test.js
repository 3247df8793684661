// What bitECS does without telling its observers: resetting a world, removing a query, and anything to a prefab.
import {
  addComponent,
  addEntity,
  addPrefab,
  deleteWorld,
  getComponent,
  IsA,
  Prefab,
  query,
  removeComponent,
  removeEntity,
  removeQuery,
  resetWorld,
  setComponent,
} from 'bitecs';
import { describe, expect, test } from 'vitest';
import { namesOfKind } from '../../../components/index.ts';
import {
  addCharacter,
  addCollider,
  addVolume,
  disposeCharacters,
  overlap,
  stepCharacters,
  updateCollider,
} from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { GRAVITY, internals } from '../../support/scene.js';
import { terrain } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const ADD_SHAPE = { Collider: addCollider, Volume: addVolume };
const tag = Object.keys(ADD_SHAPE);
const CUBE = { box: [2, 2, 2] };
const emptyStage = () => createStage({ floor: false });
const definingOf = (stage) => namesOfKind('defining').map((name) => stage[name]);
const shapesAtOrigin = ({ world }) =>
  [false, true].flatMap((volumes) => overlap(world, { position: [0, 0, 0], radius: 0.5 }, { volumes }));

describe('straight after resetWorld', () => {
  testOver('setComponent and getComponent work, on a fresh row', { resets: [1, 2] }, ({ resets }) => {
    const stage = emptyStage();
    const { world, Position } = stage;
    const old = stage.spawn([1, 2, 3]);
    for (let i = 0; i < resets; i++) resetWorld(world);
    expect(addEntity(world)).toBe(old.eid);
    setComponent(world, old.eid, Position, { x: 7 });
    expect(getComponent(world, old.eid, Position)).toEqual({ x: 7, y: 0, z: 0 });
  });

  test("a character that is made of bare components has none of the last owner's input", () => {
    const stage = emptyStage();
    const actor = stage.spawn([0, 9, 0]).hold(1);
    resetWorld(stage.world);
    expect(addEntity(stage.world, ...definingOf(stage))).toBe(actor.eid);
    stage.run(1);
    expect(actor.position).toEqual([0, expect.closeTo(-GRAVITY / 2, 6), 0]);
  });

  testOver('setComponent finds no shape on a recycled id', { tag }, ({ tag }) => {
    const stage = emptyStage();
    const { world } = stage;
    ADD_SHAPE[tag](world, addEntity(world), CUBE);
    resetWorld(world);
    expect(() => setComponent(world, addEntity(world), stage[tag], {})).toThrow(/is no collider/);
  });
});

describe("after a game's removeQuery", () => {
  function dropQuery({ world }, components) {
    query(world, components);
    removeQuery(world, components);
  }

  testOver('a removed shape leaves the level', { tag }, ({ tag }) => {
    const stage = emptyStage();
    const eid = ADD_SHAPE[tag](stage.world, addEntity(stage.world), CUBE);
    dropQuery(stage, [stage[tag]]);
    expect(shapesAtOrigin(stage)).toHaveLength(1);
    removeEntity(stage.world, eid);
    expect(shapesAtOrigin(stage)).toEqual([]);
  });

  test('a removed character is stepped no more', () => {
    const stage = emptyStage();
    const actor = stage.spawn([0, 9, 0]);
    dropQuery(stage, definingOf(stage));
    removeEntity(stage.world, actor.eid);
    stage.run(1);
    expect(actor.y).toBe(9);
  });

  test("a recycled id has none of the last owner's values", () => {
    const stage = emptyStage();
    const actor = stage.spawn([1, 2, 3]);
    dropQuery(stage, [stage.Position]);
    removeEntity(stage.world, actor.eid);
    addEntity(stage.world, stage.Position);
    expect(actor.position).toEqual([0, 0, 0]);
  });
});

describe('a prefab', () => {
  testOver('leaves no shape behind', { tag, removed: ['entity', 'tag'] }, ({ tag, removed }) => {
    const stage = emptyStage();
    const { world } = stage;
    const prefab = ADD_SHAPE[tag](world, addPrefab(world), CUBE);
    if (removed === 'tag') removeComponent(world, prefab, stage[tag]);
    else removeEntity(world, prefab);
    if (removed === 'entity') expect(addEntity(world)).toBe(prefab);
    expect(() => updateCollider(world, prefab, {})).toThrow(/is no collider/);
    expect(shapesAtOrigin(stage)).toEqual([]);
  });

  test('that is removed leaves its mesh to its instances, and the last of them frees the mesh', () => {
    const stage = emptyStage();
    const { world } = stage;
    const prefab = addCollider(world, addPrefab(world), { mesh: terrain(2, () => 3) });
    const instance = addEntity(world, IsA(prefab));
    const { mesh } = internals(world).colliders.get(instance).geometry;
    removeEntity(world, prefab);
    expect(stage.topAt(0.3, 0.4)).toBeNear(3, 1e-4);
    removeEntity(world, instance);
    expect(mesh.users).toBe(0);
  });

  testOver('starts a fresh row with its first set', { removed: ['entity', 'component'] }, ({ removed }) => {
    const { world, Position } = emptyStage();
    const prefab = addCharacter(world, addPrefab(world), { position: [1, 2, 3] });
    if (removed === 'component') removeComponent(world, prefab, Position);
    else removeEntity(world, prefab);
    if (removed === 'entity') expect(addPrefab(world)).toBe(prefab);
    setComponent(world, prefab, Position, { x: 7 });
    setComponent(world, prefab, Position, { y: 8 });
    expect(getComponent(world, addEntity(world, IsA(prefab)), Position)).toEqual({ x: 7, y: 8, z: 0 });
  });

  test('that has lost its Prefab tag can become a collider, and be removed', () => {
    const stage = emptyStage();
    const { world } = stage;
    const eid = addCollider(world, addPrefab(world), CUBE);
    removeComponent(world, eid, Prefab);
    updateCollider(world, eid, {});
    expect(shapesAtOrigin(stage)).toHaveLength(1);
    removeEntity(world, eid);
    expect(shapesAtOrigin(stage)).toEqual([]);
  });

  test('that has lost its Prefab tag can become a character, and be removed', () => {
    const stage = emptyStage();
    const { world, Position } = stage;
    const eid = addCharacter(world, addPrefab(world), { position: [0, 0, 0] });
    removeComponent(world, eid, Prefab);
    addCharacter(world, eid, { position: [0, 0, 0] });
    stage.run(1);
    removeEntity(world, eid);
    stage.run(1);
    expect(Position.y[eid]).toBeCloseTo(-GRAVITY / 2, 6);
  });
});

testOver('a disposed world is observed no more', { reset: [false, true] }, ({ reset }) => {
  const { world, Position } = emptyStage();
  disposeCharacters(world);
  if (reset) resetWorld(world);
  const eid = addEntity(world);
  Position.x[eid] = 7;
  addComponent(world, eid, Position);
  expect(Position.x[eid]).toBe(7);
});

test('a deleted world refuses to step', () => {
  const { world } = emptyStage();
  deleteWorld(world);
  expect(() => stepCharacters(world)).toThrow(/deleted/);
});
