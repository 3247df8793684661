import { expect, test } from 'vitest';
import { Mode, stepCharacters, teleport } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { deepestPenetration, distance, penetration, spiral } from '../../support/layout.js';
import { HEIGHT, RADIUS, SKIN } from '../../support/scene.js';
import { box, cos, sin, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver(
  'one who lands on a head ends on the floor beside it',
  { x: [0, 0.07, 0.4], y: [2, 30], hz: [30, 144] },
  ({ x, y, hz }) => {
    const stage = createStage({ hz });
    const [under, top] = [stage.spawn([0, SKIN, 0]), stage.spawn([x, y, 0])];
    expect(stage.peak(6, () => penetration(under, top))).toBeLessThan(0.02);
    expect(top.y).toBeNear(SKIN, 0.01);
    expect(distance(under.position, [0, SKIN, 0])).toBeLessThan(0.02);
  },
);

function onPackedCrowd(gap) {
  const stage = createStage();
  for (let i = 0; i < 16; i++) stage.spawn([((i % 4) - 1.5) * gap, SKIN, ((i >> 2) - 1.5) * gap]);
  const top = stage.spawn([0.05, 2.5, 0.02]);
  stage.run(2);
  return { stage, top };
}

testOver('four heads support one in the hollow between them', { gap: [0.72, 0.85] }, ({ gap }) => {
  const { top } = onPackedCrowd(gap);
  const width = 2 * RADIUS + SKIN;
  expect(top.grounded).toBe(true);
  expect(top.y).toBeNear(SKIN + HEIGHT - 2 * RADIUS + Math.sqrt(width ** 2 - gap ** 2 / 2), 0.02);
});

testOver(
  'one who stands on a packed crowd can get off it',
  { gap: [0.72, 0.85, 0.97], heading: [0, 45] },
  ({ gap, heading }) => {
    const { stage, top } = onPackedCrowd(gap);
    top.hold(cos(heading), 0, sin(heading));
    stage.run(6, () => void top.jump());
    expect(Math.hypot(top.x, top.z)).toBeGreaterThan(3);
  },
);

testOver('one who stands on a packed crowd can walk off it', { heading: [0, 20, 45] }, ({ heading }) => {
  const { stage, top } = onPackedCrowd(0.72);
  top.hold(cos(heading), 0, sin(heading));
  stage.run(6);
  expect(Math.hypot(top.x, top.z)).toBeGreaterThan(3);
});

testOver(
  'a hero who comes down on small chasers is soon supported',
  {
    count: [6, 40],
    size: [
      [0.25, 0.9],
      [0.35, 1.4],
    ],
  },
  ({ count, size: [radius, height] }) => {
    const stage = createStage();
    const hero = stage.spawn([0, SKIN, 0], { gravity: 25, jumpSpeed: 9 });
    const enemies = spiral(count, 2).map((position) => stage.spawn(position, { radius, height, maxSpeed: 3.5 }));
    stage.afterTick.push(() => enemies.map((enemy) => enemy.head(hero.x, hero.z)));
    stage.run(4);
    hero.jump();
    stage.run(1);
    expect(stage.peak(2, () => Number(hero.grounded))).toBe(1);
  },
);

testOver('a crouched character does not stand up into the one on its head', { half: [0.38, 0.45, 0.6] }, ({ half }) => {
  const stage = createStage();
  stage.collider({ mesh: box([-half, -0.5, -half], [half, 9, half]) });
  const under = stage.spawn([0, SKIN, 0]).crouch();
  stage.run(0.2);
  const top = stage.spawn([0, 1.15, 0]);
  stage.run(1);
  under.crouch(false);
  expect(stage.peak(2, () => penetration(under, top))).toBeLessThan(0.02);
});

function stacked(x = 0) {
  const stage = createStage();
  const [under, top] = [stage.spawn([0, SKIN, 0]), stage.spawn([x, 2.5, 0], { standsOnCharacters: true })];
  stage.run(1.5);
  return { stage, under, top };
}

testOver('with standsOnCharacters, one head is a floor', { x: [0, 0.2] }, ({ x }) => {
  const { stage, under, top } = stacked(x);
  expect([top.grounded, stage.FloorState.collider[top.eid]]).toEqual([true, under.eid]);
  expect(top.events('Landed').map(({ collider }) => collider)).toEqual([under.eid]);
  expect(top.x).toBeNear(x, 0.01);
  expect(penetration(under, top)).toBeNear(-SKIN, 0.005);
});

test('a head carries its rider as it walks and jumps, at its own full speed and height', () => {
  const { stage, under, top } = stacked();
  under.hold(1);
  stage.run(2);
  expect(under.velocity[0]).toBeCloseTo(5, 6);
  under.jump();
  expect(stage.peak(1.5, () => under.y - SKIN)).toBeNear(4.2 ** 2 / 2 / 9.81, 0.01);
  under.hold(0);
  stage.run(1);
  expect(top.grounded).toBe(true);
  expect(distance(top.position, [under.x, under.y + HEIGHT + SKIN, under.z])).toBeLessThan(0.05);
});

/** A stack that moves along X at 4 m/s, or upwards on a lift, after 2 s of gathering speed. */
function movingStack(by, hz) {
  const stage = createStage({ hz, floor: by === 'walking' });
  const travel = (time) => (time < 2 ? time * time : 4 * time - 4);
  if (by !== 'walking')
    stage.movingBox([-9, -1, -9], [9, 0, 9], (time) => (by === 'lift' ? [0, travel(time), 0] : [travel(time), 0, 0]));
  const under = stage.spawn([0, SKIN, 0], { acceleration: 2 });
  const top = stage.spawn([0, HEIGHT + 2 * SKIN, 0], { standsOnCharacters: true });
  if (by === 'walking') under.hold(0.8);
  stage.run(3);
  return { stage, under, top };
}

testOver(
  'a rider that jumps on a moving head rises as usual, and comes down on that head',
  { by: ['walking', 'train', 'lift'], hz: [30, 60, 144] },
  ({ by, hz }) => {
    const { stage, under, top } = movingStack(by, hz);
    const [behind, above] = [under.x - top.x, top.y - under.y];
    top.jump();
    expect(stage.peak(1.5, () => top.y - under.y - above)).toBeNear(4.2 ** 2 / 2 / 9.81, 0.01);
    expect(stage.FloorState.collider[top.eid]).toBe(under.eid);
    stage.run(8, () => void top.jump());
    stage.run(1.5);
    expect(under.x - top.x).toBeNear(behind, 0.03);
  },
);

test('a head that presses against a wall gives its rider no speed', () => {
  const stage = createStage();
  stage.box([0.5, 0, -5], [2, 1, 5]);
  const under = stage.spawn([0, SKIN, 0], { acceleration: 1000 }).hold(1);
  const top = stage.spawn([0, HEIGHT + 2 * SKIN, 0], { standsOnCharacters: true });
  stage.run(1);
  top.jump();
  expect(stage.peak(1.5, () => Math.abs(top.x - under.x))).toBeLessThan(0.1);
});

testOver('a rider on a train drops with a head that crouches', { hz: [30, 60, 144] }, ({ hz }) => {
  const { stage, under, top } = movingStack('train', hz);
  under.crouch();
  stage.run(1);
  expect(stage.FloorState.collider[top.eid]).toBe(under.eid);
});

test('a rider walks off its head, and falls when the one under it is teleported away', () => {
  const walking = stacked();
  walking.top.hold(0, 0, 1);
  walking.stage.run(2);
  const left = stacked();
  teleport(left.stage.world, left.under.eid, [9, SKIN, 0]);
  left.stage.run(2);
  expect([walking.top.y, left.top.y, left.top.x]).toEqual([
    expect.closeTo(SKIN, 3),
    expect.closeTo(SKIN, 3),
    expect.closeTo(0, 3),
  ]);
});

testOver('a press crushes a character against the head that it stands on', { speed: [0.3, 2] }, ({ speed }) => {
  const stage = createStage();
  const under = stage.spawn([0, SKIN, 0]);
  const rider = stage.spawn([0, HEIGHT + 2 * SKIN, 0], { standsOnCharacters: true });
  stage.run(0.5);
  const began = stage.time;
  stage.movingBox([-5, 3.7, -5], [5, 6, 5], (time) => [0, -speed * (time - began), 0]);
  const deepest = stage.peak(0.6 / speed, () => penetration(under, rider));
  expect(rider.events('Crushed').length).toBeGreaterThan(0);
  expect(deepest).toBeLessThan(0.05);
});

test('one who slides off a head does not land on a neighbour that is out of reach', () => {
  const stage = createStage({ hz: 30 });
  stage.spawn([0, SKIN, 0], { mode: Mode.None });
  // The tall one runs at a low rail, and so is held 0.3 m short of the faller.
  stage.box([0.7, 0, -9], [0.75 - SKIN, 0.9, 9]);
  stage.spawn([1.1, SKIN, 0], { height: 3, maxSpeed: 14, avoidance: true }).hold(-1);
  const top = stage.spawn([0.09, HEIGHT + 2 * SKIN, 0]);
  stage.run(2, () => top.grounded);
  // A wedge may be a quarter of a radius away, and each has half of the gap.
  expect(top.x).toBeGreaterThan(1.1 - 2 * RADIUS - SKIN - RADIUS / 2);
});

testOver(
  'steering does not hold a character between a head and a wall',
  { hz: [60, 120], z: [0.5, 1] },
  ({ hz, z }) => {
    const stage = createStage({ hz });
    stage.box([-9, 0, -9], [-0.2 - SKIN, 9, 9]);
    stage.spawn([0.3, SKIN, 0.25], { mode: Mode.None });
    const top = stage.spawn([0, HEIGHT - 0.13, 0], { radius: 0.2, gravity: 5, maxSlopeDegrees: 20 }).hold(z - 1, 0, z);
    stage.run(2.5);
    expect(top.y).toBeNear(SKIN, SKIN);
  },
);

test('in low gravity, one who comes down on the top of a head leaves it at once', () => {
  const stage = createStage();
  stage.spawn([0, SKIN, 0]);
  const hero = stage.spawn([0.01, HEIGHT + 2 * SKIN, 0], { gravity: 1 });
  stage.run(1);
  // It tips off at 0.3 m/s. Gravity alone would take it 0.1 g t² / 2, which is 5 cm.
  expect(hero.x).toBeGreaterThan(0.25);
});

test('a rider that snaps to no floor stays on a head that walks to and fro', () => {
  const stage = createStage();
  const support = stage.spawn([0, SKIN, 0], { maxSpeed: 1, acceleration: 200 });
  const rider = stage.spawn([0.4, HEIGHT - 0.1, 0], { standsOnCharacters: true, snapLength: 0 });
  stage.run(0.5);
  for (let turn = 0; turn < 10; turn++) {
    support.hold((-1) ** turn);
    stage.run(0.05);
  }
  expect(stage.FloorState.collider[rider.eid]).toBe(support.eid);
  expect(rider.events('LeftLedge')).toEqual([]);
});

test('a rider that a press has pinned blocks nobody far below it', () => {
  const stage = createStage();
  stage.spawn([0, SKIN, 0]);
  const rider = stage.spawn([0, HEIGHT + 3 * SKIN, 0], { standsOnCharacters: true, radius: 0.7, height: 1.4 });
  const below = stage
    .spawn([0.6, SKIN, 0], { radius: 0.15, height: HEIGHT - 0.1 })
    .hold(-1)
    .keepHits();
  stage.movingBox([-3, HEIGHT + 1.5, -3], [3, 9, 3], (time) => [0, -Math.min(time, 0.6), 0]);
  stage.run(1);
  expect(rider.events('Crushed').length).toBeGreaterThan(0);
  expect(below.events('Hit').filter(({ collider }) => collider === rider.eid)).toEqual([]);
});

testOver(
  'a rider does not slow its support uphill',
  { degrees: [25, 40], stairs: [false, true], hz: [30, 60] },
  ({ degrees, stairs, hz }) => {
    const [alone, ridden] = [false, true].map((hasRider) => {
      const stage = createStage({ hz });
      if (stairs) stage.stairs(0.2, 0.2 / Math.tan((degrees * Math.PI) / 180), 40);
      else stage.slope(degrees);
      const support = stage.spawn([-2, SKIN, 0]);
      if (hasRider) stage.spawn([-2, 1.9, 0], { standsOnCharacters: true });
      stage.run(1);
      support.hold(1);
      stage.run(2);
      return support.x;
    });
    expect(ridden).toBeNear(alone, 0.3);
  },
);

/** Characters on one another's heads, with 0.4 m between the top one and a ceiling. */
function stackUnderCeiling(count) {
  const stage = createStage();
  const ceiling = count * (HEIGHT + SKIN) + 0.4;
  stage.box([-9, ceiling, -9], [9, ceiling + 1, 9]);
  const stack = times(count, (i) => stage.spawn([0, SKIN + i * (HEIGHT + 2 * SKIN), 0], { standsOnCharacters: true }));
  return { stage, stack };
}

testOver('a ceiling stops the whole of a stack that jumps', { count: [3, 4] }, ({ count }) => {
  const { stage, stack } = stackUnderCeiling(count);
  stage.run(1);
  stack[0].jump();
  // The news of the jump, and then of the ceiling, takes a tick at 4.2 m/s for each character.
  expect(stage.peak(1.5, () => deepestPenetration(stack))).toBeLessThan(((count - 1) * 4.2) / 60);
  expect(stack[0].y).toBeNear(SKIN, 1e-3);
});

testOver('a lift that raises a stack to a ceiling crushes its rider', { count: [2, 3, 4] }, ({ count }) => {
  const { stage, stack } = stackUnderCeiling(count);
  stage.movingBox([-2, -1, -2], [2, 0.001, 2], (time) => [0, Math.max(time - 1, 0), 0]);
  // Each is held from the tick after it has gone five skins in.
  expect(stage.peak(1.75, () => deepestPenetration(stack))).toBeLessThan(5 * SKIN + 2 / 60);
  expect(stack[0].events('Crushed').length).toBeGreaterThan(0);
});

testOver('steering does not slow a slide off a head that edges underneath', { speed: [0.15, 0.5] }, ({ speed }) => {
  const stage = createStage();
  const offset = (2 * RADIUS + SKIN) * Math.SQRT1_2;
  const heads = times(2, (i) => stage.spawn([0, SKIN, 5 * i], { mode: Mode.None }));
  const [idle, steering] = heads.map(({ z }) =>
    stage.spawn([offset, SKIN + HEIGHT - 2 * RADIUS + offset, z], { gravity: 2 }),
  );
  const edge = () => void heads.map(({ eid }) => (stage.Position.x[eid] += speed / 60));
  stage.run(0.1, edge);
  steering.hold(-1);
  stage.run(0.8, edge);
  expect(steering.y).toBeNear(idle.y, 0.02);
});

testOver('a stack walks down a step in uneven ticks, and stays a stack', { first: [0, 1] }, ({ first }) => {
  const step = 0.4;
  const stage = createStage();
  stage.box([-5, 0, -5], [0.5, step, 5]);
  const stack = times(3, (i) => stage.spawn([0, step + SKIN + i * (HEIGHT + SKIN), 0], { standsOnCharacters: true }));
  stage.run(0.5);
  stack[0].hold(1);
  for (let tick = first; tick < 60; tick++) stepCharacters(stage.world, tick % 2 === 0 ? 0.005 : 0.05);
  // A rider may be off the middle of its head, and so a little lower.
  for (const [i, { y }] of stack.entries()) expect(y).toBeNear(SKIN + i * (HEIGHT + SKIN), RADIUS / 2);
});
