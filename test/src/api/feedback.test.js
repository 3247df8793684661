// What a game reads to choose animations and sounds.
import { expect, test } from 'vitest';
import { raycast, sweep, updateCollider } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const SKIN = 0.01;

testOver(
  'turnRate is the yaw of the last tick, a second',
  { degrees: [90, 2000, -1], side: [1, -1] },
  ({ degrees, side }) => {
    const stage = createStage();
    const hero = stage.spawn([0, SKIN, 0], { yawRateDegrees: degrees }).hold(side);
    stage.tick();
    expect(stage.Contacts.turnRate[hero.eid]).toBeNear(
      (side * (degrees < 0 ? 90 * 60 : degrees) * Math.PI) / 180,
      1e-5,
    );
    stage.run(1.1);
    expect(stage.Contacts.turnRate[hero.eid]).toBe(0);
  },
);

test('Jumped reports each jump that is made, and no other press', () => {
  const stage = createStage({ floor: false });
  const floor = stage.box([-5, -1, -5], [5, 0, 5]);
  const hero = stage.spawn([0, SKIN, 0], { maxJumps: 2, jumpSpeed: 5 });
  for (let press = 0; press < 3; press++) {
    hero.jump();
    stage.run(0.1);
  }
  expect(hero.events('Jumped')).toMatchObject([
    { collider: floor, jumps: 1, position: [0, SKIN, 0], velocity: [0, 5, 0] },
    { collider: 0, jumps: 2, velocity: [0, 5, 0] },
  ]);
});

/** Squares of a metre in a row along +X. Each has its number, less 3, as its material. */
const strip = (count) => ({
  positions: times(count, (x) => [x, 0, -1, x, 0, 1, x + 1, 0, -1, x + 1, 0, -1, x, 0, 1, x + 1, 0, 1]).flat(),
  materials: times(2 * count, (triangle) => (triangle >> 1) - 3),
});

testOver("a floor, a ray and a hit have their triangle's material", { kinematic: [false, true] }, ({ kinematic }) => {
  const stage = createStage({ floor: false });
  stage.collider({ mesh: strip(20), material: 99, kinematic });
  stage.box([19, 0, -1], [20, 3, 1], { material: 77 });
  const hero = stage.spawn([0.5, SKIN, 0.3]).hold(1).keepHits();
  const shot = stage.shoot([12.5, 1, 0.5], [0, -50, 0]);
  stage.run(5, () => {
    if (Math.abs(hero.x - Math.round(hero.x)) > 1e-3)
      expect(stage.FloorState.material[hero.eid]).toBe(Math.floor(hero.x) - 3);
  });
  expect(hero.events('Hit').at(-1).material).toBe(77);
  expect(shot.events('Hit')[0].material).toBe(9);
  expect(raycast(stage.world, [1.5, 1, 0], [0, -1, 0], 2).material).toBe(-2);
});

testOver('bad materials are refused', { materials: [[1], [1, 0.5], [1, 2 ** 31], 7] }, ({ materials }) => {
  expect(() => createStage().collider({ mesh: { ...strip(1), materials } })).toThrow(/materials/);
});

test("a character has no material, and a standing one sees its floor's change", () => {
  const stage = createStage({ floor: false });
  const floor = stage.box([-5, -1, -5], [5, 0, 5], { material: 4 });
  const hero = stage.spawn([0, SKIN, 0]);
  stage.run(0.5);
  const down = (filter) => sweep(stage.world, { position: [0, 5, 0], radius: 0.1 }, [0, -1, 0], 9, filter).material;
  expect([down(), down({ characters: -1 }), stage.FloorState.material[hero.eid]]).toEqual([4, 0, 4]);
  updateCollider(stage.world, floor, { material: 5 });
  stage.tick();
  expect([down(), stage.FloorState.material[hero.eid]]).toEqual([5, 5]);
});
