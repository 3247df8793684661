import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addMotionSource, launch, moveCollider } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { penetration } from '../../support/layout.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const SKIN = 0.01;
const G = 9.81;

testOver(
  'a time scale is a tick of that length',
  { scale: [0.25, 2], avoidance: [false, true] },
  ({ scale, avoidance }) => {
    const play = (hz, timeScale) => {
      const stage = createStage({ hz });
      const hero = stage.spawn([0, SKIN, 0], { avoidance }).hold(1, 0, -0.2);
      stage.MovementMode.timeScale[hero.eid] = timeScale;
      const path = [];
      for (let tick = 0; tick < 120; tick++) {
        if (tick === 20) hero.jump();
        if (tick === 50) addMotionSource(stage.world, hero.eid, { velocity: [0, 0, 5], seconds: 0.2, curve: [1, 0] });
        stage.tick();
        path.push([...hero.position, stage.Rotation.y[hero.eid]]);
      }
      return path;
    };
    expect(play(64, scale)).toEqual(play(64 / scale, 1));
  },
);

test('a frozen character keeps its place, its velocity and its sources', () => {
  const play = (pause) => {
    const stage = createStage();
    const hero = stage.spawn([0, SKIN, 0]).hold(1).jump();
    addMotionSource(stage.world, hero.eid, { velocity: [0, 0, 5], seconds: 0.5, additive: true });
    stage.run(0.1);
    const state = () => [hero.position, hero.velocity, stage.Rotation.y[hero.eid]];
    const before = state();
    stage.MovementMode.timeScale[hero.eid] = 0;
    if (pause) stage.run(1);
    expect(state()).toEqual(before);
    stage.MovementMode.timeScale[hero.eid] = 1;
    stage.run(1);
    return state();
  };
  expect(play(true)).toEqual(play(false));
});

testOver('a frozen character is an obstacle that stays put', { y: [SKIN, 0.5] }, ({ y }) => {
  const stage = createStage();
  const statue = stage.spawn([2, y, 0]).hold(-1);
  stage.MovementMode.timeScale[statue.eid] = 0;
  stage.Velocity.x[statue.eid] = 5;
  const ram = stage.spawn([0, SKIN, 0], { pushesCharacters: true, mass: 1000 }).hold(1);
  stage.run(2);
  expect(statue.position).toEqual([2, y, 0]);
  expect(ram.x).toBeNear(2 - 0.7, 0.03);
});

testOver(
  'characters on different clocks do not overlap',
  { scale: [0.2, 3], way: [1, -1], avoidance: [false, true] },
  ({ scale, way, avoidance }) => {
    const stage = createStage();
    const ahead = stage.spawn([2, SKIN, 0], { maxSpeed: 1, avoidance }).hold(way);
    const behind = stage.spawn([0, SKIN, 0], { avoidance }).hold(1);
    stage.MovementMode.timeScale[ahead.eid] = scale;
    expect(stage.peak(3, () => penetration(ahead, behind))).toBeLessThan(0.002);
    expect(avoidance ? behind.x > ahead.x : ahead.x - behind.x < 0.8).toBe(true);
  },
);

testOver("a platform and a conveyor go by the world's clock", { scale: [0, 0.5] }, ({ scale }) => {
  const stage = createStage({ floor: false });
  stage.mover({ box: [20, 1, 20], conveyor: [0, 0, 1] }, (time) => [[2 * time, -0.5, 0]]);
  const hero = stage.spawn([0, SKIN, 0]);
  stage.run(0.5);
  const { x, z } = hero;
  stage.MovementMode.timeScale[hero.eid] = scale;
  stage.run(1);
  expect(hero.x - x).toBeNear(2, 1e-4);
  expect(hero.z - z).toBeNear(1, 1e-4);
});

test('a volume reaches a frozen character', () => {
  const stage = createStage();
  const hero = stage.spawn([0, SKIN, 0]);
  const blade = stage.volume([4, 0, -1], [5, 2, 1]);
  stage.MovementMode.timeScale[hero.eid] = 0;
  stage.tick();
  moveCollider(stage.world, blade, [0, 1, 0]);
  stage.tick();
  expect(hero.events('OverlapBegin')).toMatchObject([{ volume: blade }]);
});

testOver(
  'an impossible scale is replaced',
  {
    name: ['timeScale', 'gravityScale', 'frictionScale'],
    pair: [
      [NaN, 1],
      [Infinity, 1],
      [-1, 0],
    ],
  },
  ({ name, pair: [written, taken] }) => {
    const stage = createStage();
    const hero = stage.spawn([0, 1, 0]).hold(1);
    stage.MovementMode[name][hero.eid] = written;
    stage.run(1);
    expect(stage.MovementMode[name][hero.eid]).toBe(taken);
    expect(hero.position.every(Number.isFinite)).toBe(true);
  },
);

test('gravityScale multiplies gravity, and frictionScale braking', () => {
  const stage = createStage();
  const faller = stage.spawn([0, 20, 9]);
  const slider = stage.spawn([0, SKIN, 0], { groundFriction: 0, brakingDeceleration: 20 });
  stage.MovementMode.gravityScale[faller.eid] = 0.25;
  stage.MovementMode.frictionScale[slider.eid] = 0.1;
  stage.Velocity.x[slider.eid] = 5;
  stage.run(1);
  expect(faller.y).toBeNear(20 - G / 8, 1e-9);
  expect(slider.velocity[0]).toBeNear(5 - 2, 1e-9);
});

testOver(
  'a jump is cut when it is released, and falls by its own gravity',
  { held: [0, 1], hz: [30, 144] },
  ({ held, hz }) => {
    const stage = createStage({ hz });
    const hero = stage.spawn([0, SKIN, 0], { jumpSpeed: 6, jumpCutScale: 3, fallGravityScale: 2 });
    stage.tick();
    stage.Input.jumpHeld[hero.eid] = held;
    stage.flightTime(hero);
    const height = 36 / (2 * G * (held ? 1 : 3));
    expect(hero.events('Apex')[0].position[1]).toBeNear(height + SKIN, 1e-4);
    expect(hero.events('Landed')[0].velocity[1]).toBeNear(-Math.sqrt(2 * 2 * G * height), 0.05);
  },
);

test('a launch during a jump is not cut', () => {
  const stage = createStage();
  const hero = stage.spawn([0, SKIN, 0], { jumpCutScale: 3 }).jump();
  stage.tick();
  const { y } = hero;
  launch(stage.world, hero.eid, [0, 6, 0], { replaceVertical: true });
  stage.run(1);
  expect(hero.events('Apex')[0].position[1]).toBeNear(y + 36 / (2 * G), 1e-6);
});

testOver(
  'a crowd on many clocks keeps apart, and its frozen stay put',
  { pushesCharacters: [false, true], avoidance: [false, true] },
  (settings) => {
    const stage = createStage();
    const crowd = times(49, (i) => stage.spawn([(i % 7) - 3, SKIN, Math.floor(i / 7) - 3], settings));
    stage.tick();
    for (const [i, { eid }] of crowd.entries()) stage.MovementMode.timeScale[eid] = [0, 0.3, 1, 3][i % 4];
    const frozen = () => crowd.filter((_, i) => i % 4 === 0).map(({ position }) => position);
    const before = frozen();
    const deepest = stage.peak(2, () => {
      for (const actor of crowd) actor.hold(-actor.x, 0, -actor.z);
      return Math.max(...crowd.flatMap((a, i) => crowd.slice(0, i).map((b) => penetration(a, b))));
    });
    // One who goes first may press 0.06 of its radius into the skin's gap.
    expect(deepest).toBeLessThan(0.06 * 0.35 - SKIN);
    expect(frozen()).toEqual(before);
  },
);

test('a frozen character holds back whoever is knocked into it', () => {
  const stage = createStage();
  const [ram, between, statue] = [0, 1, 3].map((x) => stage.spawn([x, SKIN, 0]));
  stage.tick();
  stage.MovementMode.timeScale[statue.eid] = 0;
  addMotionSource(stage.world, ram.eid, { velocity: [12, 0, 0], seconds: 0.5, characters: 'push', finishSpeed: 0 });
  stage.run(2);
  expect(between.x).toBeNear(3 - 0.7, 0.02);
  expect(statue.x).toBe(3);
});

test('a character that was frozen while its floor went falls afterwards', () => {
  const stage = createStage();
  const ledge = stage.box([-1, 0, -1], [1, 2, 1]);
  const hero = stage.spawn([0, 2 + SKIN, 0]);
  stage.run(0.5);
  stage.MovementMode.timeScale[hero.eid] = 0;
  removeEntity(stage.world, ledge);
  stage.run(0.5);
  expect(hero.y).toBeNear(2 + SKIN, 1e-4);
  stage.MovementMode.timeScale[hero.eid] = 1;
  stage.run(1);
  expect(hero.y).toBeNear(SKIN, 1e-3);
});

testOver('a wall pushes a frozen character, on the ground or in the air', { y: [SKIN, 1] }, ({ y }) => {
  const stage = createStage();
  stage.movingBox([-2, 0, -3], [-1, 5, 3], (time) => [2 * time, 0, 0]);
  const hero = stage.spawn([0, y, 0]);
  stage.MovementMode.timeScale[hero.eid] = 0;
  stage.run(2);
  expect(hero.x).toBeNear(3 + 0.35 + SKIN, 0.01);
  expect(hero.y).toBeNear(y, 1e-3);
});

testOver('a jump on a train comes down where it began', { scale: [0.5, 2], pause: [0, 0.3] }, ({ scale, pause }) => {
  const stage = createStage({ floor: false });
  stage.movingBox([-20, -1, -20], [20, 0, 20], (time) => [6 * time, 0, 0]);
  const hero = stage.spawn([0, SKIN, 0], { jumpSpeed: 4 });
  stage.run(0.5);
  const aboard = () => hero.x - 6 * stage.time;
  const before = aboard();
  hero.jump();
  for (const [timeScale, seconds] of [
    [scale, 0.1],
    [0, pause],
    [scale, 3],
  ]) {
    stage.MovementMode.timeScale[hero.eid] = timeScale;
    if (seconds > 0) stage.run(seconds);
  }
  expect(aboard()).toBeNear(before, 0.02);
});

test('a dash that is frozen inside the one whom it passes pushes nobody', () => {
  const stage = createStage();
  const hero = stage.spawn([0, SKIN, 0]);
  const other = stage.spawn([1.2, SKIN, 0]);
  addMotionSource(stage.world, hero.eid, { velocity: [10, 0, 0], seconds: 0.3, characters: 'pass' });
  stage.run(0.1);
  stage.MovementMode.timeScale[hero.eid] = 0;
  stage.run(0.5);
  expect([hero.x, other.x]).toEqual([expect.closeTo(1, 6), 1.2]);
});

testOver(
  'a slowed rider is launched as high above a lift as above the ground',
  { scale: [0.1, 0.3], rise: [-2, 2] },
  ({ scale, rise }) => {
    const stage = createStage({ floor: false });
    stage.movingBox([-9, -1, -9], [9, 0, 9], (time) => [0, rise * time, 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(1);
    stage.MovementMode.timeScale[hero.eid] = scale;
    launch(stage.world, hero.eid, [0, 3, 0]);
    expect(stage.peak(1 / scale, () => hero.y - rise * stage.time)).toBeNear(SKIN + 3 ** 2 / (2 * G), 2e-3);
  },
);
