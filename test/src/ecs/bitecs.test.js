import {
  addComponents,
  addEntity,
  addPrefab,
  getComponent,
  IsA,
  observe,
  onAdd,
  onRemove,
  pipe,
  query,
  removeComponent,
  removeEntity,
  resetWorld,
  set,
  setComponent,
} from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import { expect, test } from 'vitest';
import { addCharacter, addCollider, addMovementInput, defineProfile, stepCharacters } from '../../../src/index.ts';
import { addMesh, createScene, newWorld, row, SKIN } from '../../support/scene.js';
import { floor, times } from '../../support/shapes.js';

const NAMES = ['Position', 'Velocity', 'Rotation', 'Capsule', 'FloorState', 'MovementMode', 'Input'];
const componentsOf = (world) => NAMES.map((name) => world.characters[name]);
const rowsOf = (world, eid) => componentsOf(world).map((component) => row(component, eid));
const run = (world, ticks) => times(ticks, () => stepCharacters(world));

test('the components work in queries, and a step fits a pipe', () => {
  const { world, eid, colliders, Position, Contacts, Collider } = createScene();
  expect(pipe(stepCharacters, stepCharacters)(world)).toBe(world);
  expect([...query(world, [Position, Contacts])]).toEqual([eid]);
  expect([...query(world, [Collider])]).toEqual(colliders);
});

test("a game's observers see a character's values as it comes and goes", () => {
  const world = newWorld();
  const { Position, Capsule } = world.characters;
  const seen = [];
  for (const hook of [onAdd, onRemove])
    observe(world, hook(Position), (eid) => seen.push([Position.x[eid], Capsule.radius[eid]]));
  removeEntity(world, addCharacter(world, addEntity(world), { position: [3, 0, 0], radius: 0.5 }));
  expect(seen).toEqual([
    [3, 0.5],
    [3, 0.5],
  ]);
});

test.each([
  ['removeEntity', ({ world, eid }) => removeEntity(world, eid)],
  ['removing a component', ({ world, eid, Velocity }) => removeComponent(world, eid, Velocity)],
])('after %s a character is stepped no more', (_name, remove) => {
  const scene = createScene().hold(1, 0);
  const before = scene.step(5);
  remove(scene);
  expect(scene.step(5)).toEqual(before);
});

test.each([
  ['addCharacter', (world, eid) => addCharacter(world, eid, { position: [0, 3, 0] })],
  [
    'addComponents',
    (world, eid) => addComponents(world, eid, ...componentsOf(world), set(world.characters.Position, { y: 3 })),
  ],
])('a recycled id keeps nothing of its last owner through %s', (_name, add) => {
  const used = createScene({ radius: 0.6, profile: { gravity: 1 } }).hold(1, 1);
  used.jump().step(9);
  addMovementInput(used.world, used.eid, [1, 0, 0]);
  removeEntity(used.world, used.eid);
  expect(addEntity(used.world)).toBe(used.eid);
  add(used.world, used.eid);
  const fresh = createScene({ position: [0, 3, 0] });
  fresh.MovementMode.profile[fresh.eid] = 0;
  expect(used.trace(60)).toEqual(fresh.trace(60));
  expect(rowsOf(used.world, used.eid)).toEqual(rowsOf(fresh.world, fresh.eid));
});

test("a collider's recycled id collides no more", () => {
  const scene = createScene();
  scene.step(5);
  removeEntity(scene.world, scene.colliders[0]);
  addCollider(scene.world, addEntity(scene.world), { box: [9, 1, 9], position: [0, -2.5, 0] });
  expect(scene.step(60).y).toBeCloseTo(-2 + SKIN, 4);
});

test('instances of prefabs are characters and colliders, and the prefabs themselves are not', () => {
  const world = newWorld();
  const { Position, Capsule, Collider } = world.characters;
  const profile = defineProfile(world, { gravity: 50 });
  const giant = addCharacter(world, addPrefab(world), { position: [0, 9, 0], radius: 1, height: 4, profile });
  const slab = addCollider(world, addPrefab(world), { box: [9, 2, 9], position: [0, 5, 0] });
  const [eid, ground] = [giant, slab].map((prefab) => addEntity(world, IsA(prefab)));
  setComponent(world, eid, Position, { x: 2 });
  setComponent(world, ground, Collider, { position: [0, 0, 0] });
  run(world, 40);
  expect(getComponent(world, eid, Position)).toEqual({ x: 2, y: expect.closeTo(1 + SKIN, 4), z: 0 });
  expect(getComponent(world, eid, Capsule)).toEqual({ radius: 1, height: 4 });
  expect(Position.y[giant]).toBe(9);
});

test('a snapshot carries characters into another world, with entity references mapped', () => {
  const source = createScene().hold(1, 0);
  source.step(10);
  const packet = createSnapshotSerializer(source.world, componentsOf(source.world), new ArrayBuffer(1e4))([source.eid]);
  const world = newWorld();
  times(5, () => addEntity(world));
  const ground = addMesh(world, floor());
  const eid = createSnapshotDeserializer(world, componentsOf(world))(
    packet,
    new Map([[source.colliders[0], ground]]),
  ).get(source.eid);
  expect(world.characters.FloorState.collider[eid]).toBe(ground);
  run(world, 20);
  expect(world.characters.Position.x[eid]).toBe(source.step(20).x);
});

test('resetWorld removes all characters and colliders, and the world can be used again', () => {
  const { world, Position } = createScene();
  resetWorld(world);
  const eid = addCharacter(world, addEntity(world), { position: [0, 0, 0] });
  run(world, 60);
  expect(Position.y[eid]).toBeCloseTo(-9.81 / 2, 6);
  removeEntity(world, eid);
  run(world, 1);
  expect(Position.y[eid]).toBeCloseTo(-9.81 / 2, 6);
});
