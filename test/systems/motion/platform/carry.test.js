import { expect } from 'vitest';
import { addRootMotion, Mode, setNavMesh, teleport } from '../../../../src/index.ts';
import { testOver } from '../../../support/grid.js';
import { distance, onSlope, rotationAbout, sheets } from '../../../support/layout.js';
import { GRAVITY, JUMP_SPEED, SKIN } from '../../../support/scene.js';
import { cos, sin } from '../../../support/shapes.js';
import { changeOf, createStage } from '../../../support/stage.js';

testOver(
  'a standing jump on a platform at constant speed lands on the spot that it left',
  { speed: [1, 3, 8, 20], hz: [30, 60, 144] },
  ({ speed, hz }) => {
    const stage = createStage({ hz, floor: false });
    stage.movingBox([-20, -1, -5], [20, 0, 5], (t) => [speed * t, 0, 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(1);
    const before = hero.x - speed * stage.time;
    stage.flightTime(hero);
    stage.run(0.5);
    expect(hero.x - speed * stage.time - before, 'slip').toBeNear(0, 0.02);
  },
);

testOver(
  'a steered jump on a platform at constant speed covers the same deck as it would at rest',
  { speed: [2, 6, 15], degrees: [0, 90, 180] },
  ({ speed, degrees }) => {
    const [moving, still] = [speed, 0].map((v) => {
      const stage = createStage({ floor: false });
      stage.movingBox([-30, -1, -30], [30, 0, 30], (t) => [v * t, 0, 0]);
      const hero = stage.spawn([0, SKIN, 0]);
      stage.run(2);
      const x = hero.x - v * stage.time;
      stage.flightTime(hero.hold(cos(degrees), 0, sin(degrees)));
      return [hero.x - v * stage.time - x, hero.z];
    });
    expect(
      distance(moving, still),
      `distance from the landing at rest (${Math.hypot(...still).toFixed(1)} m away)`,
    ).toBeLessThanOrEqual(0.6);
  },
);

testOver(
  'a jump in a lift at constant speed lasts as long as one on the ground',
  { speed: [-12, -4.2, -3, 3, 12], hz: [30, 60] },
  ({ speed, hz }) => {
    const stage = createStage({ hz, floor: false });
    stage.movingBox([-3, -1, -3], [3, 0, 3], (t) => [0, speed * Math.max(t - 0.2, 0), 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(1);
    expect(stage.flightTime(hero), 'flight time').toBeNear((2 * JUMP_SPEED) / GRAVITY, 2.5 / hz);
  },
);

testOver(
  'a jump on to a rising or approaching platform lands on it, and is not thrown or crushed',
  { vx: [0, -3], vy: [-0.5, 0.3], x: [1.2, 1.5, 1.8, 2.1], hz: [30, 60] },
  ({ vx, vy, x, hz }) => {
    const stage = createStage({ hz });
    stage.movingBox([x - 0.4 * vx, 0.3, -3], [40, 0.6, 3], (t) => [vx * t, vy * Math.min(t, 0.55), 0]);
    const hero = stage.spawn([0, SKIN, 0], { acceleration: 200 }).hold(1);
    stage.tick();
    hero.jump();
    expect(
      stage.peak(2, () => hero.y),
      'height',
    ).toBeLessThanOrEqual(0.95);
    expect(hero.y, 'y').toBeNear(0.61 + 0.55 * vy, 0.02);
    expect(hero.events('Crushed').length, 'crushes').toBe(0);
  },
);

testOver(
  'the Landed velocity, which the manual uses for fall damage, is that of the impact: an ordinary jump in a lift lands at 4.2 m/s',
  { speed: [-8, -3, 3] },
  ({ speed }) => {
    const stage = createStage({ floor: false });
    stage.movingBox([-3, -1, -3], [3, 0, 3], (t) => [0, speed * Math.max(t - 0.2, 0), 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    stage.run(1);
    stage.flightTime(hero);
    expect(hero.events('Landed').at(-1).velocity[1], 'impact velocity').toBeNear(-JUMP_SPEED, 0.5);
  },
);

testOver(
  'a rider stays grounded and in place on a slanting lift that reverses at once',
  { speed: [2.4, 9, 30], hz: [30, 60] },
  ({ speed, hz }) => {
    const stage = createStage({ hz, floor: false });
    const d = (t) => speed * Math.max(1 - Math.abs((t % 2.2) - 1.2), 0);
    stage.movingBox([-2, -0.2, -2], [2, 0, 2], (t) => [d(t), d(t), 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    expect(
      stage.peak(5, () => distance(hero.position, [d(stage.time), d(stage.time) + SKIN, 0]) + 1 - hero.grounded),
      'slip',
    ).toBeLessThanOrEqual(0.005);
  },
);

testOver(
  'a lift that rises through the floor picks a character up, and one that sinks through it sets the character down',
  { speed: [0.2, 2, 12], x: [0, 0.9], hz: [30, 60] },
  ({ speed, x, hz }) => {
    const stage = createStage({ hz });
    const top = (t) => Math.max(1 - Math.abs(speed * t - 1.5), -0.5);
    stage.movingBox([-1, -0.3, -1], [1, 0, 1], (t) => [0, top(t), 0]);
    const hero = stage.spawn([x, SKIN, 0]);
    expect(
      stage.peak(4 / speed, () => Math.abs(hero.y - SKIN - Math.max(top(stage.time), 0))),
      'error of height',
    ).toBeLessThanOrEqual(0.02);
    expect(hero.events('Crushed').length, 'crushes').toBe(0);
  },
);

testOver(
  'a walker steps between a moving lift and a landing that is within a step of it, without stalling',
  { speed: [-1, -0.3, 0.3, 1], way: [1, -1], when: [0.42, 0.5, 0.6], gap: [0, 0.1] },
  ({ speed, way, when, gap }) => {
    const stage = createStage({ floor: false });
    stage.box([gap, -9, -3], [9, 0, 3]);
    stage.movingBox([-9, -9, -3], [0, 0, 3], (t) => [0, speed * (Math.max(t - 0.1, 0) - when), 0]);
    const hero = stage.spawn([-2 * way, way > 0 ? SKIN - speed * when : SKIN, 0]);
    stage.run(0.1);
    hero.hold(way);
    stage.run(1.2);
    expect(hero.x * way + 2, 'distance walked').toBeNear(5.4, 0.25);
  },
);

testOver(
  'a walker crosses between platforms that pass each other, and is carried by one at a time',
  { speed: [1, 4, 12], step: [0, 0.2, -0.2], gap: [0, 0.15] },
  ({ speed, step, gap }) => {
    const stage = createStage({ floor: false });
    stage.movingBox([-9, -1, -90], [0, 0, 90], (t) => [0, 0, speed * t]);
    stage.movingBox([gap, -1, -90], [9, step, 90], (t) => [0, 0, -speed * t]);
    const hero = stage.spawn([-5, SKIN, 0]);
    stage.run(1);
    hero.hold(1);
    const change = changeOf(() => hero.z);
    expect(
      stage.peak(2, () => Math.abs(change()) * 60),
      'sideways speed',
    ).toBeLessThanOrEqual(speed * 1.05);
    expect(hero.x, 'x').toBeNear(4.4, 0.2);
  },
);

testOver(
  'a belt carries an idle character at its speed, up a slope too',
  { speed: [0.05, 2, -7], degrees: [0, 17, 40] },
  ({ speed, degrees }) => {
    const stage = createStage({ floor: false });
    stage.slope(degrees, { conveyor: [speed, 0, 0] });
    const hero = stage.spawn(onSlope(degrees));
    stage.run(1);
    expect(stage.pathLength(hero, 2), 'distance in 2 s').toBeNear(2 * Math.abs(speed), 0.02);
  },
);

testOver(
  'a rider that is teleported away takes none of the motion of its platform along',
  { y: [SKIN, 0.3, 3], spin: [0, 90] },
  ({ y, spin }) => {
    const stage = createStage();
    stage.mover({ box: [6, 1, 6] }, (t) => [[0, 2, 4 * t], rotationAbout('y', spin * t)]);
    const hero = stage.spawn([1, 2.51, 0]);
    stage.run(1);
    teleport(stage.world, hero.eid, [50, y, 0]);
    stage.run(2);
    expect(distance(hero.position, [50, SKIN, 0]), 'distance from the target').toBeNear(0, 0.01);
  },
);

testOver(
  'a character under root motion that jumps on a moving platform keeps up with it',
  { speed: [0, 2, 6] },
  ({ speed }) => {
    const stage = createStage({ floor: false });
    stage.movingBox([-20, -1, -20], [20, 0, 20], (t) => [speed * t, 0, 0]);
    const hero = stage.spawn([0, SKIN, 0]);
    const animate = () => void addRootMotion(stage.world, hero.eid, [0, 0, 2 / 60]);
    stage.run(1, animate);
    const before = hero.x - speed * stage.time;
    hero.jump();
    stage.run(1.5, animate);
    expect(hero.x - speed * stage.time - before, 'slip').toBeNear(0, 0.3);
  },
);

testOver(
  'a moving platform or belt under a nav-walker carries it',
  { belt: [false, true], navFloorHeight: [false, true] },
  ({ belt, navFloorHeight }) => {
    const stage = createStage({ floor: false });
    setNavMesh(stage.world, sheets([-9, 9, -9, 9, 0]));
    if (belt) stage.box([-9, -1, -2], [9, 0, 2], { conveyor: [1, 0, 0] });
    else stage.movingBox([-2, -1, -2], [2, 0, 2], (t) => [t, 0, 0]);
    const hero = stage.spawn([0, SKIN, 0], { mode: Mode.NavWalking, navFloorHeight });
    stage.run(3);
    expect(hero.x, 'x').toBeNear(3, 0.1);
  },
);

/** A belt that runs at `speed` towards its end at x = 0, and a character on the belt. */
function beltTowardsOrigin(speed, { hz, mode }) {
  const stage = createStage({ hz, floor: false });
  setNavMesh(stage.world, sheets([-30, 30, -30, 30, 0]));
  stage.box([0, -1, -30], [30, 0, 30], { conveyor: [-speed, 0, 0] });
  return { stage, hero: stage.spawn([1, SKIN, 0], { mode, maxSpeed: 1.4 }) };
}

testOver(
  'a walker that goes against a faster belt stays where the belt ends',
  { speed: [2, 4], hz: [30, 60], drop: [0, 0.2, 0.4], mode: [Mode.Walking, Mode.NavWalking] },
  ({ speed, drop, ...point }) => {
    const { stage, hero } = beltTowardsOrigin(speed, point);
    stage.box([-30, -1, -30], [0, -drop, 30]);
    hero.hold(1);
    stage.run(4);
    expect(stage.pathLength(hero, 1), 'distance in 1 s').toBeLessThan(1e-3);
    expect(hero.x, 'x').toBeNear(0, drop > 0 ? 0.37 : speed / point.hz);
    hero.hold(0);
    stage.run(1);
    expect(stage.pathLength(hero, 1), 'distance in 1 s without input').toBeLessThan(1e-3);
  },
);

testOver('an idle character stays where two opposed belts meet', { hz: [30, 60] }, (point) => {
  const { stage, hero } = beltTowardsOrigin(2, point);
  stage.box([-30, -1, -30], [0, 0, 30], { conveyor: [3, 0, 0] });
  stage.run(2);
  expect(stage.pathLength(hero, 1), 'distance in 1 s').toBeLessThan(1e-3);
  expect(hero.x, 'x').toBeNear(0, 3 / point.hz);
});

testOver('a faster belt takes a walker on to the next belt, or off a ledge', { next: [true, false] }, ({ next }) => {
  const { stage, hero } = beltTowardsOrigin(3, { hz: 60 });
  if (next) stage.box([-30, -1, -30], [0, 0, 30], { conveyor: [-3, 0, 0] });
  hero.hold(1);
  stage.run(1.5);
  if (next) expect(stage.pathLength(hero, 1), 'distance in 1 s').toBeNear(3 - 1.4, 1e-6);
  else expect(hero.y, 'y').toBeLessThan(-0.5);
});
