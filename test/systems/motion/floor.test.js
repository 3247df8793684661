import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addCollider, Mode } from '../../../src/index.ts';
import { createScene, GRAVITY, RADIUS, row, SKIN, TICK } from '../../support/scene.js';
import { box, cos, floor, move, profile, ramp, sin, stairs, tan } from '../../support/shapes.js';

const ledge = [box([-20, -3, -20], [0, 0, 20]), move(floor(), [0, -3, 0])];

describe('floor finding', () => {
  test('the floor state describes the ground, a skin away', () => {
    const scene = createScene({ meshes: [ramp(30, 10)], position: [5, 4, 1] });
    const { y } = scene.step(60);
    const state = row(scene.FloorState, scene.eid);
    expect(state).toMatchObject({ grounded: 1, hit: 1, walkable: 1, collider: scene.colliders[0] });
    expect(y).toBeCloseTo(5 * tan(30) + (RADIUS + SKIN) / cos(30) - RADIUS, 4);
    expect(state.normalX).toBeCloseTo(-sin(30), 6);
    expect(state.pointX).toBeCloseTo(5 + (RADIUS + SKIN) * sin(30), 4);
    expect(state.distance).toBeCloseTo(SKIN, 4);
  });

  test("on an edge the normal is the tread's", () => {
    const scene = createScene({ meshes: ledge, position: [0.3, 0, 0] });
    expect(scene.step(30).y).toBeCloseTo(Math.sqrt((RADIUS + SKIN) ** 2 - 0.3 ** 2) - RADIUS, 4);
    expect(row(scene.FloorState, scene.eid)).toMatchObject({ grounded: 1, onEdge: 1, normalY: 1 });
  });

  test('a steep slope is a hit, but neither walkable nor support', () => {
    const scene = createScene({ meshes: [ramp(60, 20)], position: [10, 18, 0] });
    scene.step(50);
    expect(row(scene.FloorState, scene.eid)).toMatchObject({ grounded: 0, hit: 1, walkable: 0 });
  });

  test.each([
    [false, 5],
    [true, 5 * cos(30)],
  ])('with constantSpeedOnSlopes %s, a walker crosses a ramp at %d m/s', (constantSpeedOnSlopes, expected) => {
    const scene = createScene({ meshes: [ramp(30, 10)], position: [-1, SKIN, 0], profile: { constantSpeedOnSlopes } });
    scene.hold(1, 0).step(60);
    expect(scene.Contacts.velocityX[scene.eid]).toBeCloseTo(expected, 4);
    expect(scene.Contacts.velocityY[scene.eid]).toBeCloseTo(expected * tan(30), 2);
    expect(scene.now().vy).toBe(0);
  });

  test.each([
    [0.15, true],
    [0.25, false],
  ])('with a rim of 0.15 m, an axis %d m past a ledge is supported: %s', (x, supported) => {
    const scene = createScene({ meshes: ledge, position: [x, 0, 0], profile: { perchThreshold: 0.15 } });
    expect(scene.step(120).y > -1).toBe(supported);
  });

  test('the rim stands where ground is near enough below, so stairs never flicker', () => {
    const scene = createScene({
      meshes: [stairs(4, 0.4, 0.5)],
      position: [-1, SKIN, 0],
      profile: { perchThreshold: 0.3, maxSpeed: 1 },
    });
    const trace = [...scene.hold(1, 0).trace(200), ...scene.hold(-1, 0).trace(220)];
    expect(trace[199].y).toBeCloseTo(1.6 + SKIN, 4);
    expect(trace.filter(({ grounded }) => !grounded)).toEqual([]);
  });

  test.each([
    [0.1, false],
    [0.45, true],
  ])('with a snap of %d m, a walker stays on the ground down a 0.4 m step: %s', (snapLength, stays) => {
    const scene = createScene({ meshes: [stairs(1, 0.4, 0)], position: [2, 0.41, 0], profile: { snapLength } });
    expect(
      scene
        .hold(-1, 0)
        .trace(60)
        .every(({ grounded }) => grounded),
    ).toBe(stays);
  });

  test.each([1, 5, 30])('a walker that may not leave a ledge follows the edge, at %d m/s', (maxSpeed) => {
    const scene = createScene({
      meshes: [box([-20, -3, -99], [0, 0, 99])],
      position: [-0.5, SKIN, 0],
      profile: { walkOffLedges: false, maxSpeed, acceleration: 6 * maxSpeed },
    });
    const trace = scene.hold(1, 1).trace(150);
    expect(trace.every(({ grounded, x }) => grounded && x < RADIUS + SKIN)).toBe(true);
    expect(trace.at(-1).vz).toBeGreaterThan(0.7 * maxSpeed);
    expect(scene.hold(1, 0).step(120).grounded).toBe(true);
  });

  test.each([true, false])('a walker falls at once when its floor vanishes, with walkOffLedges %s', (walkOffLedges) => {
    const scene = createScene({ profile: { walkOffLedges } });
    scene.step(10);
    removeEntity(scene.world, scene.colliders[0]);
    expect(scene.step().vy).toBeCloseTo(-GRAVITY * TICK, 9);
    expect(scene.MovementMode.mode[scene.eid]).toBe(Mode.Falling);
  });

  test.each([
    [30, true],
    [50, false],
  ])('with catchAirDegrees %d, a ridge that turns by 40 degrees launches a walker: %s', (catchAirDegrees, flies) => {
    const ridge = profile([
      [-30, 0],
      [0, 0],
      [4, 4 * tan(20)],
      [8, 0],
      [30, 0],
    ]);
    const trace = createScene({ meshes: [ridge], position: [-1, SKIN, 0], profile: { catchAirDegrees } })
      .hold(1, 0)
      .trace(100);
    expect(trace.find(({ grounded }) => !grounded)?.vy).toEqual(flies ? expect.closeTo(5 * tan(20), 4) : undefined);
  });
});

test('a walker that may not leave ledges is not put back into a wall that has pushed it over the edge', () => {
  const scene = createScene({ meshes: [box([-9, -1, -9], [9, 0, -0.1])], profile: { walkOffLedges: false } });
  scene.step(9);
  addCollider(scene.world, addEntity(scene.world), { box: [9, 3, 1], position: [0, 1.5, -0.55] });
  expect(scene.hold(1, 0).step().z).toBeCloseTo(-0.05 + RADIUS + SKIN, 2);
});

test('a fall ends on a floor beside a buried edge that the foot also touches', () => {
  // A gentle face and a steep one share an edge, just above the floor.
  const edge = [-0.862, 0.068, 0.351, 0.992, 0.068, -0.688];
  const crease = { positions: [...edge, -1.122, 0.719, -0.114, -1.409, -0.85, -0.627], indices: [0, 1, 2, 0, 1, 3] };
  // Between these radii the foot goes from missing the steep face to sliding down it.
  for (let radius = 0.118; radius < 0.124; radius += 0.0002) {
    const profile = { maxSlopeDegrees: 43, stepHeight: 0.09 };
    const scene = createScene({ meshes: [floor(), crease], position: [0, 0.7, 0], radius, height: 0.74, profile });
    expect(scene.step(60).grounded, `radius ${radius}`).toBe(true);
  }
});
