import { expect, test } from 'vitest';
import { Mode, moveCollider, setNavMesh } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { rotationAbout, sheets } from '../../support/layout.js';
import { HEIGHT, SKIN } from '../../support/scene.js';
import { cos, profile, sin, tan, times } from '../../support/shapes.js';
import { changeOf, createStage } from '../../support/stage.js';

testOver(
  'a swimmer that presses against a bank up to a step above the water gets out',
  { bank: [-0.3, -0.1, 0, 0.2, 0.4], degrees: [0, 50], hz: [30, 60, 144] },
  ({ bank, degrees, hz }) => {
    const stage = createStage({ hz });
    stage.water(4);
    stage.box([2, 0, -50], [50, 4 + bank, 50]);
    const hero = stage.spawn([0, 2.5, 0]);
    stage.run(2);
    hero.hold(cos(degrees), 0, sin(degrees));
    stage.run(6);
    expect(hero.y, 'y').toBeNear(4 + bank + SKIN, 0.02);
    expect(hero.x, 'x').toBeGreaterThanOrEqual(3);
  },
);

testOver(
  'a swimmer gets on to a shelf under the surface, as it does on to a higher bank',
  { depth: [0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 1], hz: [30, 60] },
  ({ depth, hz }) => {
    const stage = createStage({ hz });
    stage.water(4);
    stage.box([2, 0, -50], [50, 4 - depth, 50]);
    const hero = stage.spawn([0, 2.5, 0]);
    stage.run(2);
    hero.hold(1);
    stage.run(8);
    expect(hero.x, 'x').toBeGreaterThanOrEqual(3);
  },
);

testOver(
  'a swimmer gets up a beach or out by stairs, with few changes of mode',
  { degrees: [8, 25, 43], stairs: [false, true], input: [0.4, 1] },
  ({ degrees, stairs, input }) => {
    const stage = createStage();
    stage.water(2.5);
    if (stairs) stage.stairs(0.2, 0.2 / tan(degrees), 20);
    else stage.slope(degrees);
    const hero = stage.spawn([-1, 1, 0]);
    stage.run(1);
    hero.hold(input);
    stage.run(25, () => hero.y > 2.6);
    expect(hero.y, 'y').toBeGreaterThanOrEqual(2.6);
    expect(hero.events('ModeChanged').length, 'changes of mode').toBeLessThanOrEqual(4);
  },
);

testOver(
  'holding up at the surface keeps a swimmer swimming, and still',
  { hz: [30, 60, 144], ahead: [0, 1] },
  ({ hz, ahead }) => {
    const stage = createStage({ hz });
    stage.water(6);
    const hero = stage.spawn([-20, 2, 0]).hold(ahead, 1);
    stage.run(5);
    const before = hero.events('ModeChanged').length;
    const change = changeOf(() => hero.y);
    const speed = stage.peak(4, () => Math.abs(change()) * hz);
    expect(hero.events('ModeChanged').length - before, 'changes of mode in 4 s').toBe(0);
    expect(speed, 'bobbing speed').toBeLessThanOrEqual(0.3);
  },
);

testOver(
  'a character that falls into deep water comes back up and floats',
  { drop: [1, 10, 40], ahead: [0, 0.5] },
  ({ drop, ahead }) => {
    const stage = createStage();
    stage.water(8);
    const hero = stage.spawn([-40, 8 + drop, 0]).hold(ahead);
    stage.run(20);
    expect(8 - hero.y, 'depth of the feet').toBeNear(0.8 * HEIGHT, 0.15);
  },
);

testOver(
  'a swimmer climbs out on to a low bank, whatever its step height',
  { stepHeight: [0.2, 0.45, 0.8, 1.2], bank: [0.1, 0.3] },
  ({ stepHeight, bank }) => {
    const stage = createStage();
    stage.water(4);
    stage.box([2, 0, -50], [50, 4 + bank, 50]);
    const hero = stage.spawn([0, 2.5, 0], { stepHeight });
    stage.run(2);
    hero.hold(1);
    stage.run(8);
    expect(hero.x, 'x').toBeGreaterThanOrEqual(3);
  },
);

testOver(
  'a swimmer without air control climbs out',
  { bank: [-0.5, 0, 0.3], stepHeight: [0, 0.45] },
  ({ bank, stepHeight }) => {
    const stage = createStage();
    stage.water(4);
    stage.box([2, 0, -50], [50, 4 + bank, 50]);
    const hero = stage.spawn([0, 2.5, 0], { airControl: 0, stepHeight }).hold(1);
    stage.run(6);
    expect(hero.y).toBeNear(4 + bank + SKIN, 0.02);
  },
);

test('a nav-walker wades on through a rock that would put a swimmer out of the water', () => {
  const stage = createStage();
  setNavMesh(stage.world, sheets([-9, 9, -9, 9, 0]));
  stage.box([0, 0, -9], [2, 9, 9]);
  stage.volume([-0.1, -1, -9], [9, 3, 9], { water: true });
  const hero = stage.spawn([-2, SKIN, 0], { mode: Mode.NavWalking, maxSpeed: 1 }).hold(1);
  stage.run(2.5);
  expect([hero.mode, hero.x]).toEqual([Mode.NavWalking, expect.closeTo(0.5, 1)]);
});

test("a swimmer that wavers across a volume's side keeps swimming until it has left that side", () => {
  const stage = createStage();
  stage.volume([-9, -1, -9], [0, 9, 9], { water: true });
  const swimmer = stage.spawn([-0.01, SKIN, 0], { buoyancy: 0 });
  stage.tick();
  const xs = [];
  for (const way of [1, -1, -1, 1, 1, -1, -1, 1]) {
    swimmer.hold(way);
    stage.run(0.05, () => void xs.push(swimmer.x));
  }
  expect(Math.max(...xs)).toBeGreaterThan(0.01);
  expect(swimmer.events('ModeChanged').filter(({ from }) => from === Mode.Swimming)).toEqual([]);
  swimmer.hold(1);
  stage.run(0.5);
  expect(swimmer.mode).toBe(Mode.Walking);
});

test("a swimmer just outside a volume's side floats as it does inside", () => {
  const stage = createStage();
  stage.volume([-9, -1, -9], [0, 5, 9], { water: true });
  const swimmer = stage.spawn([-0.05, 3, 0]);
  stage.tick();
  stage.Position.x[swimmer.eid] = 0.05;
  stage.run(5);
  expect(swimmer.mode).toBe(Mode.Swimming);
  expect(swimmer.y).toBeNear(5 - HEIGHT / 1.25, 0.1);
});

testOver(
  'a swimmer that presses against a steep bank is not lifted out of the water',
  { degrees: [50, 60, 75, 85], height: [0.7, 1.8], hz: [30, 120] },
  ({ degrees, height, hz }) => {
    const stage = createStage({ floor: false, hz });
    stage.water(0);
    stage.slope(degrees);
    const swimmer = stage.spawn([-4, -0.8 * height, 0], { height, radius: height / 5 }).hold(1);
    stage.run(0.5);
    stage.events.length = 0;
    stage.run(6);
    expect(swimmer.events('ModeChanged')).toEqual([]);
    expect(swimmer.mode).toBe(Mode.Swimming);
  },
);

testOver(
  'a swimmer gets up a steep bank on to a top that is low',
  { degrees: [48, 65, 80], top: [-0.4, 0, 0.4], hz: [30, 120] },
  ({ degrees, top, hz }) => {
    const stage = createStage({ floor: false, hz });
    stage.water(0);
    const [foot, brink] = [-6 / tan(degrees), top / tan(degrees)];
    const positions = [foot, -6, -9, foot, -6, 9, brink, top, 9, brink, top, -9];
    stage.collider({ mesh: { positions, indices: [0, 1, 2, 0, 2, 3] } });
    stage.collider({ mesh: sheets([brink, 50, -9, 9, top]) });
    const swimmer = stage.spawn([-4, -0.8 * HEIGHT, 0]).hold(1);
    stage.run(5);
    expect(swimmer.y, 'y').toBeNear(top + SKIN, 0.02);
    expect(swimmer.x, 'x').toBeGreaterThan(3);
  },
);

testOver(
  'a swimmer gets on to a low bank with a rounded edge',
  { radius: [1, 2], top: [-0.2, 0.4] },
  ({ radius, top }) => {
    const stage = createStage({ floor: false });
    stage.water(0);
    stage.box([0, top - 8, -9], [60, top, 9], { borderRadius: radius });
    const swimmer = stage.spawn([-2, -0.8 * HEIGHT, 0]).hold(1);
    stage.run(6);
    expect(swimmer.y).toBeNear(top + SKIN, 0.02);
  },
);

testOver(
  'a slow swimmer wades out of the water at an angle to a beach',
  { degrees: [30, 44], yaw: [60, 75] },
  ({ degrees, yaw }) => {
    const stage = createStage({ floor: false });
    stage.water(0);
    stage.slope(degrees);
    const swimmer = stage.spawn([-1.8 / tan(degrees), -0.8 * HEIGHT, 0]).hold(0.2 * cos(yaw), 0, 0.2 * sin(yaw));
    stage.run(20, () => swimmer.y > 0);
    expect(swimmer.y).toBeGreaterThan(0);
  },
);

testOver('a steep hull pushes a swimmer along the surface', { degrees: [50, 60], hz: [30, 120] }, ({ degrees, hz }) => {
  const stage = createStage({ floor: false, hz });
  stage.water(0);
  stage.mover({ box: [4, 10, 10] }, (time) => [[3 * time - 5, 0, 0], rotationAbout('z', 90 - degrees)]);
  const swimmer = stage.spawn([2, -0.8 * HEIGHT, 0]);
  expect(stage.peak(6, () => swimmer.y)).toBeNear(-0.8 * HEIGHT, 0.05);
  expect(swimmer.x).toBeGreaterThan(3 * 6 - 5);
});

test('feet that only just touch the water are not immersed', () => {
  const stage = createStage({ floor: false });
  stage.water(0);
  const hovering = times(61, (i) => stage.spawn([i - 30, (i - 30) * 2e-5, 0], { mode: Mode.Flying }));
  stage.tick();
  expect(Math.max(...hovering.map(({ eid }) => stage.MovementMode.immersion[eid]))).toBeLessThan(1e-3);
});

testOver(
  'a swimmer gets over a low brink on to a hillside',
  { degrees: [55, 70], brink: [0, 0.3] },
  ({ degrees, brink }) => {
    const stage = createStage({ floor: false });
    stage.water(0);
    const outline = [
      [-(5 + brink) / tan(degrees), -5],
      [0, brink],
      [20, brink + 20 * tan(40)],
    ];
    stage.collider({ mesh: profile(outline, 9) });
    const swimmer = stage.spawn([-3, -0.8 * HEIGHT, 0]).hold(1);
    stage.run(4);
    expect(swimmer.x).toBeGreaterThan(1);
    expect(swimmer.events('Landed')).toHaveLength(1);
  },
);

test('a nav-walker wades on through a rock whose only open side is out of the water', () => {
  const stage = createStage();
  setNavMesh(stage.world, sheets([-9, 9, -9, 9, 0]));
  stage.box([0, 0, -9], [1, 9, 9]);
  stage.box([1, 0, -9], [1.3, 9, 9]);
  stage.volume([0.6, -1, -9], [9, 3, 9], { water: true });
  const hero = stage.spawn([-2, SKIN, 0], { mode: Mode.NavWalking, maxSpeed: 1 }).hold(1);
  stage.run(2.75);
  expect([hero.mode, hero.x]).toEqual([Mode.NavWalking, expect.closeTo(0.75, 1)]);
});

testOver(
  'a swimmer floats on a surface that drops or rises',
  { speed: [-4, -2, -1.2, 1.5], ahead: [0, 1], hz: [30, 60] },
  ({ speed, ahead, hz }) => {
    const stage = createStage({ floor: false, hz });
    const pool = stage.water(0);
    const swimmer = stage.spawn([-20, -0.8 * HEIGHT, 0]).hold(ahead);
    stage.run(1);
    stage.events.length = 0;
    let surface = 0;
    for (let tick = 0; tick < 8 * hz; tick++) {
      surface += speed / hz;
      moveCollider(stage.world, pool, [0, surface - 10, 0]);
      stage.tick();
    }
    expect(swimmer.events('ModeChanged')).toEqual([]);
    expect(surface - swimmer.y, 'depth of the feet').toBeNear(0.8 * HEIGHT, 0.15);
  },
);
