import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addCollider, defineProfile, EventType, Mode, readEvents, setProfile, teleport } from '../../../src/index.ts';
import { createScene, GRAVITY, RADIUS, row, SKIN, TICK } from '../../support/scene.js';
import { box, cos, floor, move, profile, ramp, sin, stairs, tan, turn } from '../../support/shapes.js';

const wall = box([2, 0, -30], [3, 3, 30]);
const ledge = [box([-20, -3, -20], [0, 0, 20]), move(floor(), [0, -3, 0])];
const speed = ({ vx, vz }) => Math.hypot(vx, vz);

describe('velocity', () => {
  test('grows by the acceleration, up to the speed limit', () => {
    const trace = createScene().hold(1, 0).trace(20);
    trace.forEach(({ vx }, i) => void expect(vx).toBeCloseTo(Math.min(20 * TICK * (i + 1), 5), 9));
  });

  test.each([
    ['a diagonal is no faster', [1, 1], {}, 5],
    ['half a stick is half the speed', [0.5, 0], {}, 2.5],
    ['the least analog speed holds', [0.1, 0], { minAnalogSpeed: 2 }, 2],
    ['forced acceleration stretches the input', [0.1, 0], { forceAcceleration: true }, 5],
  ])('%s', (_name, input, settings, expected) => {
    expect(
      speed(
        createScene({ profile: settings })
          .hold(...input)
          .step(90),
      ),
    ).toBeCloseTo(expected, 9);
  });

  test('vertical input is discarded before clamping, and a speed scale multiplies the limit', () => {
    const scene = createScene().hold(1, 0);
    scene.Input.y[scene.eid] = 5;
    scene.MovementMode.speedScale[scene.eid] = 1.5;
    expect(scene.step(60).vx).toBeCloseTo(7.5, 9);
  });

  test('forced acceleration follows the velocity, else the facing', () => {
    const settings = { forceAcceleration: true };
    expect(createScene({ profile: settings }).step(30).vz).toBeCloseTo(5, 9);
    expect(createScene({ profile: settings }).setVelocity(-1, 0, 0).step(30).vx).toBeCloseTo(-5, 9);
  });

  test.each([
    [{}, 2 * 8],
    [{ brakingFriction: 3, brakingFactor: 1 }, 3],
  ])('brakes by friction and deceleration, to exactly zero: %o', (settings, k) => {
    const scene = createScene({ profile: settings }).setVelocity(5, 0, 0);
    expect(scene.step().vx).toBeCloseTo(5 - (k * 5 + 20) * TICK, 9);
    expect(scene.trace(30).every(({ vx }) => vx >= 0)).toBe(true);
    expect(scene.now().vx).toBe(0);
  });

  test('excess speed is braked down to the limit and no further', () => {
    const trace = createScene().setVelocity(9, 0, 0).hold(1, 0).trace(10);
    expect(trace[0].vx).toBeCloseTo(9 - (16 * 9 + 20) * TICK, 9);
    expect(Math.min(...trace.map(({ vx }) => vx))).toBeCloseTo(5, 9);
  });

  test('friction turns it towards the input', () => {
    const { vx, vz } = createScene().setVelocity(3, 0, 0).hold(0, 1).step();
    expect(vx).toBeCloseTo(3 - 3 * 8 * TICK, 9);
    expect(vz).toBeCloseTo(3 * 8 * TICK + 20 * TICK, 9);
  });
});

describe('time', () => {
  test('a long tick is split into sub-steps', () => {
    const [long, short] = [createScene().hold(1, 0).step(1, 0.2), createScene().hold(1, 0).step(4, 0.05)];
    expect(long.x).toBeCloseTo(0.05 * (1 + 2 + 3 + 4), 9);
    expect(long.x).toBeCloseTo(short.x, 9);
  });

  test('the last sub-step takes all that is left', () => {
    const scene = createScene({ profile: { maxSubsteps: 2 } });
    expect(scene.hold(1, 0).step(1, 1).x).toBeCloseTo(0.05 * 1 + 0.95 * 5, 9);
  });

  test.each([0, 1e-12])('a tick of %d s changes nothing, and keeps a jump for the next', (seconds) => {
    const scene = createScene().hold(1, 0);
    const before = scene.step(5);
    expect(scene.jump().step(1, seconds)).toEqual(before);
    expect(scene.step().grounded).toBe(false);
  });
});

describe('floors', () => {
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
  ])('with constantSpeedOnSlopes %s, it crosses a ramp at %d m/s', (constantSpeedOnSlopes, expected) => {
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
  ])('with a snap of %d m, it stays on the ground down a 0.4 m step: %s', (snapLength, stays) => {
    const scene = createScene({ meshes: [stairs(1, 0.4, 0)], position: [2, 0.41, 0], profile: { snapLength } });
    expect(
      scene
        .hold(-1, 0)
        .trace(60)
        .every(({ grounded }) => grounded),
    ).toBe(stays);
  });

  test.each([1, 5, 30])('one that may not leave a ledge follows its edge, at %d m/s', (maxSpeed) => {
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

  test.each([true, false])('it falls at once when its floor vanishes, with walkOffLedges %s', (walkOffLedges) => {
    const scene = createScene({ profile: { walkOffLedges } });
    scene.step(10);
    removeEntity(scene.world, scene.colliders[0]);
    expect(scene.step().vy).toBeCloseTo(-GRAVITY * TICK, 9);
    expect(scene.MovementMode.mode[scene.eid]).toBe(Mode.Falling);
  });

  test.each([
    [30, true],
    [50, false],
  ])('with catchAirDegrees %d, a ridge that turns by 40 releases it: %s', (catchAirDegrees, flies) => {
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

describe('walls', () => {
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

  test('with no slides allowed, a wall stops it', () => {
    const scene = createScene({ meshes: [floor(), wall], profile: { maxSlides: 0 } });
    expect(speed(scene.hold(1, 1).step(120))).toBe(0);
  });

  test('a plane constraint holds through input, slides, jumps and recovery', () => {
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

describe('recovery', () => {
  test.each([-0.2, -0.6])(
    'from %d m inside the floor and a wall, it takes the least way out, and gains no velocity',
    (y) => {
      const scene = createScene({ meshes: [floor(), wall], position: [1.9, y, 0] });
      expect(scene.step()).toMatchObject({
        x: expect.closeTo(2 - RADIUS - SKIN, 4),
        y: expect.closeTo(SKIN, 4),
        z: expect.closeTo(0, 4),
        vx: 0,
        vy: 0,
      });
      expect(scene.Contacts.velocityX[scene.eid]).toBe(0);
    },
  );

  test('a collider that appears on a sleeping character pushes it out', () => {
    const scene = createScene();
    scene.step(30);
    addCollider(scene.world, addEntity(scene.world), { box: [1, 9, 9], position: [0.6, 0, 0] });
    expect(scene.step().x).toBeCloseTo(0.1 - RADIUS - SKIN, 4);
    expect(scene.Contacts.velocityX[scene.eid]).toBeCloseTo(0, 9);
  });

  test('a gap with room for the capsule but not its skin is not stuck', () => {
    const scene = createScene({
      meshes: [floor(), box([0.354, 0, -9], [1, 3, 9]), box([-1, 0, -9], [-0.354, 3, 9])],
      position: [0.1, 0, 0],
    });
    expect(Math.abs(scene.step(5).x)).toBeLessThan(0.004);
    expect(scene.Contacts.stuck[scene.eid]).toBe(0);
  });

  test('between two sheets it crosses neither, says that it is stuck, and can walk out', () => {
    const sheets = [-0.05, 0.1].map((x) =>
      profile(
        [
          [x, -9],
          [x, 9],
        ],
        4,
      ),
    );
    const scene = createScene({ meshes: [floor(), ...sheets] });
    expect(scene.hold(-1, 0).step(30).x).toBeCloseTo(0, 2);
    expect(scene.Contacts.stuck[scene.eid]).toBe(1);
    expect(scene.hold(0, 1).step(90).z).toBeGreaterThan(5);
    expect(scene.Contacts.stuck[scene.eid]).toBe(0);
  });
});

describe('teleports', () => {
  const ways = {
    teleport: (scene, to) => teleport(scene.world, scene.eid, to),
    'writing Position': ({ Position, eid }, to) => {
      [Position.x[eid], Position.y[eid], Position.z[eid]] = to;
    },
  };

  test.each(Object.keys(ways))('%s passes through walls, adds no velocity and checks the floor', (way) => {
    const scene = createScene({ meshes: [floor(), wall] });
    scene.step(10);
    ways[way](scene, [10, 0.2, 0]);
    expect(scene.step()).toMatchObject({ x: 10, y: expect.closeTo(SKIN, 4), vx: 0, grounded: true });
    expect(scene.Contacts.velocityX[scene.eid]).toBe(0);
    ways[way](scene, [10, 5, 0]);
    expect(scene.jump().step().vy).toBeCloseTo(-GRAVITY * TICK, 9);
  });
});

test('one that may not walk off ledges is not put back into a wall that has pushed it off one', () => {
  const scene = createScene({ meshes: [box([-9, -1, -9], [9, 0, -0.1])], profile: { walkOffLedges: false } });
  scene.step(9);
  addCollider(scene.world, addEntity(scene.world), { box: [9, 3, 1], position: [0, 1.5, -0.55] });
  expect(scene.hold(1, 0).step().z).toBeCloseTo(-0.05 + RADIUS + SKIN, 2);
});
