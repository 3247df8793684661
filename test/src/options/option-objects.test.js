// Options and values that are not the plain objects and arrays of the manual.
import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import {
  addCharacter,
  addCollider,
  addSystem,
  defineMode,
  defineProfile,
  findFreePosition,
  getColliderPose,
  getProfile,
  loadState,
  observeTicks,
  setMode,
  setNavMesh,
  teleport,
  updateCollider,
  updateProfile,
} from '../../../src/index.ts';
import { createScene, newWorld } from '../../support/scene.js';

const inheriting = (options) => Object.create(options);

test('inherited options count', () => {
  const { world } = createScene();
  const profile = defineProfile(world, inheriting({ maxSpeed: 1 }));
  updateProfile(world, profile, inheriting({ mass: 2 }));
  expect(getProfile(world, profile)).toMatchObject({ maxSpeed: 1, mass: 2 });

  const mesh = { positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] };
  const eid = addCollider(world, addEntity(world), inheriting({ mesh, position: [1, 2, 3] }));
  updateCollider(world, eid, inheriting({ rotation: [0, 1, 0, 0] }));
  expect(getColliderPose(world, eid)).toEqual({ position: [1, 2, 3], rotation: [0, 1, 0, 0] });
  expect(findFreePosition(world, inheriting({ position: [0, 9, 0] }))).toEqual([0, 9, 0]);
});

test('inherited options are checked', () => {
  const { world, eid } = createScene();
  const options = inheriting({ position: [0, 0, 0], rotation: [NaN, 0, 0, 1] });
  expect(() => addCharacter(world, eid, options)).toThrow(/rotation/);
});

test("an observer or a system can be a class's instance", () => {
  const scene = createScene();
  const calls = [];
  class Observer {
    #name = 'observer';
    before() {
      calls.push(this.#name);
    }
  }
  class System {
    name = 'system';
    query = [scene.Position];
    after = 'input';
    run() {
      calls.push(this.name);
    }
  }
  observeTicks(scene.world, new Observer());
  addSystem(scene.world, new System());
  scene.step();
  expect(calls).toEqual(['observer', 'system']);
});

test("a profile can come from a user interface's reactive proxy", () => {
  const world = newWorld();
  const planeNormal = new Proxy([0, 0, 1], {});
  const profile = defineProfile(world, new Proxy({ planeNormal }, {}));
  planeNormal[0] = 1;
  updateProfile(world, profile, { mass: 2 });
  expect(getProfile(world, profile).planeNormal).toEqual([0, 0, 1]);
});

test.each([
  ['it is ["1", "2", "3"]', ({ world, eid }) => teleport(world, eid, ['1', '2', '3'])],
  ['it is [an array]', ({ world, eid }) => teleport(world, eid, [[1, 2, 3]])],
  ['it is [1n, 2, 3]', ({ world, eid }) => teleport(world, eid, [1n, 2, 3])],
  ['it is an instance of ArrayBuffer', ({ world }) => loadState(world, new ArrayBuffer(9))],
  ['it is an instance of Promise', ({ world }) => setNavMesh(world, Promise.resolve())],
  ['it is an instance of Map', ({ world }) => defineProfile(world, new Map([['mass', 1]]))],
  ['Entity "1" is no collider', ({ world }) => getColliderPose(world, '1')],
  ['query must be', ({ world }) => addSystem(world, { name: 'a', query: ['Position'], after: 'input', run() {} })],
])('an error says: %s', (message, call) => {
  expect(() => call(createScene())).toThrow(message);
});

test("another world's mode is refused, though this world has one of that number", () => {
  const { world, eid } = createScene();
  const [, foreign] = [world, newWorld()].map((owner) => defineMode(owner, { step() {} }));
  expect(() => setMode(world, eid, foreign)).toThrow(/another world/);
});
