import { addEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addCollider, addMovementInput, setGravity } from '../../../src/index.ts';
import { createScene, GRAVITY, HEIGHT, row, SKIN, TICK } from '../../support/scene.js';
import { box, floor } from '../../support/shapes.js';

const adrift = (profile) => createScene({ meshes: [], profile: { gravity: 0, ...profile } });

describe('gravity', () => {
  test('makes a wall a floor, turning the capsule about its centre', () => {
    const scene = createScene({ meshes: [floor(), box([5, 0, -9], [6, 30, 9])] });
    scene.step(5);
    setGravity(scene.world, scene.eid, [2, 0, 0]);
    expect(scene.step(60)).toMatchObject({
      x: expect.closeTo(HEIGHT / 2 + 1, 6),
      y: expect.closeTo(SKIN + HEIGHT / 2, 6),
    });
    scene.Input.y[scene.eid] = 1;
    expect(scene.step(120)).toMatchObject({ x: expect.closeTo(5 - SKIN, 4), vy: expect.closeTo(5, 6), grounded: true });
    expect(scene.FloorState.normalX[scene.eid]).toBeCloseTo(-1, 6);
    setGravity(scene.world, scene.eid, null);
    scene.Input.y[scene.eid] = 0;
    expect(scene.step(200)).toMatchObject({ y: expect.closeTo(SKIN, 4), grounded: true });
    expect(row(scene.Rotation, scene.eid)).toMatchObject({ x: expect.closeTo(0, 9), z: expect.closeTo(0, 9) });
  });

  test('that is zero keeps the axis', () => {
    const scene = adrift();
    setGravity(scene.world, scene.eid, [0, 5, 0]);
    scene.step();
    setGravity(scene.world, scene.eid, [0, 0, 0]);
    expect(scene.step(9).vy).toBeCloseTo(5 * TICK, 9);
    expect(Math.abs(scene.Rotation.z[scene.eid])).toBeCloseTo(1, 9);
  });

  test('that the capsule has no room to turn to leaves its axis alone until there is room', () => {
    const scene = createScene({ meshes: [floor(), box([0.5, 0, -2], [9, 9, 2]), box([-9, 0, -2], [-0.5, 9, 2])] });
    scene.step();
    setGravity(scene.world, scene.eid, [9, 0, 0]);
    expect(scene.step(10)).toMatchObject({ x: 0, y: SKIN, grounded: true });
    expect(scene.hold(0, 1).step(90).x).toBeGreaterThan(1);
  });

  test('a walk goes right round a small planet, on the ground and facing ahead', () => {
    const scene = createScene({ meshes: [], position: [0, 4 + SKIN, 0], profile: { faceControl: true } });
    addCollider(scene.world, addEntity(scene.world), { sphere: 4 });
    let angle = 0;
    for (let tick = 0; tick < 450; tick++) {
      const { x, y, z } = scene.now();
      setGravity(
        scene.world,
        scene.eid,
        [x, y, z].map((value) => (-GRAVITY * value) / Math.hypot(x, y, z)),
      );
      addMovementInput(scene.world, scene.eid, [0, 0, 1], 1, { relative: true });
      const now = scene.step();
      expect([Math.hypot(now.x, now.y, now.z), now.x, now.grounded]).toEqual([
        expect.closeTo(4 + SKIN, 2),
        expect.closeTo(0, 6),
        true,
      ]);
      angle += Math.atan2(y * now.z - z * now.y, y * now.y + z * now.z);
    }
    expect(angle).toBeGreaterThan(2 * Math.PI);
    expect(Math.abs(scene.Rotation.x[scene.eid])).toBeCloseTo(Math.abs(Math.sin(angle / 2)), 1);
  });
});
