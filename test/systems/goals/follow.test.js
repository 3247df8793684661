import { removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { follow, squares, stageWith } from '../../support/goals.js';
import { testOver } from '../../support/grid.js';
import { distance, rotationAbout, sheets } from '../../support/layout.js';
import { RADIUS, SKIN } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const { defineGoal, Mode, requestVelocity, setGoal, setNavMesh, teleport, updateCollider, updateGoal } = api;

const OPEN = [[-20, 20, -20, 20, 0]];
const CORRIDOR = [[-20, 20, -1, 1, 0]];
/** Two lanes either side of a slit that ends at x = 10. No two rectangles share an edge's corners. */
const HAIRPIN = [
  [0, 14, -3, -0.1, 0],
  [10, 14, -0.1, 0.1, 0],
  [0, 14, 0.1, 3, 0],
];

const counts = (actor) => ['Arrived', 'NoPath'].map((name) => actor.events(name).length);
const awayFrom = (actor, x, z) => distance([actor.x, actor.z], [x, z]);

describe.each([
  ['a walker', {}],
  ['a nav-walker', { mode: Mode.NavWalking }],
  ['an avoider', { avoidance: true }],
])('%s', (_, kind) => {
  test('crosses a fine mesh in a straight line, and stops at stopWithin', () => {
    const stage = stageWith(squares(40));
    const actor = follow(stage, [1.3, 2.6], { target: [37.3, 0, 17.6], stopWithin: 2 }, kind);
    // The line runs 36 across and 15 along, so it is 39 long.
    const astray = stage.peak(10, () => Math.abs(15 * (actor.x - 1.3) - 36 * (actor.z - 2.6)) / 39);
    expect(astray).toBeLessThan(1e-3);
    expect(awayFrom(actor, 37.3, 17.6)).toBeCloseTo(2, 1);
    expect(actor.events('Arrived')).toMatchObject([{ goal: actor.goal }]);
  });

  test('rounds a hairpin across seams, by nearly the taut path', () => {
    const stage = stageWith(HAIRPIN);
    const actor = follow(stage, [1, -2], { target: [1, 0, 2], stopWithin: 0 }, kind);
    const taut = 2 * Math.hypot(9, 1.9) + 0.2;
    const length = stage.pathLength(actor, 8);
    expect(length).toBeGreaterThan(taut);
    expect(length).toBeLessThan(1.12 * taut);
    expect(counts(actor)).toEqual([1, 0]);
  });
});

test('a way round a wall on a fine mesh does not zigzag', () => {
  const stage = stageWith(squares(40, (x, z) => x === 20 && z < 30));
  const actor = follow(stage, [2.5, 3.5], { target: [38, 0, 9], stopWithin: 0 });
  const taut = Math.hypot(17.5, 26.5) + 1 + Math.hypot(17, 21);
  expect(stage.pathLength(actor, 15) / taut).toBeCloseTo(1.01, 1.6);
  expect(counts(actor)).toEqual([1, 0]);
});

test('a follower under its target takes the ramp, and takes it again after a fall', () => {
  const stage = createStage();
  const positions = [
    ...sheets([-10, 0, -6, 6, 0], [0, 20, 2, 6, 0], [10, 20, -2, 6, 3]).positions,
    0,
    0,
    -2,
    0,
    0,
    2,
    10,
    3,
    2,
    10,
    3,
    -2,
  ];
  const storeys = { positions, indices: times(4, (i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)).flat() };
  stage.collider({ mesh: storeys });
  setNavMesh(stage.world, storeys);
  const actor = follow(stage, [15, 4], { target: [15, 3, 4] });
  for (const arrivals of [1, 2]) {
    stage.run(12);
    expect([actor.y, ...counts(actor)]).toEqual([expect.closeTo(3, 1), arrivals, 0]);
    teleport(stage.world, actor.eid, [15, 3, 9]);
  }
});

test('a target that jumps or leaves the navmesh is followed to the nearest place, with one event for each arrival', () => {
  const stage = stageWith(CORRIDOR);
  const hero = stage.spawn([5, SKIN, 7]);
  const actor = follow(stage, [-5, 0], { target: hero.eid, stopWithin: 0 });
  stage.run(5, () => void hero.jump());
  expect(awayFrom(actor, 5, 1)).toBeLessThan(0.02);
  expect(counts(actor)).toEqual([1, 0]);
  teleport(stage.world, hero.eid, [900, SKIN, 0]);
  stage.run(5);
  expect(awayFrom(actor, 20, 0)).toBeLessThan(0.02);
  expect(counts(actor)).toEqual([2, 0]);
});

test('a follower comes within stopWithin of a target that stands just off the navmesh', () => {
  const stage = stageWith([[-9, 0, -9, 9, 0]]);
  const actor = follow(stage, [-5, 0], { target: [0.6, 0, 0], stopWithin: 1 });
  stage.run(3);
  expect(awayFrom(actor, 0.6, 0)).toBeCloseTo(1, 1);
  expect(counts(actor)).toEqual([1, 0]);
});

test('an island gives one NoPath, on a mesh too large for one tick to search', () => {
  const stage = stageWith([...squares(60), [-9, -5, 0, 4, 0]]);
  const stranded = follow(stage, [-7, 2], { target: [59, 0, 59] });
  const distant = follow(stage, [1, 1], stranded.goal);
  stage.run(20);
  expect([counts(stranded), counts(distant)]).toEqual([
    [0, 1],
    [1, 0],
  ]);
  expect(awayFrom(stranded, -7, 2)).toBe(0);
});

test("the game's own request comes first", () => {
  const stage = stageWith(OPEN);
  const actor = follow(stage, [0, 0], { target: [10, 0, 0] });
  for (let tick = 0; tick < 60; tick++) {
    requestVelocity(stage.world, actor.eid, [0, 0, 2]);
    stage.tick();
  }
  expect(actor.velocity).toEqual([0, 0, expect.closeTo(2)]);
});

test('a crowd spreads over the width of a street at its corner', () => {
  const stage = stageWith([
    [-50, 10, -10, 0, 0],
    [0, 10, 0, 90, 0],
  ]);
  const goal = defineGoal(stage.world, { target: [0.5, 0, 89] });
  const crowd = times(200, (i) =>
    follow(stage, [-5 - Math.floor(i / 10), -0.5 - (i % 10)], goal, { mode: Mode.NavWalking }),
  );
  const lanes = new Map();
  stage.run(25, () => {
    for (const actor of crowd) if (actor.z > 0 && !lanes.has(actor)) lanes.set(actor, actor.x);
    return lanes.size === crowd.length;
  });
  expect(lanes.size).toBe(crowd.length);
  // In a queue, everyone passes within a few capsules of the corner.
  expect([...lanes.values()].filter((x) => x > 3).length).toBeGreaterThan(crowd.length / 3);
});

/** Runs, and removes each follower as it arrives. */
function countArrivals(stage, seconds) {
  let count = 0;
  stage.run(seconds, () => {
    for (const { entity } of api.readEvents(stage.world, api.EventType.Arrived)) {
      removeEntity(stage.world, entity);
      count++;
    }
  });
  return count;
}

/** Ranks of ten along Z, a metre apart, from `x` westwards. */
const ranks = (count, x) => times(count, (i) => [x - Math.floor(i / 10), (i % 10) - 4.5]);

describe('at a ledge', () => {
  /** A platform, and a bridge 2 m wide from its east side, with nothing below. */
  function bridge() {
    const stage = createStage({ floor: false });
    stage.box([-20, -1, -5], [0, 0, 5]);
    stage.box([0, -1, -1], [10, 0, 1]);
    setNavMesh(stage.world, sheets([-19.65, -0.35, -4.65, 4.65, 0], [-0.35, 9.65, -0.65, 0.65, 0]));
    return stage;
  }

  test('a crowd that packs round a goal at the edge squeezes nobody off', () => {
    const stage = bridge();
    const goal = defineGoal(stage.world, { target: [-1, 0, 4.5] });
    const crowd = ranks(150, -2).map((start) => follow(stage, start, goal));
    stage.run(8);
    expect(crowd.filter(({ grounded }) => !grounded)).toHaveLength(0);
  });

  test.each([
    ['request', ({ world }, eid) => api.requestVelocity(world, eid, [0, 0, 3])],
    ['input', ({ world }, eid) => (world.characters.Input.z[eid] = 1)],
  ])("the game's own %s takes a follower over", (_, send) => {
    const stage = bridge();
    const actor = follow(stage, [2, 0.6], { target: [2.5, 0, 0.6], stopWithin: 5 });
    stage.run(2, () => void send(stage, actor.eid));
    expect(actor.y).toBeLessThan(-1);
  });

  test('an additive source that slides a walker along the edge leaves it no speed of its own', () => {
    const stage = bridge();
    const actor = stage.spawn([1, SKIN, 0.9], { walkOffLedges: false, groundFriction: 0, brakingDeceleration: 0 });
    api.addMotionSource(stage.world, actor.eid, { velocity: [3, 0, 3], seconds: 1, additive: true });
    stage.run(2);
    expect(actor.velocity).toEqual([0, 0, 0]);
    expect(actor.x).toBeCloseTo(1 + 3, 0);
  });

  test.each([
    [0.3, {}],
    [0.5, {}],
    [0, { avoidance: true }],
    [0.3, { avoidance: true }],
  ])(
    'a crowd climbs a ramp with open sides and a slope of %d, with %j, and nobody falls or sticks',
    (slope, settings) => {
      const stage = createStage({ floor: false });
      const ramp = (half) =>
        [
          [0, 0, -half],
          [0, 0, half],
          [12, 12 * slope, half],
          [12, 12 * slope, -half],
        ].flat();
      const quad = [0, 1, 2, 0, 2, 3];
      stage.box([-20, -1, -6], [0, 0, 6]);
      stage.collider({ mesh: { positions: ramp(1.2), indices: quad } });
      const yard = [
        [-19.65, 0, -5.65],
        [-19.65, 0, 5.65],
        [-0.35, 0, 5.65],
        [-0.35, 0, -5.65],
      ].flat();
      const foot = [
        [-0.35, 0, -0.85],
        [-0.35, 0, 0.85],
        [0, 0, 0.85],
        [0, 0, -0.85],
      ].flat();
      const indices = [0, 4, 8].flatMap((first) => quad.map((corner) => first + corner));
      setNavMesh(stage.world, { positions: [...yard, ...foot, ...ramp(0.85)], indices });
      const goal = defineGoal(stage.world, { target: [11, 11 * slope, 0] });
      // The pile at the foot of the ramp shoves those who are on the ramp already.
      const starts = [...ranks(100, -2), ...times(40, () => [-0.5, 0])];
      for (const start of starts) follow(stage, start, goal, settings);
      expect(countArrivals(stage, 60)).toBe(starts.length);
    },
  );

  test.each([
    ['a motion source', (world, eid) => api.addMotionSource(world, eid, { velocity: [0, 0, 3], seconds: 0.5 })],
    ['an impulse', (world, eid) => api.addImpulse(world, eid, [0, 0, 10 * api.getProfile(world).mass])],
  ])('%s throws a follower over', (_, knock) => {
    const stage = bridge();
    const actor = follow(stage, [2, 0.6], { target: [9, 0, 0.6] }, { groundFriction: 0 });
    // A neighbour is thrown with it, since the rule is for crowds.
    const neighbour = follow(stage, [2 - 2 * RADIUS, 0.6], actor.goal, { groundFriction: 0 });
    stage.run(0.1);
    for (const { eid } of [actor, neighbour]) knock(stage.world, eid);
    stage.run(1.5);
    expect(Math.max(actor.y, neighbour.y)).toBeLessThan(-1);
  });

  test('a follower drops off a balcony from its corner, where a wall bars the way along the edge', () => {
    const stage = stageWith([[-20, 20, 0.35, 20, 0]]);
    stage.box([-5, 0, -5], [0, 1, 0]);
    stage.box([0, 0, -5], [1, 3, 0.5]);
    const actor = stage.spawn([-RADIUS - SKIN, 1 + SKIN, -0.1]);
    setGoal(stage.world, actor.eid, defineGoal(stage.world, { target: [15, 0, 12] }));
    expect(countArrivals(stage, 10)).toBe(1);
  });

  test.each([0.5, 2])('a crowd comes down from a block %d m high, which has no navmesh', (height) => {
    const stage = stageWith([[-20, 20, 2.35, 20, 0]]);
    stage.box([-2, 0, -2], [2, height, 2]);
    const goal = defineGoal(stage.world, { target: [0, 0, 10] });
    const crowd = times(25, (i) => stage.spawn([0.75 * ((i % 5) - 2), height + SKIN, 0.75 * (Math.floor(i / 5) - 2)]));
    for (const { eid } of crowd) setGoal(stage.world, eid, goal);
    expect(countArrivals(stage, 8)).toBe(crowd.length);
  });
});

test.each([{}, { maxSpeed: 2 }, { acceleration: 70 }])('a doorway for one does not clog, with %j', (settings) => {
  const halfGap = 0.55;
  const stage = stageWith([
    [-40, -RADIUS, -15, 15, 0],
    [-RADIUS, 1 + RADIUS, RADIUS - halfGap, halfGap - RADIUS, 0],
    [1 + RADIUS, 10, -15, 15, 0],
  ]);
  stage.box([0, 0, halfGap], [1, 3, 16]);
  stage.box([0, 0, -16], [1, 3, -halfGap]);
  const goal = defineGoal(stage.world, { target: [5, 0, 0], stopWithin: 2 });
  const crowd = ranks(30, -12).map((start) => follow(stage, start, goal, settings));
  expect(countArrivals(stage, 60)).toBe(crowd.length);
});

describe('navCost', () => {
  // Straight through is 18 m and 2 of mud. Round the end is 2 * hypot(9, 6) + 2, or 23.6 m.
  test.each([
    [1.5, 0],
    [6, 6],
    [Infinity, 6],
  ])('of %d takes a follower %d m aside, within two large triangles', (navCost, aside) => {
    const stage = stageWith(OPEN);
    stage.volume([-1, 0, -15], [1, 0.05, 6], { navCost });
    const actor = follow(stage, [-10, 0], { target: [10, 0, 0] });
    expect(Math.abs(stage.peak(8, () => Math.abs(actor.z)) - aside)).toBeLessThan(1);
    expect(counts(actor)).toEqual([1, 0]);
  });

  test.each([
    [{ box: [0.1, 2, 4], rotation: rotationAbout('y', 30) }],
    [{ sphere: 1.1 }],
    [{ cylinder: { radius: 1.1, height: 2 } }],
  ])('shuts a corridor with %j, and opens it', (shape) => {
    const stage = stageWith(CORRIDOR);
    const actor = follow(stage, [-15, 0], { target: [10, 0, 0] });
    stage.run(0.5);
    const door = api.addVolume(stage.world, stage.volume([0, 0, 0], [1, 1, 1]), {
      ...shape,
      position: [0, 1, 0],
      navCost: Infinity,
    });
    stage.run(5);
    expect(counts(actor)).toEqual([0, 1]);
    expect(actor.x).toBeLessThan(-5);
    updateCollider(stage.world, door, { navCost: 1 });
    stage.run(6);
    expect(counts(actor)).toEqual([1, 1]);
  });

  test('shuts nothing on another storey, and lets out whoever is inside', () => {
    const stage = stageWith(CORRIDOR);
    stage.volume([-1, 2, -2], [1, 4, 2], { navCost: Infinity });
    stage.volume([-12, 0, -2], [-8, 2, 2], { navCost: Infinity });
    const actor = follow(stage, [-10, 0], { target: [10, 0, 0] });
    stage.run(6);
    expect(counts(actor)).toEqual([1, 0]);
  });
});

describe('followers stand', () => {
  function chase() {
    const stage = stageWith(OPEN);
    const hero = stage.spawn([15, SKIN, 0]);
    const actor = follow(stage, [-15, 0], { target: hero.eid });
    stage.run(1);
    return { stage, world: stage.world, hero, actor };
  }

  function replaceHero({ stage, world, hero }) {
    removeEntity(world, hero.eid);
    expect(stage.spawn([0, SKIN, 15]).eid).toBe(hero.eid);
  }

  test.each([
    [
      'their target is removed, though its id is used again',
      replaceHero,
      ({ world, hero, actor }) => updateGoal(world, actor.goal, { target: hero.eid }),
    ],
    [
      'their goal is removed',
      ({ world, actor }) => api.removeGoal(world, actor.goal),
      ({ world, hero, actor }) => setGoal(world, actor.eid, defineGoal(world, { target: hero.eid })),
    ],
    [
      'they are given no goal',
      ({ world, actor }) => setGoal(world, actor.eid, null),
      ({ world, actor }) => setGoal(world, actor.eid, actor.goal),
    ],
    [
      'the navmesh is removed',
      ({ world }) => setNavMesh(world, null),
      ({ world }) => setNavMesh(world, sheets(...CORRIDOR)),
    ],
  ])('when %s, until that is mended', (_, disturb, mend) => {
    const scene = chase();
    const { stage, actor } = scene;
    expect(actor.velocity[0]).toBeCloseTo(5);
    disturb(scene);
    stage.run(1);
    expect([actor.velocity, counts(actor)]).toEqual([
      [0, 0, 0],
      [0, 0],
    ]);
    mend(scene);
    stage.run(7);
    expect(counts(actor)).toEqual([1, 0]);
  });
});

testOver(
  'a follower on its own clock takes the same way',
  { scale: [0.25, 4], avoidance: [false, true] },
  ({ scale, avoidance }) => {
    const [usual, scaled] = [1, scale].map((timeScale) => {
      const stage = stageWith(HAIRPIN);
      const actor = follow(stage, [1, -2], { target: [1, 0, 2], stopWithin: 0 }, { avoidance });
      stage.MovementMode.timeScale[actor.eid] = timeScale;
      const length = stage.pathLength(actor, 8 / timeScale);
      expect(counts(actor)).toEqual([1, 0]);
      return length;
    });
    expect(scaled).toBeNear(usual, 0.3);
  },
);

test('a frozen follower waits, and then goes on', () => {
  const stage = stageWith(HAIRPIN);
  const actor = follow(stage, [1, -2], { target: [1, 0, 2] });
  stage.run(1);
  const { position } = actor;
  stage.MovementMode.timeScale[actor.eid] = 0;
  stage.run(3);
  expect(actor.position).toEqual(position);
  stage.MovementMode.timeScale[actor.eid] = 1;
  stage.run(6);
  expect(counts(actor)).toEqual([1, 0]);
});

test('a follower crosses a one-way bridge', () => {
  const stage = stageWith(CORRIDOR, { floor: false });
  for (const x of [-20, 5]) stage.box([x, -1, -1], [x + 15, 0, 1]);
  stage.box([-5, -0.1, -1], [5, 0, 1], { oneWay: true });
  const actor = follow(stage, [-10, 0], { target: [10, 0, 0] });
  stage.run(6);
  expect([counts(actor), actor.events('LeftLedge')]).toEqual([[1, 0], []]);
});

test('a volume with a parent shuts the way only where its parent is', () => {
  const stage = stageWith(CORRIDOR);
  const guard = stage.spawn([0, SKIN, 0]);
  stage.volume([-2, 0, -2], [2, 2, 2], { navCost: Infinity, parent: guard.eid });
  const actor = follow(stage, [-10, 0], { target: [10, 0, 0] });
  stage.run(2);
  expect(counts(actor)).toEqual([0, 1]);
  guard.hold(0, 0, 1);
  stage.run(7);
  expect(counts(actor)).toEqual([1, 1]);
});

testOver('a lone follower goes the same way whether or not it could collide', { maxSpeed: [5, 9] }, ({ maxSpeed }) => {
  const zigzag = squares(12, (x, z) => x % 2 === 1 && z % 12 !== (x % 4 === 1 ? 3 : 8));
  const [collides, passes] = [true, false].map((characterCollision) => {
    const stage = stageWith([...zigzag, [-12, 0, 0, 12, 0]]);
    const actor = follow(stage, [-9, 11], { target: [10.5, 0, 1] }, { maxSpeed, characterCollision });
    return times(600, () => {
      stage.tick();
      return actor.position;
    });
  });
  expect(collides).toEqual(passes);
});
