import { expect, test } from 'vitest';
import { EventType, Mode, setMode, setNavMesh } from '../../../../src/index.ts';
import { testOver } from '../../../support/grid.js';
import { distance, sheets } from '../../../support/layout.js';
import { RADIUS, SKIN } from '../../../support/scene.js';
import { box, cos, sin } from '../../../support/shapes.js';
import { createStage } from '../../../support/stage.js';

function onNavMesh(settings) {
  const stage = createStage();
  setNavMesh(stage.world, sheets([-9, 9, -9, 9, 0]));
  return [stage, stage.spawn([0, SKIN, 0], { mode: Mode.NavWalking, ...settings })];
}

testOver(
  'a platform takes a nav-walker off the navmesh',
  {
    way: [
      [0, 2, 0],
      [4, 0, 0],
    ],
  },
  ({ way }) => {
    const [stage, hero] = onNavMesh();
    stage.movingBox([-2, -1, -2], [2, 0.005, 2], (time) => way.map((speed) => speed * time));
    stage.run(3);
    expect(distance(hero.position, [3 * way[0], 3 * way[1] + SKIN, 0])).toBeLessThan(SKIN);
  },
);

testOver('a moving wall pushes a nav-walker that sweeps', { navSweep: [true, false] }, ({ navSweep }) => {
  const [stage, hero] = onNavMesh({ navSweep });
  stage.movingBox([-2, 0, -5], [-1, 3, 5], (time) => [2 * time, 0, 0]);
  stage.run(2);
  expect(hero.x).toBeNear(navSweep ? 3 + RADIUS + SKIN : 0, SKIN);
  expect(hero.mode).toBe(Mode.NavWalking);
});

testOver('a nav-walker that brushes the rim of a sinking platform keeps its mode', { top: [0.3, 0.4] }, ({ top }) => {
  const [stage, hero] = onNavMesh();
  stage.movingBox([0.3, top - 0.4, -2], [3, top, 2], (time) => [0, -0.05 * time, 0]);
  stage.run(0.5);
  expect(stage.events.filter(({ type, to }) => type === EventType.ModeChanged && to === Mode.Walking)).toEqual([]);
  expect(distance(hero.position, [0, SKIN, 0])).toBeLessThan(SKIN);
});

test('a nav-walker that is inside a sinking platform does not ride its underside', () => {
  const [stage, hero] = onNavMesh({ radius: 0.12 });
  stage.mover({ mesh: box([-2, 0.15, -2], [0.05, 0.75, 2]) }, (time) => [[0, -0.05 * time, 0]]);
  stage.run(0.5);
  expect(hero.events('ModeChanged').filter(({ to }) => to === Mode.Walking)).toEqual([]);
  expect(distance(hero.position, [0, SKIN, 0])).toBeLessThan(SKIN);
});

test('a nav-walker does not board a platform by its rim', () => {
  const [stage, hero] = onNavMesh();
  // The rim is 30 degrees up the foot's curve, and just touches it.
  const [x, top] = [(RADIUS + SKIN) * sin(30), (RADIUS + SKIN) * (1 - cos(30))];
  stage.movingBox([x, top - 0.4, -2], [3, top, 2], (time) => [0, 0.05 * time, 0]);
  stage.run(0.2);
  expect(hero.events('ModeChanged').filter(({ to }) => to === Mode.Walking)).toEqual([]);
});

testOver('a nav-walker rides from one belt on to the next', { gap: [0, 0.02], rise: [0, 0.005] }, ({ gap, rise }) => {
  const stage = createStage({ floor: false });
  setNavMesh(stage.world, sheets([-9, 9, -9, 9, 0]));
  stage.box([-9, -1, -2], [0, 0, 2], { conveyor: [1, 0, 0] });
  stage.box([gap, -1, -2], [9, rise, 2], { conveyor: [1, 0, 0] });
  const hero = stage.spawn([-1, SKIN, 0], { mode: Mode.NavWalking });
  stage.run(4);
  expect(hero.x).toBeNear(3, 2 / 60);
});

test('a nav-walker that is stuck in the level does not try a lift in every tick', () => {
  const [stage, hero] = onNavMesh();
  stage.collider({ mesh: box([-5, 0.9, -5], [5, 0.91, 5]) });
  stage.box([-5, 2, -5], [5, 9, 5]);
  stage.movingBox([-2, -1, -2], [2, 0.2, 2], (time) => [0, -0.1 * time, 0]);
  stage.run(0.5);
  expect(hero.events('ModeChanged').filter(({ to }) => to === Mode.Walking)).toEqual([]);
});

testOver('a frozen character that is put on a moving lift stands on it', { speed: [-3, -0.3, 3] }, ({ speed }) => {
  const stage = createStage({ floor: false });
  stage.movingBox([-2, -1, -2], [2, 0, 2], (time) => [0, speed * time, 0]);
  stage.tick();
  const hero = stage.spawn([0, speed * stage.time + 0.1, 0], { mode: Mode.Walking });
  stage.MovementMode.timeScale[hero.eid] = 0;
  stage.run(0.2);
  expect(hero.y).toBeNear(speed * stage.time + SKIN, 1e-3);
  // The navmesh is elsewhere, so this puts it on its floor again.
  setNavMesh(stage.world, sheets([50, 59, 50, 59, 0]));
  setMode(stage.world, hero.eid, Mode.NavWalking);
  stage.run(0.2);
  expect(hero.y).toBeNear(speed * stage.time + SKIN, 1e-3);
});
