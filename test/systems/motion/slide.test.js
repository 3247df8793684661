import { addEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addCollider, addMotionSource, defineProfile, EventType, readEvents, setProfile } from '../../../src/index.ts';
import { createScene, RADIUS, row, SKIN } from '../../support/scene.js';
import { box, cos, floor, sin, turn } from '../../support/shapes.js';

const wall = box([2, 0, -30], [3, 3, 30]);
const speed = ({ vx, vz }) => Math.hypot(vx, vz);

describe('sliding along walls', () => {
  test('a hit is reported with its flag, normal, point and collider', () => {
    const scene = createScene({ meshes: [floor(), wall] });
    scene.hold(1, 0.2).step(60);
    expect(row(scene.Contacts, scene.eid)).toMatchObject({
      onWall: 1,
      onCeiling: 0,
      wallNormalX: expect.closeTo(-1, 5),
    });
    expect(readEvents(scene.world, EventType.Hit)).toMatchObject([
      { collider: scene.colliders[1], point: { 0: expect.closeTo(2, 5) } },
    ]);
    expect(scene.now().vx).toBeCloseTo(0, 5);
    scene.hold(-1, 0).step();
    expect(readEvents(scene.world, EventType.Hit)).toEqual([]);
  });

  test.each([
    [60, 5],
    [10, 0],
  ])('with keepSpeed, a wall met %d degrees from head-on leaves %d m/s', (degrees, expected) => {
    const scene = createScene({ meshes: [floor(), wall], profile: { keepSpeed: true } });
    expect(speed(scene.hold(cos(degrees), sin(degrees)).step(120))).toBeCloseTo(expected, 4);
  });

  test('with no slides allowed, a wall stops a walker', () => {
    const scene = createScene({ meshes: [floor(), wall], profile: { maxSlides: 0 } });
    expect(speed(scene.hold(1, 1).step(120))).toBe(0);
  });

  test.each([{ maxSlides: 0 }, { minSlideDegrees: 20 }])(
    'a wall that stops a walker takes its speed under an additive source too, with %o',
    (profile) => {
      const scene = createScene({ meshes: [floor(), wall], profile });
      addMotionSource(scene.world, scene.eid, { velocity: [1, 0, 0], seconds: 9, additive: true });
      expect(speed(scene.hold(1, 0).step(60))).toBeCloseTo(0, 6);
    },
  );

  test('a plane constraint holds through input, slides, jumps and depenetration', () => {
    const slanted = turn(wall, 'y', 30);
    const scene = createScene({
      meshes: [floor(), slanted],
      position: [2.1, 0, 0],
      profile: { planeNormal: [0, 0, 2] },
    });
    const trace = [...scene.hold(1, 1).trace(30), ...scene.jump().setVelocity(1, 0, 3).trace(90)];
    expect(trace.every(({ z, vz }) => z === 0 && vz === 0)).toBe(true);
    expect(trace.at(-1).x).toBeCloseTo((2 - RADIUS - SKIN) / cos(30), 2);
  });

  test('a mask chooses what blocks, and with none the move is unconditional', () => {
    const scene = createScene();
    addCollider(scene.world, addEntity(scene.world), { box: [1, 9, 9], position: [2, 0, 0], layers: 2 });
    expect(scene.hold(1, 0).step(60).x).toBeCloseTo(1.5 - RADIUS - SKIN, 3);
    setProfile(scene.world, scene.eid, defineProfile(scene.world, { collisionMask: 1 }));
    expect(scene.step(60)).toMatchObject({ grounded: true, vx: 5 });
    setProfile(scene.world, scene.eid, defineProfile(scene.world, { collisionMask: 0 }));
    expect(scene.step(60).y).toBeLessThan(-4);
  });
});
