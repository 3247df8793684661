import { expect, test } from 'vitest';
import { addMotionSource, launch, moveCollider } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { penetration } from '../../support/layout.js';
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
