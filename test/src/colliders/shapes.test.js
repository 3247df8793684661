import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCollider,
  defineMesh,
  findFreePosition,
  overlap,
  raycast,
  releaseMesh,
  sweep,
  updateCollider,
} from '../../../src/index.ts';
import { between, forAll, oneOf } from '../../support/property.js';
import { createScene, internals, newWorld, RADIUS, row, SKIN, TICK } from '../../support/scene.js';
import { box, floor, ramp, tan, times } from '../../support/shapes.js';

const add = ({ world }, options) => addCollider(world, addEntity(world), options);
const sceneWith = (options, sceneOptions) => {
  const scene = createScene(sceneOptions);
  return { ...scene, collider: add(scene, options) };
};
const ON_ITS_SIDE = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
const close = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

describe('shapes', () => {
  test.each([
    { sphere: 5 },
    { cylinder: { radius: 5, height: 9 }, rotation: ON_ITS_SIDE },
    { capsule: { radius: 5, height: 19 }, rotation: ON_ITS_SIDE },
  ])('%o is smooth to walk over', (shape) => {
    const scene = sceneWith(shape, { meshes: [], position: [-3, 4.2, 0] });
    scene.step(20);
    for (const { x, y, grounded } of scene.hold(1, 0).trace(75)) {
      expect([Math.hypot(x, y + RADIUS), grounded]).toEqual([expect.closeTo(5 + RADIUS + SKIN, 4), true]);
    }
  });

  test('a solid is a step up to the step height, and a wall above it', () => {
    const shapes = {
      box: (top) => ({ box: [2, 2 * top, 20] }),
      drum: (top) => ({ cylinder: { radius: 1, height: 2 * top } }),
      log: (top) => ({ cylinder: { radius: top / 2, height: 20 }, rotation: ON_ITS_SIDE, position: [0, top / 2, 0] }),
    };
    forAll(
      { kind: oneOf('box', 'drum', 'log'), top: oneOf(0.05, 0.2, 0.44, 0.6), maxSpeed: between(1, 6) },
      40,
      ({ kind, top, maxSpeed }) => {
        const trace = sceneWith(shapes[kind](top), { position: [-2, SKIN, 0], profile: { maxSpeed } })
          .hold(1, 0)
          .trace(240);
        expect(trace.at(-1).x > 1).toBe(top < 0.45);
        expect(trace.every(({ grounded }) => grounded)).toBe(true);
      },
    );
  });

  test('seams between box tiles and panels catch nothing', () => {
    const scene = createScene({ meshes: [] });
    for (let i = -1; i < 20; i++) {
      add(scene, { box: [1, 1, 4], position: [i, -0.5, 0] });
      add(scene, { box: [1, 3, 1], position: [i, 1.5, 0.87] });
    }
    for (const { vx, y } of scene.hold(2, 1).trace(180).slice(60))
      expect([vx > 4.4, y]).toEqual([true, expect.closeTo(SKIN, 4)]);
  });

  test.each([
    [{ box: [1, 9, 9] }, 0.5],
    [{ sphere: 1, position: [0, 1, 0] }, 1],
    [{ cylinder: { radius: 1, height: 9 } }, 1],
    [{ capsule: { radius: 1, height: 9 } }, 1],
  ])('a character inside %o comes out the short way', (shape, half) => {
    expect(sceneWith(shape, { position: [0.2, SKIN, 0] }).step().x).toBeCloseTo(half + RADIUS + SKIN, 3);
  });

  test('one deep inside says that it is stuck', () => {
    const scene = sceneWith({ box: [30, 30, 30] });
    scene.step(3);
    expect(scene.Contacts.stuck[scene.eid]).toBe(1);
  });

  test('a heightfield is centred, with rows along x', () => {
    const world = newWorld();
    const heights = times(12, (i) => 0.5 * (i % 4) + 3 * Math.floor(i / 4));
    add({ world }, { heightfield: { heights, columns: 4, spacing: 2 }, position: [10, 1, 0] });
    expect(raycast(world, [11.5, 50, -0.5], [0, -1, 0], 99).point[1]).toBeCloseTo(
      1 + (0.5 * 4.5) / 2 + (3 * 1.5) / 2,
      4,
    );
  });

  test('one mesh is placed many times, scaled and mirrored, and freed after its last use', () => {
    const world = newWorld();
    const mesh = defineMesh(world, box([1, 0, -1], [2, 1, 1]));
    const first = add({ world }, { mesh, scale: 2 });
    add({ world }, { mesh, scale: [-3, 5, 1], position: [0, 0, 10] });
    releaseMesh(world, mesh);
    expect(raycast(world, [3, 9, 0], [0, -1, 0], 99).distance).toBeCloseTo(7, 4);
    removeEntity(world, first);
    add({ world }, { mesh: box([90, 0, 0], [91, 1, 1]) });
    expect(raycast(world, [-5, 9, 10], [0, -1, 0], 99).distance).toBeCloseTo(4, 4);
    expect(() => add({ world }, { mesh })).toThrow(/released/);
  });

  test('streaming leaves memory flat', () => {
    const world = newWorld();
    const chunk = (i) =>
      add(
        { world },
        {
          heightfield: { heights: new Float32Array(40 * (20 + (i % 30))), columns: 40, spacing: 1 },
          position: [i, 0, 0],
        },
      );
    const before = internals(world).level.bytes;
    const loaded = times(9, chunk);
    // Without reuse, these would take twice what the memory starts with.
    for (let i = 0; i < 400; i++) {
      removeEntity(world, loaded.shift());
      loaded.push(chunk(i));
    }
    expect(internals(world).level.bytes).toBe(before);
  });
});

describe('surfaces', () => {
  test.each([
    [60, true, 2],
    [20, false, 0],
  ])('a %d degree ramp with walkable %s is climbed to %d m', (degrees, walkable, y) => {
    const rotation = [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
    const scene = sceneWith({ box: [40, 0, 9], rotation, walkable }, { position: [-2, SKIN, 0] });
    expect(Math.min(scene.hold(1, 0).step(60).y, 2 + SKIN)).toBeCloseTo(y + SKIN, 3);
  });

  test('an unwalkable floor blocks a fall but gives no footing', () => {
    expect(sceneWith({ box: [9, 2, 9], walkable: false }, { position: [0, 2, 0] }).step(60)).toMatchObject({
      y: expect.closeTo(1 + SKIN, 2),
      grounded: false,
    });
  });

  test.each([0.04, 0.3])('what may not be stepped on stops a walker at %d m, but can be jumped on', (top) => {
    const scene = sceneWith({ box: [20, 2 * top, 9], position: [11, 0, 0], steppable: false });
    expect(scene.hold(1, 0).step(60).y).toBeCloseTo(SKIN, 3);
    expect(scene.jump().step(60).y).toBeCloseTo(top + SKIN, 3);
  });

  test('friction scales braking, and the material is reported', () => {
    const scene = sceneWith({ mesh: floor(), friction: 0.1, material: 7 }, { meshes: [] });
    expect(scene.setVelocity(5, 0, 0).step().vx).toBeCloseTo(5 - 0.1 * (16 * 5 + 20) * TICK, 9);
    scene.step(200);
    expect(row(scene.FloorState, scene.eid)).toMatchObject({ material: 7, collider: scene.collider });
    updateCollider(scene.world, scene.collider, { material: 8 });
    scene.step();
    expect(scene.FloorState.material[scene.eid]).toBe(8);
  });

  test('a conveyor carries along its own axes, up slopes, and into a jump', () => {
    const quarter = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const scene = sceneWith(
      { mesh: ramp(20, 9), rotation: quarter, conveyor: [2, 0, 0] },
      { meshes: [], position: [0, SKIN, 1] },
    );
    const { z, y, vz } = scene.step(120);
    expect([z, y, vz]).toEqual([expect.closeTo(-3, 4), expect.closeTo(3 * tan(20), 1), 0]);
    expect(scene.jump().step().vz).toBeCloseTo(-2, 9);
  });
});

describe('queries', () => {
  const world = newWorld();
  const [ground, ball, wall] = [
    { mesh: floor(3000) },
    { sphere: 1, position: [5, 1, 0], layers: 2 },
    { box: [2, 9, 9], position: [10, 0, 0] },
  ].map((options) => add({ world }, options));

  test('a ray gives the distance, point and normal, however long or shallow', () => {
    expect(raycast(world, [0, 1.6, 0], [2, 0, 0], 99)).toEqual({
      collider: ball,
      distance: expect.closeTo(4.2, 4),
      point: close([4.2, 1.6, 0]),
      normal: close([-0.8, 0.6, 0], 3),
    });
    expect(raycast(world, [0, 20, 0], [-100, -1, 0], 1e4)).toMatchObject({
      collider: ground,
      point: close([-2000, 0, 0], 2),
      normal: [0, 1, 0],
    });
    expect(raycast(world, [-4, 3, -4], [0, -1, 0], 9)).toMatchObject({
      distance: expect.closeTo(3, 3),
      normal: [0, 1, 0],
    });
    expect(raycast(world, [0, 1, 0], [1, 0, 0], 3.9)).toBeNull();
    expect(raycast(world, [10.9, 1, 0], [1, 0, 0], 9)).toMatchObject({ collider: wall, distance: 0 });
  });

  test.each([{ mask: 1 }, { ignore: ball }])('%o sees through a collider', (filter) => {
    expect(raycast(world, [0, 1, 0], [1, 0, 0], 99, filter).collider).toBe(wall);
  });

  test('a sweep takes a sphere by its centre and a capsule by its feet', () => {
    expect(sweep(world, { position: [0, 1, 0], radius: 0.5 }, [1, 0, 0], 99)).toMatchObject({
      distance: expect.closeTo(3.5, 3),
      point: close([4, 1, 0]),
    });
    const lying = { position: [0, 1, 0], radius: 0.5, height: 3, up: [1, 0, 0] };
    expect(sweep(world, lying, [1, 0, 0], 99)).toMatchObject({
      distance: expect.closeTo(1, 3),
      normal: close([-1, 0, 0]),
    });
  });

  test('an overlap lists every collider once', () => {
    expect(overlap(world, { position: [7.5, 1, 0], radius: 1.6 })).toEqual([ground, ball, wall]);
    expect(overlap(world, { position: [7.5, 1, 0], radius: 0.9 })).toEqual([]);
  });

  test('a free position is the nearest one, even from deep inside', () => {
    expect(findFreePosition(world, { position: [0, 1, 0] })).toEqual([0, 1, 0]);
    expect(findFreePosition(world, { position: [9.2, -0.1, 0] })).toEqual(close([9 - RADIUS - SKIN, SKIN, 0]));
    const big = newWorld();
    add({ world: big }, { box: [8, 20, 20] });
    expect(findFreePosition(big, { position: [1, 0, 0] })[0]).toBeCloseTo(4 + RADIUS + SKIN, 3);
    expect(findFreePosition(big, { position: [1, 0, 0] }, { maxDistance: 3 })).toBeNull();
  });
});
