import { addEntity, removeEntity, setComponent } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { forAll, oneOf, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { SKIN } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const { findCharacters, findFreePosition, overlap, raycast, resizeCapsule, sweep, teleport, withPoses } = api;
const ALL = { characters: -1 };
/** Metres. The kernel works in f32. */
const FINE = 2e-4;

const along = (from, direction, distance) => vec3.scaleAndAdd([], from, direction, distance);

/** The ends of a query shape's axis. */
function axisOf({ position, radius, height, up = [0, 1, 0] }) {
  if (height === undefined) return [position, position];
  return [along(position, up, radius), along(position, up, height - radius)];
}

function distanceToAxis(point, [a, b]) {
  const span = vec3.subtract([], b, a);
  const share = vec3.dot(vec3.subtract([], point, a), span) / (vec3.dot(span, span) || 1);
  return vec3.distance(point, along(a, span, Math.min(Math.max(share, 0), 1)));
}

/** The least value of a convex function, by ternary search. */
function least(f, low, high) {
  for (let i = 0; i < 36; i++) {
    const third = (high - low) / 3;
    if (f(low + third) < f(high - third)) high -= third;
    else low += third;
  }
  return f(low);
}

function gapBetween(shape, other) {
  const [[a, b], theirs] = [axisOf(shape), axisOf(other)];
  const at = (share) => distanceToAxis(vec3.lerp([], a, b, share), theirs);
  return (a === b ? at(0) : least(at, 0, 1)) - shape.radius - other.radius;
}

/** Characters of all sizes, layers and tilts, some of which have just come, gone or moved. */
function createMob(seed, origin) {
  const random = createRandom(seed);
  const stage = createStage({ floor: false });
  const { world } = stage;
  const place = () => times(3, (axis) => origin + random(-6, 6) / (axis === 1 ? 3 : 1));
  const heading = () => vec3.normalize([], [random(-1, 1), random(-0.4, 0.4), random(-1, 1)]);
  const spawn = () => {
    const radius = random() < 0.1 ? random(0.5, 2) : random(0.05, 0.5);
    const layers = 1 << Math.floor(random(0, 3));
    const settings = { characterLayers: layers, characterCollision: random() < 0.5, gravity: 0 };
    return Object.assign(stage.spawn(place(), { radius, height: radius * random(2, 6), ...settings }), { layers });
  };
  const actors = times(30, spawn);
  for (const { eid } of actors.slice(0, 8)) api.setGravity(world, eid, heading());
  stage.tick();
  findCharacters(world, place(), 1);
  for (const { eid } of actors.splice(5, 6)) removeEntity(world, eid);
  actors.push(...times(3, spawn));
  for (const { eid } of actors.slice(3, 9)) teleport(world, eid, place());

  const { UpFrame } = stage;
  const bodies = actors.map(({ eid, position, radius, height, layers }) => {
    const up = vec3.transformQuat([], [0, 1, 0], [UpFrame.x[eid], UpFrame.y[eid], UpFrame.z[eid], UpFrame.w[eid]]);
    return { eid, position, radius, height, layers, up };
  });
  const filter = { characters: Math.floor(random(1, 8)), ignore: actors[4].eid };
  const seen = bodies.filter(({ eid, layers }) => layers & filter.characters && eid !== filter.ignore);
  const shape = () => {
    const radius = random(0.05, 1);
    return { position: place(), radius, ...(random() < 0.6 && { height: radius * random(2, 5), up: heading() }) };
  };
  return { world, random, place, heading, shape, filter, seen };
}

const forAllMobs = (check) =>
  forAll({ seed: seeds, origin: oneOf(0, 0, 9e6) }, 8, ({ seed, origin }) => {
    const mob = createMob(seed, origin);
    for (let i = 0; i < 12; i++) check(mob);
  });

function expectFirstHit(hit, shape, direction, range, seen) {
  const gapAt = (distance, other) =>
    gapBetween({ ...shape, position: along(shape.position, direction, distance) }, other);
  for (const other of seen) {
    const allowed = Math.min(gapAt(0, other), 0) - FINE;
    expect(least((distance) => gapAt(distance, other), 0, hit?.distance ?? range)).toBeGreaterThan(allowed);
  }
  if (!hit) return;
  const other = seen.find(({ eid }) => eid === hit.collider);
  expect(hit.isCharacter).toBe(true);
  expect(hit.distance).toBeLessThanOrEqual(range);
  expect(gapAt(hit.distance, other)).toBeLessThan(FINE);
  if (hit.distance === 0) return;
  const stopped = { ...shape, position: along(shape.position, direction, hit.distance) };
  expect(distanceToAxis(hit.point, axisOf(stopped))).toBeCloseTo(shape.radius, 3);
  expect(distanceToAxis(hit.point, axisOf(other))).toBeCloseTo(other.radius, 3);
  expect(distanceToAxis(along(hit.point, hit.normal, 1), axisOf(other))).toBeCloseTo(other.radius + 1, 3);
}

describe('agrees with brute force:', () => {
  test('findCharacters', () =>
    forAllMobs(({ world, random, place, filter, seen }) => {
      const sphere = { position: place(), radius: random(0, 9) };
      const expected = seen
        .map((other) => ({ eid: other.eid, gap: gapBetween(sphere, other) }))
        .filter(({ gap }) => gap <= 0)
        .sort((a, b) => a.gap - b.gap)
        .map(({ eid }) => eid);
      expect(findCharacters(world, sphere.position, sphere.radius, filter)).toEqual(expected);
      expect(findCharacters(world, sphere.position, sphere.radius, { ...filter, limit: 2 })).toEqual(
        expected.slice(0, 2),
      );
    }));

  test('overlap', () =>
    forAllMobs(({ world, shape, filter, seen }) => {
      const given = shape();
      const expected = seen.filter((other) => gapBetween(given, other) <= 0).map(({ eid }) => eid);
      expect(overlap(world, given, filter)).toEqual(expected.sort((a, b) => a - b));
    }));

  test('raycast', () =>
    forAllMobs(({ world, random, place, heading, filter, seen }) => {
      const [direction, range] = [heading(), random(0, 40)];
      const position = along(place(), direction, -range / 2);
      expectFirstHit(
        raycast(world, position, direction, range, filter),
        { position, radius: 0 },
        direction,
        range,
        seen,
      );
    }));

  test('sweep', () =>
    forAllMobs(({ world, random, shape, heading, filter, seen }) => {
      const [given, direction, range] = [shape(), heading(), random(0, 12)];
      expectFirstHit(sweep(world, given, direction, range, filter), given, direction, range, seen);
    }));

  test('findFreePosition', () =>
    forAllMobs(({ world, place, filter, seen }) => {
      const wanted = { position: place(), radius: 0.35, height: 1.8 };
      const clearance = (position) => Math.min(...seen.map((other) => gapBetween({ ...wanted, position }, other)));
      const found = findFreePosition(world, wanted, filter);
      expect(clearance(found)).toBeGreaterThan(SKIN - FINE);
      if (clearance(wanted.position) > SKIN + FINE) expect(found).toEqual(wanted.position);
    }));
});

test('a ray hits the nearer of a wall and a character, and sees characters only when asked', () => {
  const stage = createStage();
  const wall = stage.box([5, 0, -5], [6, 3, 5]);
  const [near, far] = [stage.spawn([3, SKIN, 0]), stage.spawn([8, SKIN, 0])];
  const shoot = (filter, x = 0) => raycast(stage.world, [x, 1, 0], [1, 0, 0], 20, filter);
  expect(shoot(ALL)).toMatchObject({ collider: near.eid, isCharacter: true, distance: expect.closeTo(2.65, 4) });
  expect(shoot()).toMatchObject({ collider: wall, isCharacter: false });
  expect(shoot({ ...ALL, ignore: near.eid }).collider).toBe(wall);
  expect(shoot({ ...ALL, ignore: near.eid, mask: 0 }).collider).toBe(far.eid);
  expect(shoot(ALL, 3.1)).toMatchObject({ collider: near.eid, distance: 0, point: [3.1, 1, 0] });
});

test('a free position is clear of a wall and of the character beside it', () => {
  const stage = createStage();
  stage.box([0.5, 0, -5], [9, 9, 5]);
  stage.spawn([-0.1, SKIN, 0]);
  const [x, y, z] = findFreePosition(stage.world, { position: [0, SKIN, 0] }, ALL);
  expect(x).toBeLessThan(0.15);
  expect(y).toBeLessThan(0.5);
  expect(Math.hypot(x + 0.1, z)).toBeGreaterThan(0.7);
  expect(Math.hypot(x, z)).toBeLessThan(0.85);
});

testOver('a pile is found whole, however many have come since the last query', { count: [100, 500] }, ({ count }) => {
  const stage = createStage();
  const into = [0, 0];
  expect(findCharacters(stage.world, [0, 1, 0], 1, { into })).toEqual([]);
  const eids = times(count, () => stage.spawn([0, SKIN, 0]).eid);
  expect(findCharacters(stage.world, [0, 1, 0], 1, { into })).toBe(into);
  expect(into).toEqual(eids);
});

const MOVES = {
  teleport: ({ world }, eid) => teleport(world, eid, [50, 0, 0]),
  placeCharacter: ({ world }, eid) => api.placeCharacter(world, eid, [50, 0, 0], [0, 0, 0, 1]),
  addCharacter: ({ world }, eid) => api.addCharacter(world, eid, { position: [50, 0, 0] }),
  setComponent: ({ world, Position }, eid) => setComponent(world, eid, Position, { x: 50 }),
  'a write after a tick': (stage, eid) => {
    stage.tick();
    stage.Position.x[eid] = 50;
  },
  'a write, once the old place is searched': ({ world, Position }, eid) => {
    Position.x[eid] = 50;
    expect(findCharacters(world, [0, 1, 0], 1)).toEqual([]);
  },
};

testOver('a query sees a move at once', { by: Object.keys(MOVES) }, ({ by }) => {
  const stage = createStage();
  const { eid } = stage.spawn([0, SKIN, 0]);
  const saved = api.saveState(stage.world);
  expect(findCharacters(stage.world, [0, 1, 0], 1)).toEqual([eid]);
  MOVES[by](stage, eid);
  expect(findCharacters(stage.world, [50, 1, 0], 1)).toEqual([eid]);
  api.loadState(stage.world, saved);
  expect(findCharacters(stage.world, [0, 1, 0], 1)).toEqual([eid]);
});

test('a query follows changes of profile, and passes over impossible writes', () => {
  const { world, Position, Capsule } = createStage();
  const eid = api.addCharacter(world, addEntity(world), { position: [0, 0, 0] });
  const inLayer = (characters) => findCharacters(world, [0, 1, 0], 1, { characters });
  expect(inLayer(2)).toEqual([]);
  const profile = api.defineProfile(world, { characterLayers: 2 });
  api.setProfile(world, eid, profile);
  expect(inLayer(2)).toEqual([eid]);
  Position.x[eid] = Capsule.radius[eid] = Number.NaN;
  api.updateProfile(world, profile, { characterLayers: 4 });
  expect(inLayer(4)).toEqual([eid]);
});

test('queries from a system and from a mode see where everyone is just then', () => {
  const stage = createStage();
  const { world, Position } = stage;
  const isFound = (eid) => findCharacters(world, [Position.x[eid], 1, Position.z[eid]], 0).includes(eid);
  const answers = [];
  const step = (tools) => {
    answers.push(actors.every(({ eid }) => isFound(eid)));
    tools.move([3, 0, 0]);
  };
  const mode = api.defineMode(world, { step });
  const actors = [0, 5, 10].map((z) => stage.spawn([0, SKIN, z], { mode }));
  api.addSystem(world, {
    name: 'looking',
    query: [Position],
    after: 'floor',
    run: (eids) => answers.push(eids.every(isFound)),
  });
  stage.run(2 / 60);
  expect(answers).toEqual(times(8, () => true));
});

test.each([
  [[0, 0], 1, {}, /point must be/],
  [[0, 0, 0], -1, {}, /radius must be/],
  [[0, 0, 0], 1, { characters: true }, /characters must be/],
  [[0, 0, 0], 1, { limit: 1.5 }, /limit must be/],
  [[0, 0, 0], 1, { into: new Uint32Array(4) }, /into must be a plain array/],
  [[0, 0, 0], 1, { mask: 1 }, /no option "mask"/],
])('findCharacters refuses %j, %j, %j', (point, radius, options, message) => {
  expect(() => findCharacters(createStage().world, point, radius, options)).toThrow(message);
});

describe('resizeCapsule', () => {
  test.each([
    [{}, 0.6, true],
    [{}, 0.7, false],
    [{ characterCollision: false }, 0.7, true],
    [{ characterMask: 2 }, 0.7, true],
  ])('1 m from a character with %j, a radius of %f gives %s', (settings, radius, fits) => {
    const stage = createStage();
    const hero = stage.spawn([0, SKIN, 0]);
    stage.spawn([1, SKIN, 0], settings);
    stage.tick();
    expect(resizeCapsule(stage.world, hero.eid, radius, 1.8)).toBe(fits);
    expect(hero.radius).toBe(fits ? radius : 0.35);
  });

  test('grows past a neighbour that it overlaps already, up to one overhead', () => {
    const stage = createStage();
    const hero = stage.spawn([0, SKIN, 0]);
    stage.tick();
    stage.spawn([0.68, SKIN, 0]);
    stage.spawn([0, 2.5, 0], { mode: api.Mode.None });
    expect([2.4, 2.6].map((height) => resizeCapsule(stage.world, hero.eid, 0.35, height))).toEqual([true, false]);
  });
});

test('a moveTo that is given inside withPoses runs to its end', () => {
  const stage = createStage();
  const { world } = stage;
  const victim = stage.spawn([0, SKIN, 0]);
  api.stepCharacters(world);
  const pose = { eid: victim.eid, position: [1, SKIN, 0], radius: 0.35, height: 1.8 };
  withPoses(world, [pose], () => api.addMotionSource(world, victim.eid, { moveTo: [0, SKIN, 5], seconds: 0.5 }));
  for (let tick = 0; tick < 30; tick++) api.stepCharacters(world);
  expect(api.readEvents(world, api.EventType.MotionEnded)).toMatchObject([{ completed: true }]);
  expect(vec3.distance(victim.position, [0, SKIN, 5])).toBeLessThan(FINE);
});

test('withPoses puts everyone back, even after a throw, but keeps a teleport', () => {
  const stage = createStage();
  const { world } = stage;
  const [a, b] = [stage.spawn([0, SKIN, 0]), stage.spawn([5, SKIN, 0])];
  const poses = [a, b].map(({ eid, x }) => ({ eid, position: [x, 0, 9], radius: 0.2, height: 1 }));
  const run = () => {
    expect(raycast(world, [0, 0.5, 1], [0, 0, 1], 20, ALL).distance).toBeCloseTo(7.8, 4);
    teleport(world, b.eid, [70, 0, 0]);
    api.stepCharacters(world);
  };
  expect(() => withPoses(world, poses, run)).toThrow(/cannot be done/);
  expect(() => withPoses(world, [poses[0], { ...poses[1], radius: -1 }], run)).toThrow(/radius must be/);
  expect([a.position, a.radius, b.position, b.radius]).toEqual([[0, SKIN, 0], 0.35, [70, 0, 0], 0.35]);
  expect(findCharacters(world, [0, 1, 0], 1)).toEqual([a.eid]);
});
