// Moves that a character does not choose, among neighbours: carries, presses and recoveries from the level.
import { expect, test } from 'vitest';
import { addMotionSource, Mode } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { deepestPenetration, penetration } from '../../support/layout.js';
import { HEIGHT, RADIUS, SKIN } from '../../support/scene.js';
import { cos, sin, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const WIDTH = 2 * RADIUS + SKIN;
/** Metres: the softness of a contact between two. */
const SOFT = 0.02;

function createBelt(speed) {
  const stage = createStage({ floor: false });
  stage.box([-20, -1, -9], [20, 0, 9], { conveyor: [speed, 0, 0] });
  return stage;
}

test('a carry that is held back is not undone twice, into the one behind', () => {
  const stage = createBelt(4);
  const rider = stage.spawn([0, SKIN, 0]);
  stage.tick();
  const { x } = rider;
  stage.spawn([x + WIDTH, SKIN, 0], { mode: Mode.None });
  const behind = stage.spawn([x - WIDTH + 0.1, SKIN, 0], { mode: Mode.None });
  expect(stage.peak(0.3, () => penetration(rider, behind))).toBeLessThan(0.1);
});

test('a belt does not take a pusher who leans the other way into a blocker', () => {
  const stage = createBelt(1.5);
  for (const side of [-1, 1]) stage.collider({ box: [9, 3, 1], position: [0, 1.5, side * (0.5 + RADIUS + SKIN)] });
  const post = stage.spawn([WIDTH, SKIN, 0], { mode: Mode.None });
  // Two equal pushers wait for each other. Each proposes more than the belt's move, and less than half of its pace.
  const settings = { pushesCharacters: true, acceleration: 100 };
  const pusher = stage.spawn([0, SKIN, 0], settings).hold(-1);
  stage.spawn([-WIDTH, SKIN, 0], settings).hold(1);
  expect(stage.peak(2, () => penetration(pusher, post))).toBeLessThan(SOFT);
});

testOver('a press does not wedge a character down between two others', { speed: [0.3, 1.5] }, ({ speed }) => {
  const stage = createStage();
  for (const side of [-1, 1]) stage.collider({ box: [9, 3, 1], position: [0, 1.5, side * (0.5 + RADIUS + SKIN)] });
  const posts = [-0.6, 0.6].map((x) => stage.spawn([x, SKIN, 0], { mode: Mode.None, height: 1 }));
  const top = stage.spawn([0, 0.8, 0]);
  stage.run(0.5);
  const underside = top.y + HEIGHT + 0.05;
  stage.movingBox([-3, underside, -0.3], [3, underside + 2, 0.3], (time) => [0, -speed * (time - 0.5), 0]);
  expect(stage.peak(0.4 / speed, () => deepestPenetration([top, ...posts]))).toBeLessThan(2 * SOFT);
  expect(top.events('Crushed').length).toBeGreaterThan(0);
});

test('a frozen rider rises with the head under it', () => {
  const stage = createStage();
  const support = stage.spawn([0, SKIN, 0], { height: 1 });
  const rider = stage.spawn([0, 1 + 3 * SKIN, 0], { standsOnCharacters: true });
  stage.run(0.5);
  stage.MovementMode.timeScale[rider.eid] = 0;
  support.jump();
  stage.run(0.1);
  expect(penetration(rider, support)).toBeLessThan(SOFT);
  expect(support.y).toBeGreaterThan(0.3);
});

testOver('a bystander does not keep a character in the level', { gap: [0.02, 0.3] }, ({ gap }) => {
  const stage = createStage();
  const pair = [stage.spawn([0, SKIN, 0]), stage.spawn([WIDTH + gap, SKIN, 0])];
  stage.run(0.1);
  stage.box([-9, -1, -9], [0.2, 9, 9]);
  stage.run(1);
  expect(pair[0].events('Stuck')).toEqual([]);
  expect(pair.map(({ x }) => x - 0.2 - RADIUS - SKIN)).toEqual([expect.closeTo(0, 2), expect.closeTo(WIDTH, 1)]);
});

testOver('a walker hits one with another skin', { skin: [0.001, 0.08] }, ({ skin }) => {
  const stage = createStage();
  const pair = [stage.spawn([0, skin, 0], { skin }), stage.spawn([2, SKIN, 0]).hold(-1)];
  stage.run(1);
  expect(stage.Contacts.wall[pair[1].eid]).toBe(pair[0].eid);
  pair[0].hold(1);
  pair[1].hold(0);
  stage.run(0.2);
  expect(stage.Contacts.wall[pair[0].eid]).toBe(pair[1].eid);
});

test('a long move along a wall stops at the capsule in its way, and not short of it', () => {
  const stage = createStage({ hz: 5 });
  stage.box([RADIUS + SKIN, 0, -9], [9, 3, 9]);
  const walker = stage.spawn([0, SKIN, 0], { acceleration: 1000 }).hold(cos(35), 0, sin(35));
  stage.run(0.2);
  const post = stage.spawn([0, SKIN, walker.z + WIDTH + 0.3], { mode: Mode.None });
  stage.tick();
  expect(post.z - walker.z).toBeNear(WIDTH, SOFT);
});

test('a deflected move reports no hit on one whom it has not touched', () => {
  const stage = createStage({ hz: 4 });
  // The walker heads past the post, until a wall turns it towards that side.
  stage.collider({ box: [9, 3, 1], position: [0, 1.5, 0.5 + RADIUS + 0.2] });
  const walker = stage.spawn([0, SKIN, 0], { acceleration: 1000, maxSpeed: 12 }).keepHits();
  const post = stage.spawn([2, SKIN, 0.2], { mode: Mode.None });
  stage.tick();
  walker.hold(cos(30), 0, sin(30));
  stage.tick();
  const gaps = walker
    .events('Hit')
    .filter(({ collider }) => collider === post.eid)
    .map(({ point: [x, , z] }) => Math.hypot(x - post.x, z - post.z) - RADIUS);
  expect(walker.x).toBeGreaterThan(0.3);
  expect(gaps.filter((gap) => gap > 4 * SKIN)).toEqual([]);
});

testOver('a lift raises one who is wedged against its rider', { hz: [60, 240] }, ({ hz }) => {
  const stage = createStage({ hz });
  // A shaft leaves the two no way aside. Their contact is 30 degrees above the level.
  const across = WIDTH * cos(30);
  for (const side of [-1, 1]) {
    stage.collider({ box: [9, 9, 1], position: [0, 4, side * (0.5 + RADIUS + SKIN)] });
    stage.collider({ box: [1, 9, 9], position: [side * (0.5 + RADIUS + SKIN + across / 2), 4, 0] });
  }
  stage.movingBox([-2, -1, -2], [2, 0.1, 2], (time) => [0, Math.max(time - 0.5, 0), 0]);
  const rider = stage.spawn([-across / 2, 0.1 + SKIN, 0]);
  const top = stage.spawn([across / 2, 0.1 + HEIGHT - 2 * RADIUS + WIDTH * sin(30) + 2 * SKIN, 0]);
  expect(stage.peak(1.5, () => penetration(rider, top))).toBeLessThan(3 * SOFT);
  expect(rider.y).toBeNear(1.1 + SKIN, SOFT);
});

test('a flyer that is shoved into a wall is known to be there, so that the next push goes along that wall', () => {
  const stage = createStage({ hz: 30 });
  stage.box([-9, 0, RADIUS + SKIN], [9, 3, 9]);
  const flyer = stage.spawn([0, 0.1, 0], { mode: Mode.Flying });
  // This one presses the flyer on to the wall, and nearly pins it there.
  stage.spawn([-0.012, SKIN, 0.04 - WIDTH], { mode: Mode.None });
  const pusher = stage.spawn([1.5, SKIN, 0], { pushesCharacters: true, mass: 7000, acceleration: 200 }).hold(-1);
  expect(stage.peak(1, () => penetration(flyer, pusher))).toBeLessThan(2 * SOFT);
});

testOver('a fast character that is deflected does not end in a walker', { z: [0.1, 0.2] }, ({ z }) => {
  const stage = createStage({ hz: 30 });
  const runner = stage.spawn([0, SKIN, 0]);
  // A wall turns most of the dash towards +Z, into the way of one who comes from -X.
  stage.collider({ box: [1, 3, 9], position: [0.5 + RADIUS + SKIN, 1.5, 0] });
  const walker = stage.spawn([-WIDTH - 0.15, SKIN, 0.4 + z], { maxSpeed: 6, acceleration: 2000 });
  stage.tick();
  addMotionSource(stage.world, runner.eid, { velocity: [30, 0, 15], seconds: 1 });
  walker.hold(1);
  stage.tick();
  expect(runner.z).toBeGreaterThan(0.01);
  expect(penetration(runner, walker)).toBeLessThan(SOFT);
});

test('a lift raises a stack of three', () => {
  const stage = createStage({ hz: 30 });
  for (const degrees of [0, 90, 180, 270])
    stage.collider({
      box: [1, 30, 1],
      position: [cos(degrees), 0, sin(degrees)].map((part) => part * (0.5 + RADIUS + SKIN + 0.02)),
    });
  stage.movingBox([-2, -1, -2], [2, 0.1, 2], (time) => [0, Math.max(time - 1, 0), 0]);
  const stack = times(3, (i) => stage.spawn([0.02 * (-1) ** i, 0.1 + SKIN + i * (HEIGHT + 2 * SKIN), 0]));
  // Each learns a tick late that the one below has risen.
  expect(stage.peak(2, () => deepestPenetration(stack))).toBeLessThan(2 * SOFT + 2 / 30);
  expect(stack[0].y).toBeNear(1.1 + SKIN, SOFT);
});

test('a slow belt does not work a character deeper into another, a little in each tick', () => {
  const stage = createBelt(0.5);
  stage.box([-20, 0, RADIUS + SKIN], [20, 3, 9]);
  stage.box([-9, 0, -9], [-RADIUS - SKIN, 3, 9]);
  // Two posts hold the rider in a corner. The belt's move in a tick is less than a skin.
  const post = stage.spawn([0.2, SKIN, -0.2], { mode: Mode.None });
  const rider = stage.spawn([0, SKIN, 0]).hold(1);
  stage.spawn([-0.2, SKIN, -0.2], { mode: Mode.None });
  const depth = 2 * RADIUS - Math.hypot(0.2, 0.2);
  expect(stage.peak(0.9, () => penetration(rider, post))).toBeLessThan(depth + SOFT);
});

test('a charge that is frozen gives no more than any other blocker', () => {
  const stage = createStage();
  const frozen = stage.spawn([0, SKIN, 0]);
  stage.tick();
  stage.MovementMode.timeScale[frozen.eid] = 0;
  addMotionSource(stage.world, frozen.eid, { velocity: [9, 0, 0], seconds: 1, characters: 'push' });
  const pusher = stage.spawn([-1, SKIN, 0], { pushesCharacters: true }).hold(1);
  expect(stage.peak(1, () => pusher.x)).toBeNear(-WIDTH, SKIN / 5);
});

test('a giant reports no hit on one who is further off than its step', () => {
  const stage = createStage({ hz: 30 });
  const size = { radius: 3, height: 6 };
  // The giant heads along +X, past the walker, until a post turns it that way. Half of the gap is the walker's room.
  const giant = stage.spawn([0, SKIN, 0], { ...size, acceleration: 1000, maxSpeed: 15 }).keepHits();
  stage.spawn([(6 + SKIN) * cos(45), SKIN, -(6 + SKIN) * sin(45)], { ...size, mode: Mode.None });
  const walker = stage.spawn([0, SKIN, 6.3], size);
  stage.tick();
  giant.hold(1);
  stage.tick();
  expect(giant.z).toBeGreaterThan(0.1);
  expect(penetration(giant, walker)).toBeLessThan(-0.1);
  expect(giant.events('Hit').filter(({ collider }) => collider === walker.eid)).toEqual([]);
});

testOver('nobody flees from a carry that has been held back, into a third', { degrees: [45, 60] }, ({ degrees }) => {
  const stage = createBelt(4);
  const rider = stage.spawn([0, SKIN, 0]);
  // This one is deep in the rider, and upstream. Three posts keep the two where they are.
  const behind = stage.spawn([-0.4 * cos(degrees), SKIN, 0.4 * sin(degrees)]);
  const [beside] = [
    [0, SKIN, -WIDTH],
    [WIDTH * cos(20), SKIN, -WIDTH * sin(20)],
    [behind.x, SKIN, behind.z + WIDTH],
  ].map((position) => stage.spawn(position, { mode: Mode.None }));
  expect(stage.peak(2, () => penetration(rider, beside))).toBeLessThan(SOFT);
});
