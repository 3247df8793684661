import { expect } from 'vitest';
import { testOver } from '../../../support/grid.js';
import { createRapierStage } from '../../../support/rapier-stage.js';
import { GRAVITY, SKIN } from '../../../support/scene.js';
import { changeOf, createStage } from '../../../support/stage.js';

const WALK_SPEED = 5;
const MASS = 70;

testOver(
  "toppling a box speeds its pusher up by no more than the box's share of their momentum",
  { mass: [0.5, 5, 15], depth: [0.2, 0.6], z: [0, 0.15], hz: [30, 60] },
  ({ mass, depth, z, hz }) => {
    const stage = createRapierStage({ hz });
    stage.body([depth, 2, 1], [3, 1, z], mass);
    const hero = stage.spawn([0, SKIN, 0]).hold(1);
    const advance = changeOf(() => hero.x);
    const boxSpeed = WALK_SPEED + Math.sqrt(2 * GRAVITY * (1 - depth / 2));
    const limit = WALK_SPEED + (boxSpeed * mass) / (mass + MASS);
    expect(stage.peak(2.5, () => Math.abs(advance()) * hz)).toBeLessThan(limit + 0.35);
  },
);

/** A board that slides along +X at 2 m/s without friction, with its top at `top`. */
function slidingBoard(stage, mass, top) {
  const board = stage.body([20, 0.1, 2], [11, top - 0.05, 0], mass);
  board.setEnabledTranslations(true, false, false, true);
  board.lockRotations(true, true);
  board.setLinvel({ x: 2, y: 0, z: 0 }, true);
  return board;
}

testOver(
  'a sliding board shares its momentum with a character that comes on to it',
  { mass: [7, 70, 700], way: ['step', 'flush', 'fall'], hz: [30, 60] },
  ({ mass, way, hz }) => {
    const stage = createRapierStage({ hz, floor: false });
    stage.box([-50, -1, -9], [50, 0, -1]);
    const board = slidingBoard(stage, mass, way === 'step' ? 0.2 : 0);
    const hero = way === 'fall' ? stage.spawn([10, 0.5, 0]) : stage.spawn([10, SKIN, -2]).hold(0, 0, 1);
    stage.run(1, () => hero.z > -0.7);
    hero.hold(0);
    stage.run(1);
    const shared = (2 * mass) / (mass + MASS);
    expect(board.linvel().x, "the board's speed").toBeNear(shared, 0.02);
    expect(stage.pathLength(hero, 1), "the character's speed").toBeNear(shared, 0.02);
  },
);

testOver('a light plank on a moving deck is walked over like the deck', { speed: [-8, 8] }, ({ speed }) => {
  const stage = createStage({ floor: false });
  stage.mover({ box: [40, 1, 4] }, (time) => [[speed * time, -0.5, 0]]);
  stage.mover({ box: [4, 0.1, 2], mass: 2 }, (time) => [[4 + speed * time, 0.05, 0]]);
  const hero = stage.spawn([0, SKIN, 0]).hold(1);
  stage.run(1);
  expect(hero.y, 'y').toBeNear(0.1 + SKIN, 0.001);
  expect(stage.pathLength(hero, 0.1) / 0.1, 'speed').toBeNear(Math.abs(speed + WALK_SPEED), 0.01);
  const drag = hero.events('Impulse').map(({ impulse }) => Math.abs(impulse[0]));
  expect(Math.max(...drag), 'drag on the plank').toBeLessThan(1e-6);
});
