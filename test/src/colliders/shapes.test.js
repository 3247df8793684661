import { removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { defineMesh, raycast, releaseMesh } from '../../../src/index.ts';
import { add, sceneWith } from '../../support/colliders.js';
import { between, forAll, oneOf } from '../../support/property.js';
import { createScene, internals, newWorld, RADIUS, SKIN } from '../../support/scene.js';
import { box, times } from '../../support/shapes.js';

const ON_ITS_SIDE = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];

describe('collider shapes', () => {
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

  test('a character deep inside a solid says that it is stuck', () => {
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

  test('adding and removing colliders over and over leaves memory flat', () => {
    const world = newWorld();
    const chunk = (i) =>
      add(
        { world },
        {
          heightfield: { heights: new Float32Array(40 * (20 + (i % 30))), columns: 40, spacing: 1 },
          position: [i, 0, 0],
        },
      );
    const loaded = times(9, chunk);
    const bytesAfter = (rounds) => {
      for (let i = 0; i < rounds; i++) {
        removeEntity(world, loaded.shift());
        loaded.push(chunk(i));
      }
      return internals(world).level.bytes;
    };
    const before = bytesAfter(60);
    // Without reuse, these would take twice what the memory starts with.
    expect(bytesAfter(400)).toBe(before);
  });
});
