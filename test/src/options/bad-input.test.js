import {
  addComponents,
  addEntity,
  createEntityIndex,
  createWorld,
  getEntityComponents,
  removeEntity,
  setComponent,
  withVersioning,
} from 'bitecs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  addCharacter,
  addCollider,
  addImpulse,
  addLookInput,
  addMotionSource,
  addMovementInput,
  addSystem,
  addVolume,
  defineMode,
  defineProfile,
  Mode,
  moveCollider,
  raycast,
  setGravity,
  setMode,
  setNavMesh,
  setProfile,
  stepCharacters,
  teleport,
  updateCharacters,
  updateCollider,
  withCharacters,
} from '../../../src/index.ts';
import { createScene, newWorld, row } from '../../support/scene.js';
import { box, floor, times } from '../../support/shapes.js';

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 0, 1];
const position = [0, 0, 0];

describe('withCharacters refuses', () => {
  afterEach(() => vi.restoreAllMocks());

  test.each([
    [/versioned/, createWorld(createEntityIndex(withVersioning(8))), { maxEntities: 9 }],
    [/0\.3/, { [Symbol('size')]: 100000 }, { maxEntities: 9 }],
    [/maxEntities/, createWorld(), {}],
    [/maxEntities/, createWorld(), { maxEntities: 1e9 }],
    [/options/, createWorld(), undefined],
    [/no option "tik"/, createWorld(), { maxEntities: 9, tik: 1 }],
    [/tick/, createWorld(), { maxEntities: 9, tick: 0 }],
    [/transform.position/, createWorld(), { maxEntities: 9, transform: { position: { x: [] } } }],
    [
      /transform's columns/,
      createWorld(),
      { maxEntities: 9, transform: { position: { x: new Float32Array(3), y: [], z: [] } } },
    ],
  ])('%s', (message, world, options) => {
    expect(() => withCharacters(world, options)).toThrow(message);
    expect(world.characters).toBeUndefined();
  });

  test('a second call', () => {
    expect(() => withCharacters(newWorld(), { maxEntities: 9 })).toThrow(/already/);
  });

  test('a runtime without SIMD', async () => {
    vi.resetModules();
    vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
    const fresh = await import('../../../src/index.ts');
    expect(() => fresh.withCharacters(createWorld(), { maxEntities: 9 })).toThrow(/SIMD.*Chrome.*Firefox.*Safari/);
  });
});

test.each([
  [/position/, ({ world, spare }) => addCharacter(world, spare, {})],
  [/position.*NaN/, ({ world, spare }) => addCharacter(world, spare, { position: [0, NaN, 0] })],
  [/position/, ({ world, eid }) => addCharacter(world, eid, { position: { x: 0, y: 0, z: 0 } })],
  [/radius/, ({ world, spare }) => addCharacter(world, spare, { position, radius: -1 })],
  [/height.*twice/, ({ world, spare }) => addCharacter(world, spare, { position, radius: 1 })],
  [/profile/, ({ world, spare }) => addCharacter(world, spare, { position, profile: 7 })],
  [/does not exist/, ({ world }) => addCharacter(world, 77, { position })],
  [/one shape/, ({ world, spare }) => addCollider(world, spare, { position })],
  [/one shape/, ({ world, spare }) => addCollider(world, spare, { box: [1, 1, 1], mesh: { positions: TRIANGLE } })],
  [/box/, ({ world, colliders }) => addCollider(world, colliders[0], { box: [1, -1, 1] })],
  [/rotation/, ({ world, spare }) => addCollider(world, spare, { box: [1, 1, 1], rotation: [0, 0, 0, 0] })],
  [
    /indices\[2\].*3/,
    ({ world, spare }) => addCollider(world, spare, { mesh: { positions: TRIANGLE, indices: [0, 1, 3] } }),
  ],
  [
    /indices\[0\]/,
    ({ world, spare }) => addCollider(world, spare, { mesh: { positions: TRIANGLE, indices: [-1, 1, 2] } }),
  ],
  [
    /multiple of 3/,
    ({ world, spare }) => addCollider(world, spare, { mesh: { positions: TRIANGLE, indices: [0, 1] } }),
  ],
  [/multiple of 9/, ({ world, spare }) => addCollider(world, spare, { mesh: { positions: [0, 0, 0] } })],
  [
    /vertex 1.*Infinity/,
    ({ world, spare }) => addCollider(world, spare, { mesh: { positions: TRIANGLE.with(4, Infinity) } }),
  ],
  [/no option "speed"/, ({ world }) => defineProfile(world, { speed: 1 })],
  [/maxSpeed.*"5"/, ({ world }) => defineProfile(world, { maxSpeed: '5' })],
  [/maxSlopeDegrees/, ({ world }) => defineProfile(world, { maxSlopeDegrees: 120 })],
  [/planeNormal/, ({ world }) => defineProfile(world, { planeNormal: [0, 0, 0] })],
  [/mode.*9/, ({ world, eid }) => setMode(world, eid, 9)],
  [/setNavMesh/, ({ world, eid }) => setMode(world, eid, Mode.NavWalking)],
  [/indices\[1\]/, ({ world }) => setNavMesh(world, { positions: TRIANGLE, indices: [0, 9, 1] })],
  [/navmesh.*area/, ({ world }) => setNavMesh(world, { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] })],
  [/one of velocity/, ({ world, eid }) => addMotionSource(world, eid, { seconds: 1 })],
  [/step/, ({ world }) => defineMode(world, {})],
  [/after/, ({ world, Position }) => addSystem(world, { name: 'a', query: [Position], after: 'lunch', run() {} })],
  [/profile/, ({ world, eid }) => setProfile(world, eid, 0.5)],
  [/no character/, ({ world, spare }) => teleport(world, spare, position)],
  [/rotation/, ({ world, eid }) => teleport(world, eid, [9, 9, 9], [0, 0, 0, NaN])],
  [/scale/, ({ world, eid }) => addMovementInput(world, eid, [0, 0, 1], NaN)],
  [/pitch/, ({ world, eid }) => addLookInput(world, eid, 1, NaN)],
  [/no field "q"/, ({ world, eid, Position }) => setComponent(world, eid, Position, { x: 9, q: 1 })],
  [/static/, ({ world, colliders }) => moveCollider(world, colliders[0], [0, 9, 0])],
  [/no collider/, ({ world, eid }) => moveCollider(world, eid, position)],
  [/position/, ({ world, colliders }) => updateCollider(world, colliders[0], { position: [0, Infinity, 0] })],
  [/mass.*kinematic/, ({ world, spare }) => addCollider(world, spare, { sphere: 1, mass: 5 })],
  [/scale/, ({ world, spare }) => addCollider(world, spare, { mesh: { positions: TRIANGLE }, scale: [1, 0, 1] })],
  [/capsule.height/, ({ world, spare }) => addVolume(world, spare, { capsule: { radius: 1, height: 1 } })],
  [
    /whole rows/,
    ({ world, spare }) => addCollider(world, spare, { heightfield: { heights: [0, 0, 0], columns: 2, spacing: 1 } }),
  ],
  [/acceleration/, ({ world, eid }) => setGravity(world, eid, [NaN, 0, 0])],
  [/impulse/, ({ world, eid }) => addImpulse(world, eid, [1, NaN, 0])],
  [/direction/, ({ world }) => raycast(world, position, [0, 0, 0], 1)],
  [/seconds/, ({ world }) => stepCharacters(world, -1)],
  [/frameSeconds/, ({ world }) => updateCharacters(world, NaN)],
])('a call refused with %s changes nothing', (message, act) => {
  const scene = createScene().hold(1, 0);
  const spare = addEntity(scene.world);
  expect(() => act({ ...scene, spare })).toThrow(message);
  expect(getEntityComponents(scene.world, spare)).toEqual([]);
  expect(scene.trace(5)).toEqual(createScene().hold(1, 0).trace(5));
});

test('ids up to maxEntities work, and the next is refused by whatever way it comes', () => {
  const world = newWorld({ maxEntities: 3 });
  const [, , last, past] = times(4, () => addEntity(world));
  addCharacter(world, last, { position });
  expect(() => addCharacter(world, past, { position })).toThrow(/4 is past maxEntities/);
  expect(() => addCollider(world, past, { box: [1, 1, 1] })).toThrow(/maxEntities/);
  addComponents(world, past, Object.values(world.characters));
  expect(() => stepCharacters(world)).toThrow(/maxEntities/);
  removeEntity(world, past);
  expect(stepCharacters(world).characters.Velocity.y[last]).toBeLessThan(0);
});

test('a mesh without triangles is a collider that blocks nothing', () => {
  expect(createScene({ meshes: [{ positions: [] }] }).step(10).grounded).toBe(false);
});

describe.each([NaN, Infinity, -1e300])('%d written into a column', (poison) => {
  const settings = { faceControl: true, copyControlPitch: true, jumpHoldTime: 0.1, catchAirDegrees: 30 };
  const create = (airborne) => {
    const scene = createScene({ meshes: [floor(), box([1, 0, -9], [2, 3, 9])], profile: settings }).hold(1, 0.5);
    const other = addCharacter(scene.world, addEntity(scene.world), { position: [-5, 1, 0] });
    scene.step(20);
    if (airborne) scene.jump().step(3);
    return { ...scene, other };
  };
  const fields = Object.entries(newWorld().characters).flatMap(([name, columns]) =>
    Object.keys(columns).map((field) => [name, field]),
  );

  test.each([false, true])('reaches neither the state nor another character (airborne: %s)', (airborne) => {
    const clean = create(airborne);
    clean.step(3);
    for (const [name, field] of fields) {
      const scene = create(airborne);
      scene[name][field][scene.eid] = poison;
      scene.step(2);
      updateCharacters(scene.world, 1 / 60);
      for (const state of [
        'Position',
        'Velocity',
        'Rotation',
        'Capsule',
        'MovementMode',
        'RenderPosition',
        'RenderRotation',
      ]) {
        const values = Object.values(row(scene[state], scene.eid));
        expect(
          values.filter((value) => !(Math.abs(value) < 1e6)),
          `${name}.${field} in ${state}`,
        ).toEqual([]);
      }
      expect(row(scene.Position, scene.other)).toEqual(row(clean.Position, clean.other));
    }
  });
});

test.each([
  [/position/, [NaN, 0, 0], undefined],
  [/rotation/, [5, 0, 0], [0, 0, 0, 0]],
])('a pose with a bad %s moves nothing', (message, to, rotation) => {
  const scene = createScene({ meshes: [{ ...floor(), kinematic: true }] });
  scene.step();
  expect(() => moveCollider(scene.world, scene.colliders[0], to, rotation)).toThrow(message);
  expect(scene.step().x).toBe(0);
});
