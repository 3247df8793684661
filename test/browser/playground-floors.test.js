// Where the playground starts in a level of the user's own. Nothing is drawn.
import { query } from 'bitecs';
import { BoxGeometry, Group, Mesh, PlaneGeometry } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { findFloors } from '../../examples/playground/src/floors.js';
import { createGame } from '../../examples/playground/src/game.js';
import { levelOf } from '../../examples/playground/src/scene-level.js';
import { settings } from '../../examples/playground/src/settings.js';

const sceneOf = (...geometries) => new Group().add(...geometries.map((geometry) => new Mesh(geometry)));
const box = ([x0, y0, z0], [x1, y1, z1]) =>
  new BoxGeometry(x1 - x0, y1 - y0, z1 - z0).translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
/** A slab from `x0` to `x1` and 11 m deep, with its top at `y`. */
const slab = (x0, x1, y = 0) => box([x0, y - 0.2, 0], [x1, y, 11]);
const spawnIn = (...geometries) => levelOf(sceneOf(...geometries)).start.spawn;
const areasOf = (...geometries) => findFloors(sceneOf(...geometries)).floors.map((floor) => floor.length);
const near = (point) => point.map((metres) => expect.closeTo(metres, 1));

test.each([
  ['a floating cube in the middle of the level', [slab(0, 11), box([18, -9, 4], [21, -6, 7]), slab(34, 39)]],
  ['a lower, smaller floor', [slab(0, 11), slab(20, 25, -5)]],
  ['the roof, which is larger', [slab(0, 11), slab(-1, 12, 3)]],
])('the player starts in the middle of the main floor, and not on %s', (_, geometries) => {
  expect(spawnIn(...geometries)).toEqual(near([5.5, 0, 5.5]));
});

test('the ground inside a thick wall is no floor, though it is the larger part', () => {
  // What is left is the wall's top, 20 by 11 m, and the ground beside the wall, 5 by 11 m.
  const { floors } = findFloors(sceneOf(slab(0, 25), box([5, -0.1, 0], [25, 4, 11])));
  expect(floors.map((floor) => [floor.length, floor[0][1]])).toEqual([near([220, 4]), near([55, 0])]);
});

test('the player starts clear of a pillar in the middle of the floor', () => {
  const [x, y, z] = spawnIn(box([0, -1, 0], [31, 0, 31]), box([13, 0, 13], [18, 4, 18]));
  expect(y).toBeCloseTo(0, 1);
  expect(Math.max(Math.abs(x - 15.5), Math.abs(z - 15.5))).toBeGreaterThan(2.5 + 2);
});

test('a floor under a low ceiling has no room to stand', () => {
  expect(
    findFloors(sceneOf(slab(0, 20), slab(0, 15, 1.7)))
      .floors.flat()
      .filter(([, y]) => y < 1),
  ).toHaveLength(5 * 11);
});

const wall = (z0, z1) => box([9.9, 0, z0], [10.1, 3, z1]);
test.each([
  ['a wall divides', [slab(0, 15), wall(0, 11)], [110, 55]],
  ['a gap divides', [slab(0, 10), slab(11, 16)], [110, 55]],
  ['a drop divides', [slab(0, 10), slab(10, 15, -1)], [110, 55]],
  ['a door joins', [slab(0, 15), wall(0, 4.5), wall(5.5, 11)], [165]],
  ['a step joins', [slab(0, 10), slab(10, 15, 0.3)], [165]],
])('%s two floors', (_, geometries, areas) => {
  expect(areasOf(...geometries)).toEqual(areas);
});

test('a slope is one floor, even if its triangles face down', () => {
  // At 30 degrees, a length of 20 m covers 17.3 m of the grid.
  const slope = (facing) =>
    new PlaneGeometry(10, 20).rotateX((facing * Math.PI) / 2 + Math.PI / 6).translate(0, 0, 0.5);
  expect([areasOf(slope(-1)), areasOf(slope(1))]).toEqual([[170], [170]]);
});

test('a point picks the floor that it is on, and the crowd goes there too', () => {
  const level = levelOf(sceneOf(slab(0, 11), slab(20, 27, 5)));
  const { spawn, room, place } = level.startNear([23.4, 5, 2.6]);
  expect(spawn).toEqual(near([23.5, 5, 2.5]));
  // 7 by 11 m, less the player's 3 by 3 m, at 4 square metres each.
  expect(Array.from({ length: room }, (_, i) => place(null, i)[1])).toEqual(near(Array(17).fill(5)));
  expect(level.startNear([15, 0, 5])).toBeNull();
});

test('in a small room, nobody of a large crowd starts on anybody else', () => {
  const game = createGame(levelOf(sceneOf(slab(0, 11))), { ...settings, count: 1500 });
  onTestFinished(game.dispose);
  const { Position } = game.world.characters;
  const feet = Array.from(query(game.world, [Position]), (eid) => [Position.x[eid], Position.z[eid]]);
  const gaps = feet.flatMap(([x, z], i) => feet.slice(0, i).map(([x2, z2]) => Math.hypot(x - x2, z - z2)));
  expect(feet).toHaveLength(1 + (11 * 11 - 3 * 3) / 4);
  expect(Math.min(...gaps)).toBeGreaterThan(2 * 0.35);
});

test('a scene without triangles is refused', () => {
  expect(() => levelOf(new Group())).toThrow('It has no triangles.');
});
