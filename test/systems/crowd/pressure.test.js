// Pushers, bases and moving walls among other characters.
import { expect, test } from 'vitest';
import { testOver } from '../../support/grid.js';
import { deepestPenetration, penetration, rotationAbout, spiral } from '../../support/layout.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { box, cos, sin, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const corridor = (stage, half) => [-half - 1, half].map((z) => stage.box([-9, 0, z], [99, 3, z + 1]));

testOver(
  'a pusher of 20 tonnes drives idlers down a corridor at nearly its own speed',
  { count: [1, 2, 5, 12] },
  ({ count }) => {
    const stage = createStage();
    corridor(stage, 0.5);
    const line = times(count, (i) => stage.spawn([4 + i, SKIN, 0]));
    const ram = stage.spawn([0, SKIN, 0], { pushesCharacters: true, mass: 20000 }).hold(1);
    expect(stage.peak(10, () => deepestPenetration([ram, ...line]))).toBeLessThan(0.1);
    expect(ram.x).toBeGreaterThan(40);
  },
);

testOver(
  'heavy pushers force nobody into a thin wall',
  { count: [1, 6], hz: [30, 60], maxSpeed: [5, 14] },
  ({ count, hz, maxSpeed }) => {
    const stage = createStage({ hz });
    stage.collider({ mesh: box([-20, -0.5, -0.45], [0, 3, 0.45]) });
    const victim = stage.spawn([-0.5, SKIN, 0]);
    const line = times(count, (i) =>
      stage.spawn([-2 - i, SKIN, 0], { pushesCharacters: true, mass: 900, maxSpeed }).hold(1),
    );
    expect(stage.peak(4, () => victim.x)).toBeLessThan(-RADIUS);
    expect(deepestPenetration([victim, ...line])).toBeLessThan(0.05);
  },
);

testOver('an idler is not dragged along by one who bumps it and leaves', { z: [0, 0.2, 0.6] }, ({ z }) => {
  const stage = createStage();
  const [walker, idler] = [stage.spawn([-2, SKIN, z]).hold(1), stage.spawn([0, SKIN, 0])];
  stage.run(0.5);
  walker.hold(-1);
  stage.run(1);
  expect(Math.hypot(idler.x, idler.z)).toBeLessThan(1e-3);
});

function train(speed) {
  const stage = createStage({ floor: false });
  const travelled = (time) => speed * Math.max(time - 0.1, 0);
  stage.movingBox([-30, -1, -5], [30, 0, 5], (time) => [travelled(time), 0, 0]);
  return { stage, travelled };
}

testOver(
  'riders of a train block each other as they do at rest',
  { speed: [4, 15, 30], way: [1, -1] },
  ({ speed, way }) => {
    const { stage, travelled } = train(speed);
    const [walker, idler] = [stage.spawn([-2 * way, SKIN, 0]).hold(way), stage.spawn([0, SKIN, 0])];
    expect(stage.peak(3, () => penetration(walker, idler))).toBeLessThan(0);
    expect(idler.x).toBeNear(travelled(stage.time), 0.01);
    expect(Math.abs(walker.x - idler.x)).toBeNear(2 * RADIUS + SKIN, 1e-3);
  },
);

testOver('one who jumps behind another rider keeps up with the train', { speed: [1, 4, 15, 40] }, ({ speed }) => {
  const { stage } = train(speed);
  const [jumper, ahead] = [stage.spawn([-2, SKIN, 0]).hold(1), stage.spawn([0, SKIN, 0])];
  stage.run(1.5);
  jumper.hold(0);
  stage.run(1);
  stage.flightTime(jumper);
  expect(ahead.x - jumper.x).toBeNear(2 * RADIUS + SKIN, 0.03);
});

testOver(
  'a moving wall pushes a queue along without merging it',
  { speed: [0.5, 4], count: [2, 4, 10] },
  ({ speed, count }) => {
    const stage = createStage();
    corridor(stage, 0.4);
    stage.movingBox([-2, 0, -0.4], [-1, 3, 0.4], (time) => [speed * time, 0, 0]);
    const queue = times(count, (i) => stage.spawn([0.8 * i, SKIN, 0]));
    expect(stage.peak(6 / speed, () => deepestPenetration(queue))).toBeLessThan(0.05);
    expect(queue[0].x).toBeNear(5 + RADIUS + SKIN, 0.02);
  },
);

testOver(
  'a moving wall sweeps a row along a slanting wall, and crushes nobody',
  { degrees: [45, 60], along: ['the moving wall', 'the slanting wall'] },
  ({ degrees, along }) => {
    const stage = createStage();
    const position = [sin(degrees) / 2, 1.5, -cos(degrees) / 2];
    stage.collider({ box: [60, 3, 1], position, rotation: rotationAbout('y', -degrees) });
    stage.movingBox([-2, 0, -30], [-1, 3, 30], (time) => [4 * time, 0, 0]);
    const way = along === 'the moving wall' ? 90 : degrees;
    const first = (RADIUS + 2 * SKIN) / cos(degrees);
    const row = times(3, (i) => stage.spawn([0.75 * i * cos(way), SKIN, first + 0.75 * i * sin(way)]));
    expect(stage.peak(1, () => deepestPenetration(row))).toBeLessThan(0.02);
    expect(row.flatMap((actor) => actor.events('Crushed'))).toEqual([]);
    expect(row[0].x).toBeNear(3 + RADIUS + SKIN, 0.02);
  },
);

test('a queue that a moving wall pushes into a dead end is crushed, and not merged', () => {
  const stage = createStage();
  corridor(stage, 0.4);
  stage.box([3, 0, -1], [4, 3, 1]);
  stage.movingBox([-2, 0, -0.4], [-1, 3, 0.4], (time) => [Math.min(time, 2.2), 0, 0]);
  const queue = times(3, (i) => stage.spawn([0.8 * i, SKIN, 0]));
  expect(stage.peak(3, () => deepestPenetration(queue))).toBeLessThan(0.05);
  expect(queue[0].events('Crushed').length).toBeGreaterThan(0);
});

testOver(
  'a belt carries its riders up to a wall, and no further into one another',
  { speed: [1, 6], rows: [1, 5] },
  ({ speed, rows }) => {
    const stage = createStage({ floor: false });
    stage.box([-40, -1, -rows * 0.4], [9, 0, rows * 0.4], { conveyor: [speed, 0, 0] });
    corridor(stage, rows * 0.4);
    stage.box([0, 0, -9], [1, 3, 9]);
    const riders = times(8 * rows, (i) =>
      stage.spawn([-1 - Math.floor(i / rows), SKIN, 0.8 * ((i % rows) - (rows - 1) / 2)]),
    );
    expect(stage.peak(10 / speed, () => deepestPenetration(riders))).toBeLessThan(0.02);
  },
);

testOver(
  'those who press towards an idler come to rest, and do not move it',
  { count: [3, 8, 30], hz: [30, 60] },
  ({ count, hz }) => {
    const stage = createStage({ hz });
    const idler = stage.spawn([0, SKIN, 0]);
    const ring = spiral(count, 3).map((position) => stage.spawn(position));
    stage.afterTick.push(() => ring.map((chaser) => chaser.head(idler.x, idler.z)));
    stage.run(8);
    expect(stage.pathLength(idler, 2)).toBeLessThan(0.05);
    expect(Math.hypot(idler.x, idler.z)).toBeLessThan(0.3);
    idler.jump();
    expect(stage.peak(2, () => idler.y - SKIN)).toBeNear(0.9, 0.03);
    expect(idler.y).toBeNear(SKIN, 0.01);
  },
);
