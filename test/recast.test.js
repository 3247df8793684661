import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import * as api from '../src/index.ts';
import { bakeNavMesh } from '../src/recast/index.ts';
import { createDetourLevel } from './support/detour.js';
import { follow } from './support/goals.js';
import { testOver } from './support/grid.js';
import { distance, rotationAbout, sheets } from './support/layout.js';
import { cos, sin, stairs, times } from './support/shapes.js';
import { createStage } from './support/stage.js';

const { defineGoal, defineProfile, EventType, getStaticTriangles, Mode, readEvents, setGoal } = api;

function yard() {
  const stage = createStage({ floor: false });
  stage.box([-10, -1, -5], [10, 0, 5]);
  return stage;
}

/** Which event ends a walk from one side of the yard to a target. */
function outcome(stage, target) {
  const actor = follow(stage, [-8, 0], { target });
  stage.run(8);
  return ['Arrived', 'NoPath'].filter((name) => actor.events(name).length > 0).join();
}

test.each([
  [0.35, 'Arrived'],
  [0.9, 'NoPath'],
])('a gap of 1.5 m, baked for a radius of %d, gives %s', async (radius, event) => {
  const stage = yard();
  stage.box([0, 0, -5], [1, 3, 2]);
  stage.box([0, 0, 3.5], [1, 3, 5]);
  await bakeNavMesh(stage.world, { radius });
  expect(outcome(stage, [8, 0, 0])).toBe(event);
});

test.each([
  [0.3, 0.45, 'Arrived'],
  [0.6, 0.45, 'NoPath'],
  [0.44, 0.2, 'NoPath'],
  [0.3, 0.1, 'NoPath'],
])('stairs of %d m, baked for steps of %d m, give %s', async (rise, stepHeight, event) => {
  const stage = yard();
  stage.stairs(rise, 0.6, 6);
  await bakeNavMesh(stage.world, { profile: defineProfile(stage.world, { stepHeight }) });
  expect(outcome(stage, [8, 6 * rise, 0])).toBe(event);
});

testOver(
  'a path climbs steep stairs',
  {
    flight: [
      [0.25, 0.25],
      [0.25, 0.3],
      [0.3, 0.3],
      [0.3, 0.35],
      [0.38, 0.3],
      [0.25, 0.2],
    ],
    radius: [0.35, 0.6],
    degrees: [0, 25],
  },
  async ({ flight: [rise, run], radius, degrees }) => {
    const stage = yard();
    const at = (along, y) => [along * cos(degrees), y, -along * sin(degrees)];
    for (let i = 0; i < 10; i++) {
      const position = at((i * run + 7) / 2, (i + 0.5) * rise);
      stage.collider({ box: [7 - i * run, rise, 4], position, rotation: rotationAbout('y', degrees) });
    }
    await bakeNavMesh(stage.world, { radius });
    expect(outcome(stage, at(5, 10 * rise))).toBe('Arrived');
  },
);

test('a path climbs steep stairs that are one mesh, beside a rail', async () => {
  const stage = yard();
  stage.collider({ mesh: stairs(10, 0.25, 0.25) });
  stage.box([0, 0, -0.1], [2.5, 4, 0.1]);
  await bakeNavMesh(stage.world);
  expect(outcome(stage, [5, 2.5, 0])).toBe('Arrived');
});

// Tiles are 256 cells of 0.175 m from the level's lowest corner, so the first ends at x = `from`.
testOver('a path joins stairs to the tiles around them', { from: [-4, -0.2, 1.1, 2.4, 5] }, async ({ from }) => {
  const stage = createStage({ floor: false });
  stage.box([from - 44.8, -1, -5], [10, 0, 5]);
  stage.stairs(0.25, 0.25, 10);
  await bakeNavMesh(stage.world);
  expect(outcome(stage, [8, 2.5, 0])).toBe('Arrived');
});

test('steep stairs change the navmesh only in their own tile', async () => {
  const farPart = async (rise) => {
    const stage = createStage({ floor: false });
    stage.box([-90, -1, -5], [40, 0, 5]);
    stage.box([-70, 0, -1], [-68, 9, 1]);
    stage.stairs(rise, 0.3, 10);
    const { positions } = await bakeNavMesh(stage.world);
    return times(positions.length / 3, (i) => [...positions.subarray(3 * i, 3 * i + 3)]).filter(([x]) => x < -50);
  };
  expect(await farPart(0.3)).toEqual(await farPart(0.1));
});

testOver('beside steep stairs, a path takes no step that is too high', { trim: [0, 0.05] }, async ({ trim }) => {
  const stage = yard();
  for (let i = 0; i < 4; i++) stage.box([-6 + 0.25 * i, 0, 3], [-4, 0.25 * (i + 1), 5]);
  stage.box([0, 0, -5], [10, 0.46, 5]);
  stage.box([-trim, 0, -5], [1, 0.23, 5]);
  await bakeNavMesh(stage.world);
  expect(outcome(stage, [8, 0.46, 0])).toBe('NoPath');
});

test.each([1, 1.01, 1.02, 1.03])(
  'on a slab %d m thick, a path takes a step of 0.4 m but not of 0.46 m',
  async (depth) => {
    for (const [rise, event] of [
      [0.4, 'Arrived'],
      [0.46, 'NoPath'],
    ]) {
      // Recast counts heights from the bottom of the level, so each depth rounds them differently.
      const stage = createStage({ floor: false });
      stage.box([-10, -depth, -5], [10, 0, 5]);
      stage.box([0, 0, -5], [10, rise, 5]);
      await bakeNavMesh(stage.world);
      expect(outcome(stage, [8, rise, 0])).toBe(event);
    }
  },
);

test.each([
  [{}, 'NoPath'],
  [{ kinematic: true }, 'Arrived'],
  [{ layers: 2 }, 'Arrived'],
])('a wall with %j gives %s, once it is gone', async (settings, event) => {
  const stage = yard();
  const wall = stage.box([0, 0, -5], [1, 3, 5], settings);
  await bakeNavMesh(stage.world, { profile: defineProfile(stage.world, { collisionMask: 1 }) });
  removeEntity(stage.world, wall);
  expect(outcome(stage, [8, 0, 0])).toBe(event);
});

test('a mirrored sheet is ground, and an unwalkable one is not', async () => {
  const stage = createStage({ floor: false });
  const sheet = stage.collider({ mesh: sheets([-5, 5, -5, 5, 0]), scale: [-2, 1, 1] });
  await bakeNavMesh(stage.world);
  expect(outcome(stage, [8, 0, 0])).toBe('Arrived');
  api.updateCollider(stage.world, sheet, { walkable: false });
  await expect(bakeNavMesh(stage.world)).rejects.toThrow(/no ground/);
});

test.each([
  [{ box: [1, 2, 3] }, 6],
  [{ sphere: 2 }, (32 * Math.PI) / 3],
  [{ cylinder: { radius: 1, height: 3 } }, 3 * Math.PI],
  [{ capsule: { radius: 1, height: 3 } }, (7 * Math.PI) / 3],
])('the triangles of %j face outwards and enclose its volume', (shape, volume) => {
  const stage = createStage({ floor: false });
  stage.collider({ ...shape, position: [5, 6, 7], rotation: rotationAbout('x', 25) });
  const positions = getStaticTriangles(stage.world);
  const tetrahedra = times(positions.length / 9, (t) => {
    const [a, b, c, d, e, f, g, h, i] = positions.subarray(9 * t);
    return (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) / 6;
  });
  const share = tetrahedra.reduce((sum, part) => sum + part) / volume;
  expect(share).toBeGreaterThan(0.93);
  expect(share).toBeLessThan(1 + 1e-9);
});

test('a bake that cannot be done says why', async () => {
  const stage = createStage({ floor: false });
  const { world } = stage;
  await expect(bakeNavMesh(world)).rejects.toThrow(/no static collider/);
  stage.box([-1e5, -1, -1e5], [1e5, 0, 1e5]);
  await expect(bakeNavMesh(world)).rejects.toThrow(/too large for a cellSize/);
  await expect(bakeNavMesh(world, { radius: 1 })).rejects.toThrow(/height must be at least/);
  await expect(bakeNavMesh(world, { profile: 3 })).rejects.toThrow(/defineProfile/);
  await expect(bakeNavMesh(world, { cs: 1 })).rejects.toThrow(/no option "cs"/);
});

test("on city, walkers and nav-walkers all arrive, by ways at most 1.1 times Detour's on average", async () => {
  const { mesh, pathsTo } = createDetourLevel('city');
  const stage = createStage({ floor: false, maxEntities: 1001 });
  const { world } = stage;
  stage.collider({ mesh });
  await bakeNavMesh(world);
  // Detour finds ways out of the sealed hollows under some hills. From there, the highest surface is the next one up.
  const isInSolid = ([x, y, z]) =>
    stage.topAt(x, z) - y > 1 && api.raycast(world, [x, y + 0.3, z], [0, 1, 0], 20).point[1] > stage.topAt(x, z) - 1e-3;
  const goal = defineGoal(world, { target: [0, 0, 0], stopWithin: 0.1 });
  const walks = new Map();
  for (const [i, path] of pathsTo([0, 0, 0], 1000, (start) => !isInSolid(start)).entries()) {
    const actor = stage.spawn(path[0], {
      characterCollision: false,
      hitEvents: false,
      mode: i % 2 ? Mode.NavWalking : undefined,
    });
    setGoal(world, actor.eid, goal);
    const detour = path.slice(1).reduce((sum, corner, k) => sum + distance(corner, path[k]), 0);
    walks.set(actor.eid, { actor, detour, last: actor.position, length: 0 });
  }
  const ratios = [];
  stage.run(90, () => {
    for (const walk of walks.values()) {
      walk.length += distance(walk.last, walk.actor.position);
      walk.last = walk.actor.position;
    }
    for (const { entity } of readEvents(world, EventType.Arrived)) {
      ratios.push(walks.get(entity).length / walks.get(entity).detour);
      walks.delete(entity);
      removeEntity(world, entity);
    }
    return walks.size === 0;
  });
  expect([...walks.values()].map(({ last }) => last)).toEqual([]);
  expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(1.1);
});

testOver(
  'a follower climbs two turns of spiral stairs',
  { width: [1.6, 2], degrees: [12, 15, 20] },
  async ({ width, degrees }) => {
    const stage = yard();
    stage.collider({ cylinder: { radius: 0.5, height: 30 }, position: [0, 15, 0] });
    const middle = 0.4 + width / 2;
    const box = [width, 0.18, ((width + 0.4) * degrees) / 52];
    const treads = times(720 / degrees, (i) => [
      middle * cos(i * degrees),
      (i + 0.5) * 0.18,
      -middle * sin(i * degrees),
    ]);
    for (const [i, position] of treads.entries())
      stage.collider({ box, position, rotation: rotationAbout('y', i * degrees) });
    await bakeNavMesh(stage.world);
    expect(outcome(stage, treads.at(-3))).toBe('Arrived');
  },
);

/** Which event ends a walk of 6 m along an axis, through the boxes that `build(put)` lays out along that axis. */
async function outcomeThrough(degrees, build) {
  const stage = createStage({ floor: false });
  const at = (x, y, z) => [x * cos(degrees) + z * sin(degrees), y, z * cos(degrees) - x * sin(degrees)];
  build((box, place) => stage.collider({ box, position: at(...place), rotation: rotationAbout('y', degrees) }));
  await bakeNavMesh(stage.world);
  const [x, , z] = at(-3, 0, 1);
  const actor = follow(stage, [x, z], { target: at(3, 0, -1) });
  stage.run(5);
  return ['Arrived', 'NoPath'].filter((name) => actor.events(name).length > 0).join();
}

const ACROSS_CELLS = { degrees: [0, 20, 45], offset: [0, 0.04, 0.13] };

testOver('a follower crosses a bridge of 0.95 m', ACROSS_CELLS, async ({ degrees, offset }) => {
  const outcome = await outcomeThrough(degrees, (put) => {
    for (const x of [-3, 3]) put([3, 1, 4], [x, -0.5, 0]);
    put([3, 0.2, 0.95], [0, -0.1, offset]);
  });
  expect(outcome).toBe('Arrived');
});

testOver(
  'a path leads through a door of 0.95 m, and through none that is too narrow for the capsule',
  { width: [0.7, 0.95], ...ACROSS_CELLS },
  async ({ width, degrees, offset }) => {
    const outcome = await outcomeThrough(degrees, (put) => {
      put([9, 1, 4], [0, -0.5, 0]);
      for (const side of [-1, 1]) put([0.3, 3, 2], [0, 1.5, offset + side * (1 + width / 2)]);
    });
    expect(outcome).toBe(width > 0.72 ? 'Arrived' : 'NoPath');
  },
);

test("a bake that outlasts its level does not become the next level's navmesh", async () => {
  const { world } = yard();
  const baking = bakeNavMesh(world);
  api.disposeCharacters(world);
  api.withCharacters(world, { maxEntities: 9 });
  await expect(baking).rejects.toThrow(/disposeCharacters/);
});
