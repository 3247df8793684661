import { addComponent, addEntity, hasComponent, removeEntity } from 'bitecs';
import {
  createObserverDeserializer,
  createObserverSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import { expect, test } from 'vitest';
import { addCharacter, addCollider, raycast } from '../src/index.ts';
import { newWorld, row } from './support/scene.js';

const componentsOf = (world) => Object.values(world.characters);
const rowsOf = (world, eid) => componentsOf(world).map((component) => row(component, eid));

/** Two worlds, joined as bitECS's manual does it: an observer for entities and components, and diffs for values. */
function connect() {
  const [source, copy] = [newWorld(), newWorld()];
  const Networked = {};
  const ids = new Map();
  const buffer = new ArrayBuffer(1e4);
  const writeChanges = createObserverSerializer(source, Networked, componentsOf(source), { buffer });
  const readChanges = createObserverDeserializer(copy, Networked, componentsOf(copy));
  const sender = (diff) => {
    const write = createSoASerializer(componentsOf(source), { diff, buffer, epsilon: 0 });
    const read = createSoADeserializer(componentsOf(copy), { diff });
    return (eid) => {
      readChanges(writeChanges(), ids);
      read(write([eid]), ids);
      return ids.get(eid);
    };
  };
  function addNetworked() {
    const eid = addEntity(source);
    addComponent(source, eid, Networked);
    return eid;
  }
  return { source, copy, addNetworked, sendDiff: sender(true), sendWhole: sender(false) };
}

test('half a turn arrives as half a turn in a first diff', () => {
  const { source, copy, addNetworked, sendDiff } = connect();
  const twin = sendDiff(addCharacter(source, addNetworked(), { position: [0, 0, 0], rotation: [0, 1, 0, 0] }));
  expect(row(copy.characters.Rotation, twin)).toEqual({ x: 0, y: 1, z: 0, w: 0 });
});

test('a first diff carries a zero in any column, whatever its default', () => {
  const { source, copy, addNetworked, sendDiff } = connect();
  const eid = addCharacter(source, addNetworked(), { position: [0, 0, 0] });
  for (const column of componentsOf(source).flatMap(Object.values)) column[eid] = 0;
  expect(rowsOf(copy, sendDiff(eid))).toEqual(rowsOf(source, eid));
});

test('a slice of a column with a default is a plain typed array', () => {
  expect(newWorld().characters.Rotation.w.slice().constructor).toBe(Float64Array);
});

test('a recycled id arrives whole if its first packet is no diff', () => {
  const { source, copy, addNetworked, sendDiff, sendWhole } = connect();
  const add = () => addCharacter(source, addNetworked(), { position: [1, 2, 3], radius: 0.5 });
  const eid = add();
  sendDiff(eid);
  removeEntity(source, eid);
  expect(add()).toBe(eid);
  sendWhole(eid);
  expect(rowsOf(copy, sendDiff(eid))).toEqual(rowsOf(source, eid));
});

test('a collider arrives as a tag, and blocks once the receiver gives it a shape', () => {
  const { source, copy, addNetworked, sendDiff } = connect();
  const shape = { box: [2, 2, 2] };
  const twin = sendDiff(addCollider(source, addNetworked(), shape));
  const castDown = () => raycast(copy, [0, 5, 0], [0, -1, 0], 9);
  expect([hasComponent(copy, twin, copy.characters.Collider), castDown()]).toEqual([true, null]);
  addCollider(copy, twin, shape);
  expect(castDown()).toMatchObject({ collider: twin, distance: expect.closeTo(4, 3) });
});
