import RAPIER from '@dimforge/rapier3d-simd-compat';
import { expect } from 'vitest';
import { testOver } from '../../support/grid.js';
import { distance } from '../../support/layout.js';
import { createRapierStage } from '../../support/rapier-stage.js';
import { GRAVITY, SKIN } from '../../support/scene.js';
import { sin } from '../../support/shapes.js';

testOver(
  'a character that lands on a crate rests on it, and the crate stays where it is',
  { mass: [2, 5, 10, 80], x: [0, 0.25], hz: [30, 60] },
  ({ mass, x, hz }) => {
    const stage = createRapierStage({ hz });
    const crate = stage.body([0.8, 0.8, 0.8], [0, 0.4, 0], mass);
    const hero = stage.spawn([x, 2, 0]);
    stage.run(2);
    expect(stage.pathLength(hero, 3), 'path in 3 s at rest').toBeLessThanOrEqual(0.1);
    expect(hero.y, 'y').toBeNear(0.81, 0.03);
    expect(crate.translation().x, "the crate's x").toBeNear(0, 0.2);
  },
);

testOver(
  'standing on a loose ball gives little more speed than the drop from it could',
  { mass: [1, 10, 60], x: [0.02, 0.2] },
  ({ mass, x }) => {
    const stage = createRapierStage();
    const ball = stage.body(0.5, [0, 0.5, 0], mass);
    const hero = stage.spawn([x, 1.02, 0]);
    let [last, fastest] = [hero.position, 0];
    const ballSpeed = stage.peak(5, () => {
      fastest = Math.max(fastest, distance(last, hero.position) * stage.hz);
      last = hero.position;
      return Math.hypot(...Object.values(ball.linvel()));
    });
    expect(fastest, "the character's speed").toBeLessThanOrEqual(1.5 * Math.sqrt(2 * GRAVITY));
    expect(ballSpeed, "the ball's speed").toBeLessThanOrEqual(Math.sqrt((2 * 70 * GRAVITY) / mass));
  },
);

testOver('a light crate that falls on a character hardly moves it', { mass: [1, 10], y: [2.5, 5] }, ({ mass, y }) => {
  const stage = createRapierStage();
  stage.body([0.8, 0.4, 0.8], [0.03, y, 0], mass);
  const hero = stage.spawn([0, SKIN, 0]);
  expect(
    stage.peak(3, () => distance(hero.position, [0, SKIN, 0])),
    'shift',
  ).toBeLessThanOrEqual(0.15);
  expect(hero.events('Crushed').length, 'crushes').toBe(0);
});

testOver('a crate pushed against a wall stops there, and both come to rest', { mass: [0.5, 5, 40] }, ({ mass }) => {
  const stage = createRapierStage();
  stage.body([0.1, 3, 9], [4.05, 1.5, 0]);
  const crate = stage.body([1, 1, 3], [2, 0.5, 0], mass);
  const hero = stage.spawn([0, SKIN, 0]).hold(1);
  stage.run(4);
  const rest = hero.position;
  expect(
    stage.peak(2, () => distance(hero.position, rest)),
    'tremor',
  ).toBeLessThanOrEqual(0.01);
  expect(crate.translation().x, "the crate's x").toBeNear(3.5, 0.03);
});

testOver('a light crate that is pushed stays upright', { size: [0.8, 1.2, 2], mass: [1, 10] }, ({ size, mass }) => {
  const stage = createRapierStage();
  const crate = stage.body([size, size, 4], [2, size / 2, 0], mass);
  stage.spawn([0, SKIN, 0]).hold(1);
  expect(stage.peak(2, () => Math.abs(crate.rotation().z))).toBeLessThan(sin(5 / 2));
  expect(crate.translation().x).toBeGreaterThan(6);
});

testOver('a body that strikes a character shares its momentum', { mass: [7, 70, 700] }, ({ mass }) => {
  const stage = createRapierStage();
  const ball = stage.body(0.3, [-2, 1, 0], mass);
  ball.setGravityScale(0, true);
  ball.setLinvel({ x: 4, y: 0, z: 0 }, true);
  const hero = stage.spawn([0, SKIN, 0], { groundFriction: 0, brakingDeceleration: 0 });
  stage.run(1);
  expect(hero.velocity[0]).toBeNear((4 * mass) / (mass + 70), 0.05);
});

testOver('a rider outweighs only a lighter load on a see-saw', { load: [30, 150] }, ({ load }) => {
  const stage = createRapierStage();
  const plank = stage.body([6, 0.2, 2], [0, 0.5, 0], 20);
  const pivot = stage.body(0.01, [0, 0.5, 5]);
  const hinge = RAPIER.JointData.revolute({ x: 0, y: 0, z: -5 }, { x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 1 });
  stage.physics.createImpulseJoint(hinge, pivot, plank, true);
  stage.body([0.6, 0.6, 0.6], [-2, 0.9, 0], load);
  stage.spawn([2, 0.6 + SKIN, 0]);
  stage.run(3);
  // One end is on the ground: 3 sin + 0.1 cos = 0.5.
  expect(2 * Math.asin(plank.rotation().z)).toBeNear(Math.sign(load - 70) * 0.134, 0.01);
});
