import { describe, expect, test } from 'vitest';
import { findFreePosition, overlap, raycast, sweep } from '../../../src/index.ts';
import { add } from '../../support/colliders.js';
import { newWorld, RADIUS, SKIN } from '../../support/scene.js';
import { floor } from '../../support/shapes.js';

const close = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

describe('level queries', () => {
  const world = newWorld();
  const [ground, ball, wall] = [
    { mesh: floor(3000) },
    { sphere: 1, position: [5, 1, 0], layers: 2 },
    { box: [2, 9, 9], position: [10, 0, 0] },
  ].map((options) => add({ world }, options));

  test('a ray gives the distance, point and normal, however long or shallow', () => {
    expect(raycast(world, [0, 1.6, 0], [2, 0, 0], 99)).toEqual({
      collider: ball,
      isCharacter: false,
      material: 0,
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
