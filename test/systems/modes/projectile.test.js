import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCollider,
  EventType,
  launch,
  loadState,
  Mode,
  readEvents,
  saveState,
  setHoming,
  setMode,
} from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { distance, rotationAbout } from '../../support/layout.js';
import { inMode, modeOf } from '../../support/modes.js';
import { GRAVITY, SKIN, TICK } from '../../support/scene.js';
import { box, cos, sin, tan, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

describe('projectiles', () => {
  test('ignore input, and follow scaled gravity up to a speed', () => {
    const scene = inMode(Mode.Projectile, {
      meshes: [],
      profile: { projectileGravityScale: 0.5, projectileMaxSpeed: 7 },
    }).hold(1, 0);
    expect(scene.step(60)).toMatchObject({ x: 0, y: expect.closeTo(5 - GRAVITY / 4, 9) });
    expect(scene.step(60).vy).toBeCloseTo(-7, 9);
  });

  test('home on a point, and face their way', () => {
    const scene = inMode(Mode.Projectile, { profile: { gravity: 0, faceVelocity: true } });
    setHoming(scene.world, scene.eid, [0, 105, 100], 4);
    expect(scene.step(30).vy).toBeCloseTo(2 * Math.SQRT1_2, 9);
    expect(scene.Rotation.x[scene.eid]).toBeCloseTo(-Math.sin(Math.PI / 8), 9);
  });

  test('bounce by the rule, use the rest of the tick, and come to rest once', () => {
    const scene = inMode(Mode.Projectile, { position: [0, SKIN + 0.05, 0], profile: { gravity: 0 } }).setVelocity(
      5,
      -10,
      0,
    );
    expect(scene.step()).toMatchObject({
      vx: expect.closeTo(4, 6),
      vy: expect.closeTo(6, 6),
      y: expect.closeTo(SKIN + 6 * (TICK - 0.005), 5),
    });
    for (const hertz of [30, 240]) {
      const ball = inMode(Mode.Projectile).setVelocity(2, 0, 0);
      expect(
        times(8 * hertz, () => ball.step(1, 1 / hertz) && readEvents(ball.world, EventType.Rested)).flat(),
      ).toHaveLength(1);
      expect(ball.now()).toMatchObject({ vx: 0, y: expect.closeTo(SKIN, 2) });
    }
  });

  test('that do not bounce stick where they hit, until they are launched', () => {
    const scene = inMode(Mode.Projectile, {
      meshes: [box([2, -9, -9], [3, 9, 9])],
      profile: { bounces: false },
    }).setVelocity(50, 0, 0);
    const stuck = scene.step(3);
    expect([scene.step(60), scene.MovementMode.resting[scene.eid]]).toEqual([stuck, 1]);
    launch(scene.world, scene.eid, [-3, 0, 0]);
    expect([scene.step(20).x, modeOf(scene)]).toEqual([expect.closeTo(stuck.x - 1, 9), Mode.Projectile]);
  });

  test('that have stuck fall when their wall is removed', () => {
    const scene = inMode(Mode.Projectile, { meshes: [], profile: { bounces: false } }).setVelocity(50, 0, 0);
    const wall = addCollider(scene.world, addEntity(scene.world), { box: [1, 99, 9], position: [2.5, 0, 0] });
    scene.step(9);
    removeEntity(scene.world, wall);
    expect(scene.step(30).vy).toBeCloseTo(-GRAVITY * 30 * TICK, 9);
  });
});

test('a projectile that is launched from rest reports a hit in its first tick', () => {
  const stage = createStage();
  stage.box([-9, 1, -9], [9, 2, 9]);
  const shot = stage.shoot([0, 0.5, 0], [0, -9, 0]);
  stage.run(0.5);
  launch(stage.world, shot.eid, [0, 200, 0]);
  stage.tick();
  expect(shot.events('Hit').map(({ point }) => point[1])).toEqual([expect.closeTo(0, 3), expect.closeTo(1, 3)]);
});

const HZ = [30, 60, 144];
const BALL = 0.05;
/** How far a ball's centre is from a surface that it touches. */
const CLEARANCE = BALL + SKIN;
const FRICTION = 0.2;

const toss = (stage, centre, velocity, settings) =>
  stage.shoot(centre, velocity, { projectileGravityScale: 1, bounces: true, ...settings });
const centreOf = ({ x, y, z }) => [x, y + BALL, z];
const touching = (degrees) => [0, CLEARANCE / cos(degrees), 0];

/** Expects one `Rested` so far, and then a second without events or a change in `place`. */
function expectRest(stage, ball, place = () => ball.position) {
  const [before, hits] = [place(), ball.events('Hit').length];
  expect(stage.peak(1, () => distance(place(), before))).toBeLessThan(1e-5);
  expect([ball.events('Rested').length, ball.events('Hit').length]).toEqual([1, hits]);
  expect([stage.MovementMode.resting[ball.eid], ball.velocity]).toEqual([1, [0, 0, 0]]);
}

describe('a sliding projectile', () => {
  testOver('speeds up down a steep slope by Coulomb friction', { hz: HZ, degrees: [15, 30, 70] }, ({ hz, degrees }) => {
    const stage = createStage({ hz, floor: false });
    stage.slope(degrees);
    const ball = toss(stage, touching(degrees), [0, 0, 0]);
    stage.run(2);
    expect(Math.hypot(...ball.velocity)).toBeNear(2 * GRAVITY * (sin(degrees) - FRICTION * cos(degrees)), 0.02);
  });

  testOver('stops on a gentle slope after v² / 2a', { hz: HZ, degrees: [0, 5, 10] }, ({ hz, degrees }) => {
    const stage = createStage({ hz, floor: false });
    stage.slope(degrees);
    const ball = toss(stage, touching(degrees), [-cos(degrees), -sin(degrees), 0]);
    stage.run(5);
    const deceleration = GRAVITY * (FRICTION * cos(degrees) - sin(degrees));
    expect(-ball.x / cos(degrees)).toBeNear(1 / (2 * deceleration), 0.02);
    expectRest(stage, ball);
  });

  testOver('keeps its terminal speed', { hz: HZ }, ({ hz }) => {
    const stage = createStage({ hz, floor: false });
    stage.slope(70);
    const ball = toss(stage, touching(70), [0, 0, 0], { terminalSpeed: 10 });
    stage.run(3);
    expect(stage.peak(5, () => Math.abs(ball.velocity[1] + 10))).toBeLessThan(0.1);
  });

  testOver('bounces off a wall', { hz: HZ }, ({ hz }) => {
    const stage = createStage({ hz });
    stage.box([1 + CLEARANCE, 0, -9], [2, 1, 9]);
    const ball = toss(stage, touching(0), [4, 0, 0]);
    stage.run(3);
    const rebound = 0.6 * Math.sqrt(4 * 4 - 2 * FRICTION * GRAVITY);
    expect(ball.x).toBeNear(1 - (rebound * rebound) / (2 * FRICTION * GRAVITY), 0.05);
  });

  testOver('loses `bounceFriction` once to a landing without a rebound', { hz: HZ }, ({ hz }) => {
    const stage = createStage({ hz });
    const ball = toss(stage, touching(0), [5, -9, 0], { bounciness: 0 });
    stage.run(1);
    expect(ball.velocity[0]).toBeNear(5 * (1 - FRICTION) - FRICTION * GRAVITY, 0.02);
  });
});

describe('a projectile in a ditch', () => {
  const sides = [
    [45, 45],
    [30, 60],
    [30, 50],
    [20, 80],
    [30, 90],
  ];
  testOver(
    'rests against both sides, and says so once',
    { hz: HZ, sides, along: [0, 3] },
    ({ hz, sides: [a, b], along }) => {
      const stage = createStage({ hz, floor: false });
      stage.slope(a);
      stage.slope(-b);
      const ball = toss(stage, [0.3, 3, 0], [1, 0, along]);
      stage.run(12);
      const [x, y] = centreOf(ball);
      expect(y * cos(a) - x * sin(a)).toBeNear(CLEARANCE, 0.003);
      expect(y * cos(b) + x * sin(b)).toBeNear(CLEARANCE, 0.003);
      expectRest(stage, ball);
    },
  );

  testOver('slides on when one side is removed', { hz: HZ }, ({ hz }) => {
    const stage = createStage({ hz, floor: false });
    stage.slope(45);
    const side = stage.slope(-45);
    const ball = toss(stage, touching(45), [0, 0, 0]);
    stage.run(1);
    expectRest(stage, ball);
    removeEntity(stage.world, side);
    stage.run(1);
    expect(Math.hypot(...ball.velocity)).toBeNear(GRAVITY * (sin(45) - FRICTION * cos(45)), 0.02);
  });
});

describe('a projectile on a moving base', () => {
  const velocity = [
    [3, 0, 0],
    [0, 1, 0],
    [0, -1, 0],
    [-8, 4, 2],
    [2, -5, 0],
  ];
  const grid = { hz: HZ, bounces: [true, false], velocity };
  const plus = (a, b) => a.map((value, i) => value + b[i]);

  /** A ball that is thrown at a box, both with a further `velocity`. `place` is the centre, relative to the box. */
  function throwAt(corners, thrown, { hz, bounces, velocity }) {
    const stage = createStage({ hz, floor: false });
    const base = stage.movingBox(...corners, (time) => velocity.map((speed) => speed * time));
    const ball = toss(stage, [0, 1, 0], plus(thrown, velocity), { bounces });
    return { stage, base, ball, place: () => centreOf(ball).map((value, i) => value - velocity[i] * stage.time) };
  }
  const DECK = [
    [-30, -1, -30],
    [30, 0, 30],
  ];

  testOver('bounces, slides and rests as on a deck at rest', grid, (point) => {
    const moving = throwAt(DECK, [3, 0, 1], point);
    const still = throwAt(DECK, [3, 0, 1], { ...point, velocity: [0, 0, 0] });
    const apart = moving.stage.peak(4, () => {
      still.stage.tick();
      return distance(moving.place(), still.place());
    });
    expect(apart).toBeLessThan(0.005);
    expect(moving.place()[1]).toBeNear(CLEARANCE, 0.002);
    expectRest(moving.stage, moving.ball, moving.place);
  });

  testOver('sticks in a wall where its parabola meets it', { hz: HZ, velocity }, (point) => {
    const wall = [
      [4 + CLEARANCE, -9, -9],
      [5, 9, 9],
    ];
    const { stage, ball, place } = throwAt(wall, [20, 0, 0], { ...point, bounces: false });
    stage.run(1);
    expect(distance(place(), [4, 1 - (GRAVITY * 0.2 * 0.2) / 2, 0])).toBeLessThan(0.005);
    expectRest(stage, ball, place);
  });

  testOver('takes the velocity along when launched', grid, (point) => {
    const { stage, ball, place } = throwAt(DECK, [0, 0, 0], point);
    stage.run(3);
    const before = place();
    launch(stage.world, ball.eid, [0, 5, 0]);
    stage.run(0.5);
    expect(distance(place(), plus(before, [0, 2.5 - GRAVITY / 8, 0]))).toBeLessThan(1e-6);
  });

  testOver('takes the velocity into another mode', { velocity }, (point) => {
    const { stage, ball, place } = throwAt(DECK, [0, 0, 0], { ...point, hz: 60, bounces: false });
    stage.run(1);
    setMode(stage.world, ball.eid, Mode.Falling);
    stage.run(1);
    expect(distance(place(), touching(0))).toBeLessThan(0.005);
  });

  testOver('falls when the base is removed', { bounces: [true, false] }, ({ bounces }) => {
    const { stage, base, ball } = throwAt(DECK, [0, 0, 0], { hz: 60, bounces, velocity: [0, 0, 0] });
    stage.run(3);
    removeEntity(stage.world, base);
    stage.beforeTick = () => {};
    stage.run(1);
    expect(ball.velocity[1]).toBeNear(-GRAVITY, 1e-6);
  });

  testOver('rides on after a rollback', { bounces: [true, false] }, ({ bounces }) => {
    const { stage, ball, place } = throwAt(DECK, [0, 0, 0], { hz: 60, bounces, velocity: [3, -1, 0] });
    stage.run(3);
    const [saved, time] = [saveState(stage.world), stage.time];
    launch(stage.world, ball.eid, [0, 9, 0]);
    stage.run(0.2);
    loadState(stage.world, saved);
    stage.time = time;
    expectRest(stage, ball, place);
  });

  testOver('turns with a wall that it is stuck in', { hz: HZ }, ({ hz }) => {
    const stage = createStage({ hz, floor: false });
    stage.mover({ box: [1, 9, 9] }, (time) => [[2, 0, 0], rotationAbout('x', 90 * Math.max(time - 1, 0))]);
    const arrow = stage.shoot([0, 2, 0], [20, 0, 0]);
    stage.run(1.5);
    expect(distance(centreOf(arrow), [1.5 - CLEARANCE, 2 * cos(45), 2 * sin(45)])).toBeLessThan(0.002);
    expect(stage.Rotation.x[arrow.eid]).toBeNear(sin(45 / 2), 1e-6);
  });

  testOver('rides a turntable', { hz: HZ, bounces: [true, false], rate: [10, 40] }, ({ hz, bounces, rate }) => {
    const stage = createStage({ hz, floor: false });
    stage.mover({ box: [30, 1, 30] }, (time) => [[0, -0.5, 0], rotationAbout('y', rate * time)]);
    const ball = toss(stage, [2, 1, 0], [0, 0, 0], { bounces });
    stage.run(5);
    expectRest(stage, ball, () => {
      const angle = rate * stage.time;
      return [ball.x * cos(angle) - ball.z * sin(angle), ball.y, ball.x * sin(angle) + ball.z * cos(angle)];
    });
  });

  testOver('slips once a deck has tilted past the angle of friction', { hz: HZ }, ({ hz }) => {
    const stage = createStage({ hz, floor: false });
    stage.mover({ box: [30, 0.02, 30] }, (time) => [[0, -0.01, 0], rotationAbout('z', 5 * time)]);
    const ball = toss(stage, touching(0), [0, 0, 0]);
    stage.run(0.5);
    stage.run(5, () => stage.MovementMode.resting[ball.eid] === 0);
    expect(tan(5 * stage.time)).toBeNear(FRICTION, 0.005);
    stage.run(2);
    expect(ball.events('Rested')).toHaveLength(1);
  });

  testOver(
    'is swept along a floor by a wall',
    { hz: HZ, bounces: [true, false], speed: [0.07, 0.3, 1, 5] },
    ({ hz, bounces, speed }) => {
      const stage = createStage({ hz });
      stage.movingBox([-2, 0, -9], [-0.1, 2, 9], (time) => [speed * Math.max(time - 1, 0), 0, 0]);
      const ball = toss(stage, touching(0), [0, 0, 0], { bounces });
      stage.run(4);
      expect(ball.x).toBeNear(3 * speed - 0.1 + CLEARANCE, 0.02);
      expect(ball.events('Rested')).toHaveLength(1);
    },
  );
});

describe('a projectile on a conveyor', () => {
  const SPEED = 2;
  /** Metres that friction takes to make up or to lose the belt's speed. */
  const SKID = SPEED ** 2 / (2 * FRICTION * GRAVITY);

  /** A ball that is put down at the origin, on a belt that ends at x = `end`. */
  function putOnBelt(end, { hz, bounces = true }) {
    const stage = createStage({ hz, floor: false });
    stage.box([-1, -1, -1], [end, 0, 1], { conveyor: [SPEED, 0, 0] });
    return { stage, ball: toss(stage, touching(0), [0, 0, 0], { bounces }) };
  }

  testOver('is brought up to speed by friction, and rides at rest', { hz: HZ, bounces: [true, false] }, (point) => {
    const { stage, ball } = putOnBelt(30, point);
    stage.run(2);
    expect(ball.x).toBeNear(2 * SPEED - (point.bounces ? SKID : 0), 0.04);
    expectRest(stage, ball, () => [ball.x - SPEED * stage.time, ball.y, ball.z]);
  });

  testOver('skids to a stop on the floor beyond the belt', { hz: HZ }, (point) => {
    const { stage, ball } = putOnBelt(4, point);
    stage.box([4, -1, -1], [9, 0, 1]);
    stage.run(5);
    expect(ball.x).toBeNear(4 + SKID, 0.07);
    expect(ball.events('Rested')).toHaveLength(2);
  });

  testOver('rests on across the seam between two belts', { hz: HZ }, (point) => {
    const { stage, ball } = putOnBelt(4, point);
    stage.box([4, -1, -1], [30, 0, 1], { conveyor: [SPEED, 0, 0] });
    stage.run(2);
    expectRest(stage, ball, () => [ball.x - SPEED * stage.time, ball.y, ball.z]);
  });

  testOver("flies off the end at the belt's speed", { hz: HZ, bounces: [true, false] }, (point) => {
    const { stage, ball } = putOnBelt(4, point);
    stage.run(4);
    expect(ball.velocity[0]).toBeNear(SPEED, 0.05);
    expect(ball.y).toBeLessThan(-1);
  });

  testOver('is carried up to a wall, and no further', { hz: HZ }, (point) => {
    const { stage, ball } = putOnBelt(9, point);
    stage.box([4, 0, -1], [5, 1, 1]);
    stage.run(5);
    expect(ball.x).toBeNear(4 - CLEARANCE, 0.002);
  });

  test('is not thrown by the face that the belt runs out of', () => {
    const { stage } = putOnBelt(4, { hz: 60 });
    const ball = stage.shoot([6, -0.5, 0], [-5, 0, 0], { bounces: true });
    const arrow = stage.shoot([6, -0.5, 0.5], [-5, 0, 0]);
    stage.run(1);
    expect(ball.velocity[0]).toBeNear(0.6 * 5, 1e-3);
    expect(arrow.x).toBeNear(4 + CLEARANCE, 0.002);
  });
});
