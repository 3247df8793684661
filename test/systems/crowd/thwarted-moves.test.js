// Neighbours count on a character's fall, carry or push. In these scenes something stops that move.
import { expect, test } from 'vitest';
import { addMotionSource, launch, Mode, setMode, setNavMesh, teleport } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { deepestPenetration, sheets } from '../../support/layout.js';
import { GRAVITY, HEIGHT, RADIUS, SKIN } from '../../support/scene.js';
import { cos, sin, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const WIDTH = 2 * RADIUS + SKIN;
/** Metres: the softness of a contact between two. */
const SOFT = 0.02;

const deepestOver = (stage, seconds, actors, each) =>
  stage.peak(seconds, () => {
    each?.();
    return deepestPenetration(actors);
  });

testOver(
  'one who is pushed into a wall stops the pusher in the same tick',
  { hz: [30, 60], height: [0.7, HEIGHT], room: [0.3, 0.33, 0.36] },
  ({ hz, height, room }) => {
    const stage = createStage({ hz });
    stage.box([RADIUS + SKIN + room, 0, -9], [9, 3, 9]);
    const victim = stage.spawn([0, SKIN, 0], { height });
    const pusher = stage.spawn([-4, SKIN, 0], { height, pushesCharacters: true, mass: 7000, maxSpeed: 8 }).hold(1);
    expect(deepestOver(stage, 2, [victim, pusher])).toBeLessThan(SOFT);
    expect([victim.x, pusher.x]).toEqual([expect.closeTo(room, 2), expect.closeTo(room - WIDTH, 1)]);
  },
);

test("a nav-walker that is pushed into the navmesh's corner stops the pusher", () => {
  const stage = createStage({ hz: 30 });
  setNavMesh(stage.world, sheets([-9, 0, -9, 0, 0]));
  const victim = stage.spawn([-0.2, SKIN, -0.2], { mode: Mode.NavWalking });
  const pusher = stage.spawn([-3, SKIN, -3], { pushesCharacters: true, mass: 7000 }).hold(1, 0, 1);
  expect(deepestOver(stage, 1.5, [victim, pusher])).toBeLessThan(SOFT);
  expect(Math.hypot(victim.x, victim.z)).toBeLessThan(SOFT);
});

test('one who is pushed at a step goes up it', () => {
  const stage = createStage();
  stage.box([1, 0, -9], [99, 0.4, 9]);
  const victim = stage.spawn([0, SKIN, 0]);
  stage.spawn([-1, SKIN, 0], { pushesCharacters: true, mass: 7000 }).hold(1);
  stage.run(1);
  expect(victim.y).toBeNear(0.4 + SKIN, 1e-3);
});

test('a charge into a queue at a wall merges with nobody', () => {
  const stage = createStage();
  stage.box([RADIUS + SKIN, 0, -9], [9, 3, 9]);
  for (const side of [-1, 1]) stage.collider({ box: [20, 3, 1], position: [0, 1.5, side * (0.5 + RADIUS + 2 * SKIN)] });
  const queue = times(5, (i) => stage.spawn([-i * WIDTH, SKIN, 0]));
  addMotionSource(stage.world, queue[4].eid, { velocity: [12, 0, 0], seconds: 0.5, characters: 'push' });
  expect(deepestOver(stage, 1, queue)).toBeLessThan(2 * SOFT);
});

testOver('one who falls just above another stops as that one lands', { drop: [2, 2.1, 2.2] }, ({ drop }) => {
  const stage = createStage({ hz: 30 });
  const pair = [stage.spawn([0, drop, 0]), stage.spawn([0.1, drop + HEIGHT + SKIN, 0])];
  expect(deepestOver(stage, 1.5, pair)).toBeLessThan(SOFT);
});

testOver('a belt presses nobody into a queue along a wall', { timeScale: [0, 1] }, ({ timeScale }) => {
  const stage = createStage({ floor: false });
  stage.box([-20, -1, -9], [20, 0, 9], { conveyor: [4, 0, 0] });
  stage.box([-20, 0, RADIUS + SKIN], [20, 3, 9]);
  const post = stage.spawn([0, SKIN, 0], { mode: Mode.None });
  const queue = times(3, (i) => stage.spawn([-2 - 1.5 * i, SKIN, 0]).hold(1, 0, 0.3));
  stage.tick();
  stage.MovementMode.timeScale[queue[0].eid] = timeScale;
  expect(deepestOver(stage, 2, [post, ...queue])).toBeLessThan(SOFT);
  expect(queue[0].x).toBeNear(-WIDTH, SOFT);
});

test('a frozen character on a belt is held up by a blocker, and pushed by nobody', () => {
  const stage = createStage({ floor: false });
  stage.box([-20, -1, -9], [20, 0, 9], { conveyor: [0, 0, 1] });
  const frozen = stage.spawn([0, SKIN, 0]);
  stage.spawn([-1, SKIN, 0], { pushesCharacters: true, mass: 7000 }).hold(1);
  stage.spawn([0, SKIN, 1.5], { mode: Mode.None });
  stage.tick();
  stage.MovementMode.timeScale[frozen.eid] = 0;
  stage.run(1);
  expect([frozen.x, frozen.z]).toEqual([expect.closeTo(0, 2), expect.closeTo(1.5 - WIDTH, 1)]);
});

test('a lift leaves its rider on a head that it lowers the rider on to', () => {
  const stage = createStage();
  stage.movingBox([-4, 2.9, -2], [0, 3, 2], (time) => [0, -Math.min(2 * time, 3), 0]);
  stage.box([-1 + RADIUS + SKIN, 0, -9], [9, 9, 9]);
  // The lift goes through the lower one, who has no mode.
  const pair = [stage.spawn([-1, 3 + SKIN, 0]), stage.spawn([-1.02, SKIN, 0], { mode: Mode.None })];
  expect(deepestOver(stage, 2, pair)).toBeLessThan(2 * SOFT + 2 / 60);
});

test('a flyer does not step up into one who is above it', () => {
  const stage = createStage();
  stage.box([1, 0, -9], [9, 0.4, 9]);
  const flyer = stage.spawn([0, SKIN, 0], { radius: 0.15, height: 0.6, mode: Mode.Flying, flySpeed: 3 }).hold(1);
  const above = stage.spawn([0.85, 0.85, 0], { mode: Mode.None });
  expect(deepestOver(stage, 1, [flyer, above])).toBeLessThan(SOFT);
});

test('a nav-walker does not sink to the navmesh through a character', () => {
  const stage = createStage();
  setNavMesh(stage.world, sheets([-9, 9, -9, 9, 0]));
  const pair = [stage.spawn([0, SKIN, 0], { height: 0.7, mode: Mode.None }), stage.spawn([0, 0.8, 0])];
  stage.tick();
  setMode(stage.world, pair[1].eid, Mode.NavWalking);
  expect(deepestOver(stage, 1, pair)).toBeLessThan(SOFT);
  expect(pair[1].mode).toBe(Mode.NavWalking);
});

testOver('a character does not go into its rider', { how: ['stands up', 'is launched'] }, ({ how }) => {
  const stage = createStage();
  const support = stage.spawn([0, SKIN, 0]).crouch();
  stage.tick();
  const rider = stage.spawn([0, 0.6 * HEIGHT + 3 * SKIN, 0], { standsOnCharacters: true });
  stage.run(0.5);
  if (how === 'stands up') support.crouch(false);
  else launch(stage.world, support.eid, [0, 8, 0]);
  expect(deepestOver(stage, 2, [support, rider])).toBeLessThan(2 * SOFT);
});

testOver('one who is hurled upwards gets away from those who press on it', { speed: [20, 60] }, ({ speed }) => {
  const stage = createStage();
  const hero = stage.spawn([0, SKIN, 0], { terminalSpeed: 99 });
  for (const side of [-1, 1]) stage.spawn([side, SKIN, 0]).hold(-side);
  stage.run(1);
  launch(stage.world, hero.eid, [0, speed, 0]);
  stage.run(0.5);
  expect(hero.y).toBeNear(SKIN + speed / 2 - GRAVITY / 8, 0.01);
});

test('a slow shot does not follow a walker into the place that the walker fails to leave', () => {
  const stage = createStage({ hz: 30 });
  stage.box([RADIUS + SKIN, 0, -9], [9, 3, 9]);
  const walker = stage.spawn([0, SKIN, 0]);
  addMotionSource(stage.world, walker.eid, { velocity: [6, 0, 0], seconds: 9 });
  const shot = stage.shoot([-1, 1, 0], [5, 0, 0]);
  expect(deepestOver(stage, 1, [walker, shot])).toBeLessThan(SOFT);
  expect(shot.events('Hit').map(({ collider }) => collider)).toEqual([walker.eid]);
});

test('a pusher does not brush a bullet aside', () => {
  const stage = createStage();
  const pusher = stage.spawn([0, SKIN, 0], { pushesCharacters: true, mass: 400, maxSpeed: 1 }).hold(1);
  const shot = stage.shoot([3.5, 1, 0.25], [-60, 0, 0], { mass: 0.01 });
  stage.run(0.2, () => shot.events('Hit').length > 0);
  expect(shot.events('Hit').map(({ collider }) => collider)).toEqual([pusher.eid]);
  expect(shot.z).toBeNear(0.25, 1e-3);
});

test('in a jam, nobody is stopped by one who is further off than its own step', () => {
  const stage = createStage();
  const crowd = times(60, (i) =>
    stage.spawn([(i % 8) - 3.3, SKIN, Math.floor(i / 8) - 3.6], { radius: 0.15 + (i % 4) / 10 }).keepHits(),
  );
  const byId = new Map(crowd.map((actor) => [actor.eid, actor]));
  const furthest = stage.peak(4, () => {
    for (const actor of crowd) actor.head(0, 0);
    const hits = stage.events.splice(0).filter(({ collider }) => byId.has(collider));
    const gapOf = ({ entity, collider }) => -deepestPenetration([byId.get(entity), byId.get(collider)]);
    return Math.max(...hits.map(gapOf));
  });
  // The other may have kept the room for a step of 5 / 60 m, and have been shoved back a little.
  expect(furthest).toBeLessThan(5 / 60 + SKIN + SOFT);
  expect(furthest).toBeGreaterThan(0);
});

test('nobody stands up into one whose launch is blocked', () => {
  const stage = createStage({ hz: 30 });
  const under = stage.spawn([0, SKIN, 0]).crouch();
  stage.tick();
  const top = stage.spawn([0.1, 0.6 * HEIGHT + 3 * SKIN, 0], {
    mode: Mode.Projectile,
    projectileGravityScale: 0,
    bounces: false,
  });
  stage.spawn([0.1 + WIDTH, 1, 0], { mode: Mode.None });
  under.crouch(false);
  stage.tick();
  launch(stage.world, top.eid, [90, 0, 0]);
  expect(deepestOver(stage, 1 / 30, [under, top])).toBeLessThan(SOFT);
});

/** A belt that has carried a rider up to a blocker. */
function beltAgainstPost() {
  const stage = createStage({ floor: false, hz: 30 });
  stage.box([-20, -1, -9], [20, 0, 9], { conveyor: [4, 0, 0] });
  const post = stage.spawn([0, SKIN, 0], { mode: Mode.None });
  const rider = stage.spawn([-2, SKIN, 0]);
  stage.run(1);
  return { stage, post, rider };
}

test('a belt does not take a fast runner into a blocker', () => {
  const { stage, post, rider: runner } = beltAgainstPost();
  addMotionSource(stage.world, runner.eid, { velocity: [20, 0, 0], seconds: 1 });
  expect(deepestOver(stage, 0.2, [post, runner])).toBeLessThan(SOFT);
});

test('a belt does not take one who is in a pile into a blocker', () => {
  const { stage, post, rider: first } = beltAgainstPost();
  for (let i = 0; i < 5; i++) stage.spawn([-WIDTH - 0.4, SKIN, 0.02 * i], { mode: Mode.None });
  expect(deepestOver(stage, 1 / 30, [post, first])).toBeLessThan(SOFT);
});

test('a giant with two dozen nearer neighbours is not pushed into one more', () => {
  const stage = createStage({ hz: 30 });
  const giant = stage.spawn([0, SKIN, 0], { radius: 1, height: 2.5 });
  for (const side of [-1, 1])
    times(12, (i) =>
      stage.spawn([-1.06 * cos(20 + 6 * i), SKIN, side * 1.06 * sin(20 + 6 * i)], { radius: 0.04, height: 2.5 }),
    );
  const post = stage.spawn([1.5, SKIN, 0], { mode: Mode.None });
  const ram = stage.spawn([-1.2, SKIN, 0], { radius: 0.15, mass: 7000 });
  addMotionSource(stage.world, ram.eid, { velocity: [15, 0, 0], seconds: 0.5, characters: 'push' });
  expect(deepestOver(stage, 0.2, [giant, post])).toBeLessThan(2 * SOFT);
});

test('a sleeper leaves a frozen character that is put inside it', () => {
  const stage = createStage();
  const pair = [stage.spawn([0, SKIN, 0]), stage.spawn([5, SKIN, 0])];
  stage.run(0.5);
  stage.MovementMode.timeScale[pair[1].eid] = 0;
  teleport(stage.world, pair[1].eid, [0.2, SKIN, 0]);
  stage.run(1);
  expect(pair[0].x).toBeNear(0.2 - WIDTH, SOFT);
});

test('a fast flyer that is held up stops nobody at a distance', () => {
  const stage = createStage({ hz: 30 });
  stage.box([0.2, 1.2, -9], [0.21, 3, 9]);
  const flyer = stage.spawn([0.21 + RADIUS + SKIN, SKIN, 0], { mode: Mode.Flying, flySpeed: 15 }).hold(-1);
  // A post deflects the walker towards the flyer, which is 0.15 m away.
  stage.spawn([-0.2, SKIN, 0.15], { mode: Mode.None, radius: 0.1, height: 1 });
  const walker = stage.spawn([-0.05, SKIN, 0], { radius: 0.1, height: 1, maxSpeed: 1 }).hold(0, 0, 1).keepHits();
  stage.run(0.5);
  expect(walker.events('Hit').filter(({ collider }) => collider === flyer.eid)).toEqual([]);
});

test('a hit on a small character that is deep inside is on that character', () => {
  const stage = createStage();
  const giant = stage.spawn([0, SKIN, 0], { radius: 0.8 }).hold(1).keepHits();
  stage.spawn([0.2, SKIN, 0], { radius: 0.1, mode: Mode.None });
  stage.tick();
  expect(giant.events('Hit').at(-1).point[0]).toBeNear(0.2, 0.1);
});

test('a press that comes down on a rider does not merge it with its moving support', () => {
  const stage = createStage();
  const small = { radius: 0.13, height: 0.6, maxSpeed: 0.3 };
  const support = stage.spawn([0, SKIN, 0], small).hold(1);
  const rider = stage.spawn([0, 0.6 + 3 * SKIN, 0], { radius: 0.12, height: 0.3, standsOnCharacters: true });
  stage.movingBox([-3, 1.2, -3], [3, 2, 3], (time) => [0, -time, 0]);
  expect(deepestOver(stage, 0.58, [support, rider])).toBeLessThan(2 * SOFT);
});

testOver('a lift does not raise its rider into an immovable character', { x: [0, 0.1] }, ({ x }) => {
  const stage = createStage();
  stage.movingBox([-3, -9, -3], [3, 0.1, 3], (time) => [0, time, 0]);
  // The shaft leaves the rider no way aside.
  for (const degrees of [0, 90, 180, 270])
    stage.collider({
      box: [1, 9, 1],
      position: [cos(degrees), 0, sin(degrees)].map((part) => part * (0.5 + RADIUS + SKIN)),
    });
  const pair = [stage.spawn([0, 0.1 + SKIN, 0]), stage.spawn([x, HEIGHT + 0.4, 0], { mode: Mode.None })];
  // The rider is held from the tick after it has gone five skins in.
  expect(deepestOver(stage, 1, pair)).toBeLessThan(5 * SKIN + 2 / 60);
  expect(pair[0].events('Crushed').length).toBeGreaterThan(0);
});
