import { addEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCollider,
  addForce,
  addImpulse,
  addMovementInput,
  launch,
  resizeCapsule,
  setGravity,
  updateCharacters,
} from '../../../src/index.ts';
import { createScene, GRAVITY, HEIGHT, RADIUS, row, SKIN, TICK } from '../../support/scene.js';
import { box, floor, times } from '../../support/shapes.js';

const adrift = (profile) => createScene({ meshes: [], profile: { gravity: 0, ...profile } });

describe('forces', () => {
  test('impulses and forces add up, apply once, and clear', () => {
    const scene = adrift({ mass: 50 });
    for (const x of [30, 70]) addImpulse(scene.world, scene.eid, [x, 0, 0]);
    addForce(scene.world, scene.eid, [600, 3000, 0]);
    expect(scene.step(5)).toMatchObject({
      vx: expect.closeTo((100 + 600 * TICK) / 50, 9),
      vy: expect.closeTo((3000 * TICK) / 50, 9),
    });
  });

  test.each([20, 144])('a force given each frame at %d Hz acts for the whole time, and an impulse once', (hertz) => {
    const scene = adrift();
    addImpulse(scene.world, scene.eid, [0, 0, 70]);
    for (let i = 0; i < hertz; i++) {
      addForce(scene.world, scene.eid, [140, 0, 0]);
      updateCharacters(scene.world, 1 / hertz);
    }
    expect(scene.now()).toMatchObject({ vx: expect.closeTo(2, 9), vz: 1 });
  });

  test.each([
    [0.99, true],
    [1.5, false],
  ])('a lift of %d times its weight leaves a walker on the ground: %s', (share, grounded) => {
    const scene = createScene();
    scene.step(5);
    addForce(scene.world, scene.eid, [0, share * 70 * GRAVITY, 0]);
    expect(scene.step().grounded).toBe(grounded);
  });

  test.each([
    [{}, [1 + 2 + 3, 1 + 2 + 3]],
    [{ replaceHorizontal: true }, [3, 6]],
    [{ replaceVertical: true }, [6, 3]],
  ])('a launch with %o comes after forces', (options, [vx, vy]) => {
    const scene = adrift().setVelocity(1, 1, 0);
    launch(scene.world, scene.eid, [3, 3, 0], options);
    addImpulse(scene.world, scene.eid, [140, 140, 0]);
    expect(scene.step()).toMatchObject({ vx, vy });
  });

  test('a launch starts a walker falling', () => {
    const scene = createScene();
    scene.step(5);
    launch(scene.world, scene.eid, [0, 6, 0]);
    expect(scene.step(30).y - SKIN).toBeCloseTo(3 - GRAVITY / 8, 6);
  });
});

describe('crouching', () => {
  const crouch = (scene, on) => {
    scene.Input.crouch[scene.eid] = on;
    return scene;
  };
  const height = (scene) => scene.Capsule.height[scene.eid];
  const tunnel = box([1, 1.2, -5], [4, 3, 5]);

  test('shortens and slows, with the feet fixed on the ground', () => {
    const scene = crouch(createScene(), 1).hold(1, 0);
    expect(scene.step(30)).toMatchObject({ y: SKIN, vx: expect.closeTo(2.5, 9) });
    expect(height(scene)).toBe(0.6 * HEIGHT);
  });

  test('keeps the centre fixed in the air, and at least a sphere', () => {
    const scene = createScene({ meshes: [], radius: 0.8, profile: { gravity: 0 } });
    expect(crouch(scene, 1).step().y).toBeCloseTo(SKIN + (HEIGHT - 1.6) / 2, 9);
    expect(crouch(scene, 0).step().y).toBeCloseTo(SKIN, 9);
  });

  test('standing waits for room, and takes it in the tick that finds it', () => {
    const scene = crouch(createScene({ meshes: [floor(), tunnel] }), 1).hold(1, 0);
    scene.step(60);
    crouch(scene, 0);
    for (const [x, tall] of times(80, () => [scene.step().x, height(scene) === HEIGHT]))
      expect(tall).toBe(x > 4 + RADIUS + SKIN - 0.002);
  });

  test('resizing is refused without room', () => {
    const scene = createScene({ meshes: [floor(), box([-5, 2, -5], [5, 3, 5]), box([0.6, 0, -5], [1, 3, 5])] });
    scene.step();
    const resized = [
      [0.35, 2.1],
      [0.7, 1.8],
      [0.5, 1.95],
    ].map((size) => resizeCapsule(scene.world, scene.eid, ...size));
    expect(resized).toEqual([false, false, true]);
    expect(scene.step()).toMatchObject({ x: 0, y: SKIN });
    expect(row(scene.Capsule, scene.eid)).toEqual({ radius: 0.5, height: 1.95 });
  });
});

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

  test('where the capsule cannot turn, it keeps its axis and retries', () => {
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
