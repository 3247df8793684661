import { expect, test } from 'vitest';
import { findFreePosition, launch, Mode, raycast, setGravity } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { onSlope, rotationAbout } from '../../support/layout.js';
import { plankBetween, ribbon } from '../../support/one-way.js';
import { tan, times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const SKIN = 0.01;
const TOP = 1.2;
const oneWay = true;
const quad = (y) => [-3, y, -3, -3, y, 3, 3, y, -3, 3, y, 3];
const UP = [0, 1, 2, 2, 1, 3];

/** Each is 6 m square, with its top at `TOP`, and has a seam near the origin if it has any. */
const PLATFORMS = {
  box: (stage) => stage.box([-3, TOP - 0.3, -3], [3, TOP, 3], { oneWay }),
  tiles: (stage) => [
    stage.box([-3, 1, -3], [0.2, TOP, 3], { oneWay }),
    stage.box([0.2, 1, -3], [3, TOP, 3], { oneWay }),
  ],
  cylinder: (stage) => stage.collider({ cylinder: { radius: 3, height: 0.4 }, position: [0, TOP - 0.2, 0], oneWay }),
  sheet: (stage) => stage.collider({ mesh: { positions: quad(TOP), indices: UP }, position: [0.2, 0, 0], oneWay }),
  mirrored: (stage) => stage.collider({ mesh: { positions: quad(TOP), indices: UP }, scale: [-1, 1, 1], oneWay }),
  slab: (stage) =>
    stage.collider({ mesh: { positions: [...quad(TOP), ...quad(0.5)], indices: [...UP, 4, 6, 5, 6, 7, 5] }, oneWay }),
};
const shapes = Object.keys(PLATFORMS);

testOver(
  'a jump from below ends on top only if the feet get there',
  { shape: shapes, apex: [1, 1.3, 3], hz: [20, 60] },
  ({ shape, apex, hz }) => {
    const stage = createStage({ hz });
    PLATFORMS[shape](stage);
    const hero = stage.spawn([0, SKIN, 0], { jumpSpeed: Math.sqrt(2 * 9.81 * apex) });
    stage.tick();
    hero.jump();
    stage.run(2);
    expect(hero.events('Apex')[0].position[1]).toBeNear(apex + SKIN, 0.05);
    expect(hero.position).toEqual([0, expect.closeTo((apex > TOP ? TOP : 0) + SKIN, 3), 0]);
    expect(hero.grounded).toBe(true);
  },
);

testOver('a press drops through one platform, and lands on the next', { shape: shapes }, ({ shape }) => {
  const stage = createStage();
  PLATFORMS[shape](stage);
  stage.box([-3, 0.8, -3], [3, 0.9, 3], { oneWay });
  const hero = stage.spawn([0, TOP + SKIN, 0]);
  for (const y of [0.9, 0, 0]) {
    stage.run(0.2);
    stage.Input.drop[hero.eid] = 1;
    stage.run(1);
    expect(hero.y).toBeNear(y + SKIN, 1e-3);
    expect(stage.Input.drop[hero.eid]).toBe(0);
  }
  expect(hero.events('LeftLedge')).toHaveLength(2);
});

testOver(
  'a walker passes through the side, and walks along the top',
  { shape: shapes, y: [0, TOP] },
  ({ shape, y }) => {
    const stage = createStage();
    PLATFORMS[shape](stage);
    const from = y === 0 ? -4 : -2.5;
    const hero = stage.spawn([from, y + SKIN, 0], { acceleration: 1e6 }).hold(1);
    stage.run(1);
    expect(hero.x).toBeNear(from + 5, 1e-6);
    expect(hero.y).toBeNear(y + SKIN, 1e-3);
  },
);

testOver('no fall is fast enough to pass through', { shape: shapes }, ({ shape }) => {
  const stage = createStage({ hz: 20 });
  PLATFORMS[shape](stage);
  const hero = stage.spawn([0, 9, 0], { terminalSpeed: 500 });
  launch(stage.world, hero.eid, [0, -500, 0]);
  stage.run(0.5);
  expect(hero.y).toBeNear(TOP + SKIN, 1e-3);
});

testOver('a ray hits from above only', { shape: shapes }, ({ shape }) => {
  const stage = createStage({ floor: false });
  PLATFORMS[shape](stage);
  expect(stage.topAt(1, 1)).toBeNear(TOP, 1e-4);
  expect(raycast(stage.world, [1, 0, 1], [0, 1, 0], 9)).toBeNull();
  expect(raycast(stage.world, [-5, 1.1, 0], [1, 0, 0], 9)).toBeNull();
});

testOver('a one-way ramp is climbed and dropped through', { degrees: [10, 44] }, ({ degrees }) => {
  const stage = createStage();
  stage.slope(degrees, { oneWay });
  const hero = stage.spawn([-2, SKIN, 0]).hold(1);
  stage.run(1.5);
  expect(hero.x).toBeGreaterThan(3);
  expect(hero.y).toBeNear(onSlope(degrees, hero.x)[1], 2e-3);
  stage.Input.drop[hero.hold(0).eid] = 1;
  stage.run(2);
  expect(hero.y).toBeNear(SKIN, 1e-3);
});

testOver(
  'a crest of a one-way mesh holds a walker',
  { degrees: [20, 40], pace: [0.05, 1], way: [1, -1] },
  ({ degrees, pace, way }) => {
    const stage = createStage({ floor: false });
    const heights = times(2, () => [-20 * tan(degrees), 0, 0]).flat();
    stage.collider({ heightfield: { heights, columns: 3, spacing: 20 }, oneWay });
    const hero = stage.spawn([-way, 1, 0]);
    stage.run(1);
    hero.hold(way * pace);
    stage.run(10, () => way * hero.x > 1);
    expect([way * hero.x > 1, hero.grounded, hero.events('LeftLedge').length]).toEqual([true, true, 0]);
  },
);

test('a walker that keeps to ledges stays on a one-way platform', () => {
  const stage = createStage();
  PLATFORMS.box(stage);
  const hero = stage.spawn([2, TOP + SKIN, 0], { walkOffLedges: false }).hold(0.2);
  stage.run(3);
  expect(hero.y).toBeNear(TOP, 0.04);
});

testOver('a moving one-way platform carries a rider, who can drop from it', { rise: [-2, 2] }, ({ rise }) => {
  const stage = createStage();
  stage.mover({ box: [6, 0.2, 6], oneWay }, (time) => [[time, 9.9 + rise * time, 0]]);
  const hero = stage.spawn([0, 10 + SKIN, 0]);
  stage.run(1);
  expect(hero.y).toBeNear(10 + rise + SKIN, 0.01);
  stage.Input.drop[hero.eid] = 1;
  stage.run(2);
  expect(hero.y).toBeNear(SKIN, 1e-3);
});

test('a one-way platform that comes down passes through a character', () => {
  const stage = createStage();
  stage.mover({ box: [4, 0.2, 4], oneWay }, (time) => [[0, 3 - 2 * time, 0]]);
  const hero = stage.spawn([0, SKIN, 0]);
  stage.run(2);
  expect(hero.events('Crushed')).toEqual([]);
  expect(hero.position).toEqual([0, expect.closeTo(SKIN, 3), 0]);
});

test('a drop does nothing over solid ground', () => {
  const stage = createStage();
  stage.box([-3, -1, -3], [3, 0.02, 3], { oneWay });
  const hero = stage.spawn([0, 0.02 + SKIN, 0]);
  stage.tick();
  stage.Input.drop[hero.eid] = 1;
  stage.run(0.5);
  expect(hero.y).toBeNear(0.02 + SKIN, 1e-4);
});

test("above is against a character's own gravity", () => {
  const stage = createStage();
  stage.box([-3, 4, -3], [3, 4.2, 3], { oneWay });
  const hero = stage.spawn([0, 3, 0]);
  setGravity(stage.world, hero.eid, [0, 9.81, 0]);
  stage.run(1);
  expect(hero.y).toBeNear(4 - SKIN, 1e-3);
});

testOver(
  'a drop works for any capsule and skin',
  { radius: [0.05, 0.35, 2], skin: [0.005, 0.04] },
  ({ radius, skin }) => {
    const stage = createStage();
    PLATFORMS.sheet(stage);
    const hero = stage.spawn([0, TOP + skin, 0], { radius, height: 4 * radius, skin });
    stage.run(0.2);
    stage.Input.drop[hero.eid] = 1;
    stage.run(1);
    expect(hero.y).toBeNear(skin, 1e-3);
  },
);

testOver('a runner drops through a ramp, uphill or down', { degrees: [15, 44], way: [1, -1] }, ({ degrees, way }) => {
  const stage = createStage({ floor: false });
  stage.slope(degrees, { oneWay });
  const hero = stage.spawn(onSlope(degrees, 0)).hold(way);
  stage.run(1);
  stage.Input.drop[hero.eid] = 1;
  stage.run(2);
  expect(hero.y).toBeLessThan(hero.x * tan(degrees) - 5);
});

const valley = (degrees) => [-10, 0, 10].map((x) => [x, Math.abs(x) * tan(degrees)]);
/** Each builds a one-way floor along an outline. */
const FLOORS = {
  mesh: (stage, outline) => stage.collider({ mesh: ribbon(outline), oneWay }),
  planks: (stage, outline) =>
    outline.slice(1).map((end, i) => stage.collider({ ...plankBetween(outline[i], end), oneWay })),
};
const floors = Object.keys(FLOORS);

/** Presses drop, and returns the height of each landing after that. */
function landingsAfterDrop(stage, hero) {
  expect(hero.grounded).toBe(true);
  stage.events.length = 0;
  stage.Input.drop[hero.eid] = 1;
  stage.run(2);
  return hero.events('Landed').map(({ point }) => point[1]);
}

testOver(
  'a drop beside the crease of a valley goes through both sides, and lands on the next floor',
  { floor: floors, degrees: [5, 15, 25, 35, 44], x: [0, 0.05, 0.15, -0.3], hz: [20, 144] },
  ({ floor, degrees, x, hz }) => {
    const stage = createStage({ floor: false, hz });
    FLOORS[floor](stage, valley(degrees));
    stage.box([-9, -0.6, -9], [9, -0.5, 9], { oneWay });
    const hero = stage.spawn([x, 0.6, 0]);
    stage.run(0.6);
    expect(landingsAfterDrop(stage, hero)).toEqual([expect.closeTo(-0.5, 3)]);
  },
);

testOver(
  'a runner drops through a valley from before its crease',
  { floor: floors, degrees: [5, 20, 35], from: [-1.2, -0.6, -0.3], hz: [20, 60] },
  ({ floor, degrees, from, hz }) => {
    const stage = createStage({ floor: false, hz });
    FLOORS[floor](stage, valley(degrees));
    const hero = stage.spawn(onSlope(-degrees, -5)).hold(1);
    stage.run(3, () => hero.x > from);
    expect(landingsAfterDrop(stage, hero)).toEqual([]);
  },
);

testOver(
  'a drop goes through a sagging bridge of short planks',
  { floor: floors, from: [-0.65, -0.35, -0.02, 0.3], pace: [0.05, 1] },
  ({ floor, from, pace }) => {
    const stage = createStage({ floor: false });
    const outline = times(11, (i) => 0.3 * (i - 5)).map((x) => [x, 0.35 * x * x]);
    FLOORS[floor](stage, outline);
    const hero = stage.spawn([-1.3, 0.8, 0]);
    stage.run(0.5);
    hero.hold(pace);
    stage.run(20, () => hero.x > from);
    expect(landingsAfterDrop(stage, hero)).toEqual([]);
  },
);

testOver(
  'a rider drops through the crease of a moving valley',
  { rise: [-3, 0, 3], across: [-3, 0, 3], x: [0, 0.15] },
  ({ rise, across, x }) => {
    const stage = createStage({ floor: false });
    stage.mover({ mesh: ribbon(valley(25)), oneWay }, (time) => [[across * time, rise * time, 0]]);
    const hero = stage.spawn(onSlope(25, x));
    stage.run(1.5);
    expect(landingsAfterDrop(stage, hero)).toEqual([]);
  },
);

testOver(
  'a runner drops through a floor that bends down and then up',
  { floor: floors, from: [-0.45, -0.3], degrees: [12, 16] },
  ({ floor, from, degrees }) => {
    const stage = createStage({ floor: false });
    const dip = -0.9 * tan(degrees);
    FLOORS[floor](stage, [
      [-10, 0],
      [0, 0],
      [0.9, dip],
      [10, dip],
    ]);
    const hero = stage.spawn([-5, SKIN, 0]).hold(1);
    stage.run(3, () => hero.x > from);
    expect(landingsAfterDrop(stage, hero)).toEqual([]);
  },
);

test('a runner who scrapes along a wall drops through a valley', () => {
  const stage = createStage({ floor: false });
  FLOORS.mesh(stage, valley(20));
  stage.box([-20, -50, 0.36], [20, 9, 1]);
  const hero = stage.spawn(onSlope(-20, -5)).hold(1, 0, 0.5);
  stage.run(3, () => hero.x > -0.6);
  expect(landingsAfterDrop(stage, hero)).toEqual([]);
});

test('a character that is thrown back up in the middle of a drop lands on the same floor', () => {
  const stage = createStage();
  PLATFORMS.box(stage);
  const hero = stage.spawn([0, TOP + SKIN, 0]);
  stage.tick();
  stage.Input.drop[hero.eid] = 1;
  stage.run(0.1);
  launch(stage.world, hero.eid, [0, 5, 0]);
  stage.run(2);
  expect(hero.y).toBeNear(TOP + SKIN, 1e-3);
});

testOver(
  'a rider drops from a fast lift',
  { rise: [-8, 8], inheritVelocity: ['none', 'noDownward'] },
  ({ rise, inheritVelocity }) => {
    const stage = createStage({ floor: false });
    stage.mover({ box: [6, 0.2, 6], oneWay }, (time) => [[0, rise * time - 0.1, 0]]);
    const hero = stage.spawn([0, SKIN, 0], { inheritVelocity });
    stage.run(2, () => stage.time > 1.9 && hero.grounded);
    expect(hero.grounded).toBe(true);
    stage.Input.drop[hero.eid] = 1;
    stage.run(2);
    expect(hero.y).toBeLessThan(rise * stage.time - 5);
  },
);

testOver(
  'a rising platform catches a faller and a walker',
  { rise: [1, 30], from: [SKIN, 3], hz: [20, 60], sheet: [false, true] },
  ({ rise, from, hz, sheet }) => {
    const stage = createStage({ hz });
    const shape = sheet ? { mesh: { positions: quad(0.1), indices: UP } } : { box: [6, 0.2, 6] };
    stage.mover({ ...shape, oneWay }, (time) => [[0, rise * time - 0.6, 0]]);
    const hero = stage.spawn([0, from, 0]);
    stage.run(2);
    expect(hero.y).toBeNear(2 * rise - 0.5 + SKIN, 2e-3);
  },
);

testOver('a seesaw holds a rider', { degrees: [10, 40] }, ({ degrees }) => {
  const stage = createStage({ floor: false });
  stage.mover({ box: [8, 0.2, 8], oneWay }, (time) => [[0, -0.1, 0], rotationAbout('z', degrees * Math.sin(4 * time))]);
  const hero = stage.spawn([3, SKIN, 0]);
  stage.run(4);
  expect([hero.grounded, hero.events('LeftLedge')]).toEqual([true, []]);
});

testOver(
  'a turned platform has its top where it lies',
  { degrees: [90, 180, 100], axis: ['x', 'z'] },
  ({ degrees, axis }) => {
    const stage = createStage();
    stage.collider({ box: [2, 2, 2], position: [0, 3, 0], rotation: rotationAbout(axis, degrees), oneWay });
    const hero = stage.spawn([0, SKIN, 0], { jumpSpeed: 10 });
    stage.tick();
    hero.jump();
    stage.run(3);
    const cosine = Math.cos(((degrees % 90) * Math.PI) / 180);
    expect(hero.y).toBeNear(3 + (1 + 0.35 + SKIN) / cosine - 0.35, 2e-3);
  },
);

test('stairs lead up through a one-way floor', () => {
  const stage = createStage();
  stage.stairs(0.2, 0.3, 10);
  stage.box([-5, 0.9, -5], [40, 1.1, 5], { oneWay });
  const hero = stage.spawn([-2, SKIN, 0]).hold(1);
  stage.run(2);
  expect(hero.y).toBeNear(2 + SKIN, 1e-3);
});

test('a one-way platform is no ceiling to a croucher, a flyer or a search for room', () => {
  const stage = createStage();
  PLATFORMS.box(stage);
  const croucher = stage.spawn([2, SKIN, 0]);
  const flyer = stage.spawn([-2, SKIN, 0], { mode: Mode.Flying }).hold(0, 1, 0);
  for (const crouch of [1, 0]) {
    stage.Input.crouch[croucher.eid] = crouch;
    stage.run(1);
    expect(stage.MovementMode.crouched[croucher.eid]).toBe(crouch);
  }
  expect(flyer.y).toBeGreaterThan(3);
  expect(findFreePosition(stage.world, { position: [0, 0.1, 0], radius: 0.35, height: 1.8 })).toEqual([0, 0.1, 0]);
});

test("a frozen character's drop waits for its time to go on", () => {
  const stage = createStage();
  PLATFORMS.box(stage);
  const hero = stage.spawn([0, TOP + SKIN, 0]);
  stage.tick();
  stage.Input.drop[hero.eid] = 1;
  for (const [scale, y] of [
    [0, TOP],
    [1, 0],
  ]) {
    stage.MovementMode.timeScale[hero.eid] = scale;
    stage.run(1);
    expect(hero.y).toBeNear(y + SKIN, 1e-3);
  }
});

test('a packed crowd pushes nobody through a one-way floor', () => {
  const stage = createStage();
  stage.box([-20, 1, -20], [20, TOP, 20], { oneWay });
  const crowd = times(64, (i) => stage.spawn([(i % 8) - 3.5, TOP + SKIN, (i >> 3) - 3.5], { pushesCharacters: true }));
  stage.run(2, () => {
    for (const actor of crowd) actor.hold(-actor.x, 0, -actor.z);
  });
  for (const actor of crowd) expect(actor.y).toBeNear(TOP + SKIN, 2e-3);
});

test('a collider cannot be both one-way and solid', () => {
  expect(() => createStage().collider({ box: [1, 1, 1], oneWay, solid: true })).toThrow('oneWay or solid');
});
