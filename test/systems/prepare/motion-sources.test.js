import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import {
  addMotionSource,
  addRootMotion,
  clearMotionSources,
  EventType,
  launch,
  loadState,
  Mode,
  readEvents,
  removeMotionSource,
  saveState,
  setMode,
  teleport,
  updateCharacters,
} from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { cos, sin, times } from '../../support/shapes.js';
import { changeOf, createStage } from '../../support/stage.js';

const SKIN = 0.01;
const RADIUS = 0.35;

function standing(options, settings) {
  const stage = createStage(options);
  const hero = stage.spawn([0, SKIN, 0], settings);
  stage.tick();
  const add = (source) => addMotionSource(stage.world, hero.eid, source);
  const ends = () => hero.events('MotionEnded').map(({ source, completed }) => [source, completed]);
  return { stage, hero, add, ends };
}

testOver('the newest of many knock-backs moves the character', { count: [4, 5, 12] }, ({ count }) => {
  const { stage, hero, add, ends } = standing();
  const sources = times(count, (i) =>
    add({ velocity: [i === count - 1 ? 10 : -10, 0, 0], seconds: 0.2, finishSpeed: 0 }),
  );
  stage.tick();
  expect(ends()).toEqual(sources.slice(0, count - 4).map((source) => [source, false]));
  stage.run(1);
  expect(hero.x).toBeNear(2, 1e-6);
  expect(ends()).toHaveLength(count);
});

test('a fifth source ends the one of lowest priority, even if that is itself', () => {
  const { stage, add, ends } = standing();
  const sources = [3, 1, 2, 1, 2, 0].map((priority) => add({ velocity: [1, 0, 0], seconds: 1, priority }));
  stage.tick();
  expect(ends()).toEqual([
    [sources[1], false],
    [sources[5], false],
  ]);
});

test('each source reports its end once, and whether it ran for all its time', () => {
  const { stage, hero, add, ends } = standing();
  const [short, removed, cleared] = [0.1, 5, 5].map((seconds) => add({ velocity: [1, 0, 0], seconds }));
  stage.run(0.2);
  removeMotionSource(stage.world, hero.eid, removed);
  clearMotionSources(stage.world, hero.eid);
  stage.run(1);
  expect(ends()).toEqual([
    [short, true],
    [removed, false],
    [cleared, false],
  ]);
  expect(hero.velocity).toEqual([0, 0, 0]);
});

test('a load takes back the end of a source', () => {
  const { stage, hero, add, ends } = standing();
  add({ velocity: [1, 0, 0], seconds: 5 });
  const state = saveState(stage.world);
  clearMotionSources(stage.world, hero.eid);
  loadState(stage.world, state);
  stage.tick();
  expect(ends()).toEqual([]);
});

testOver(
  'a knock-back is as long on slopes and in the air',
  { degrees: [0, 30, -30], lift: [0, 2], hz: [30, 144] },
  ({ degrees, lift, hz }) => {
    const stage = createStage({ hz, floor: false });
    stage.slope(degrees);
    const hero = stage.spawn([0, (RADIUS + SKIN) / cos(degrees) - RADIUS + lift, 0]);
    stage.tick();
    addMotionSource(stage.world, hero.eid, { velocity: [12, 0, 0], seconds: 0.33, horizontal: true, finishSpeed: 0 });
    stage.run(2);
    expect(hero.x).toBeNear(3.96, 0.1);
  },
);

testOver('a curve moves by the area under it', { hz: [7, 60, 144] }, ({ hz }) => {
  const { stage, hero, add } = standing({ hz });
  add({ velocity: [10, 0, 0], seconds: 0.6, curve: [0, 2, 1, 0], finishSpeed: 0 });
  stage.run(1);
  expect(hero.x).toBeNear(10 * 0.2 * (1 + 1.5 + 0.5), 1e-6);
});

test('a curve paces a moveTo, which still arrives', () => {
  const { stage, hero, add } = standing();
  add({ moveTo: [8, SKIN, 0], seconds: 1, curve: [1, 0], finishSpeed: 0 });
  stage.run(0.5);
  expect(hero.x).toBeNear(8 * 0.75, 1e-6);
  stage.run(1);
  expect(hero.x).toBeNear(8, 1e-6);
});

testOver(
  'a bad curve is refused',
  { curve: [[], [1], [0, 0], [1, -1], [1, NaN], times(9, () => 1), 'fast'] },
  ({ curve }) => {
    const { stage, add } = standing();
    const before = saveState(stage.world);
    expect(() => add({ velocity: [1, 0, 0], seconds: 1, curve })).toThrow(/^curve/);
    expect(saveState(stage.world)).toEqual(before);
  },
);

const TELEPORTS = {
  call: ({ world }, { eid }) => teleport(world, eid, [100, SKIN, 0]),
  write: ({ Position }, { eid }) => Position.x.fill(100, eid, eid + 1),
};

testOver(
  'a teleport ends a moveTo, but not one that follows it',
  { by: Object.keys(TELEPORTS), follows: [false, true] },
  ({ by, follows }) => {
    const { stage, hero, add, ends } = standing();
    const old = add({ moveTo: [3, SKIN, 0], seconds: 0.5, priority: 1 });
    stage.run(0.1);
    TELEPORTS[by](stage, hero);
    if (follows) add({ moveTo: [105, SKIN, 0], seconds: 0.5, finishSpeed: 0 });
    stage.run(1);
    expect(hero.x).toBeNear(follows ? 105 : 100, 0.3);
    expect(ends()[0]).toEqual([old, false]);
  },
);

testOver('an additive source adds to root motion', { hz: [30, 60] }, ({ hz }) => {
  const { stage, hero, add } = standing({ hz });
  const animate = () => addRootMotion(stage.world, hero.eid, [0, 0, 1 / hz]);
  animate();
  add({ velocity: [10, 0, 0], seconds: 0.3, additive: true });
  stage.run(1, animate);
  expect(hero.x).toBeNear(3, 1e-6);
  expect(hero.z).toBeNear(1, 1e-6);
});

test('the sideways part of a launch adds to root motion until the landing', () => {
  const { stage, hero } = standing();
  const animate = () => addRootMotion(stage.world, hero.eid, [0, 0, 1 / 60]);
  animate();
  launch(stage.world, hero.eid, [3, 9.81 / 2, 0]);
  stage.run(2, animate);
  expect(hero.x).toBeNear(3, 0.06);
  expect(hero.z).toBeNear(2, 0.02);
});

test('a wall takes a launch from root motion for good', () => {
  const { stage, hero } = standing();
  stage.box([0.5, 0, -5], [1, 1, 5]);
  launch(stage.world, hero.eid, [3, 8, 0]);
  stage.run(1, () => addRootMotion(stage.world, hero.eid, [0, 0, 0]));
  expect(hero.y).toBeGreaterThan(2);
  expect(hero.x).toBeNear(0.5 - RADIUS - SKIN, 0.01);
});

testOver(
  'root motion that is given once a frame is drawn steadily, and ends',
  { fps: [24, 50, 75, 90, 144], hz: [15, 60] },
  ({ fps, hz }) => {
    const { stage, hero } = standing({ hz }, { brakingDeceleration: 1e6 });
    const advance = changeOf(() => hero.renderPosition[2]);
    const speeds = times(2 * fps + 1, () => {
      addRootMotion(stage.world, hero.eid, [0, 0, 4 / fps]);
      updateCharacters(stage.world, 1 / fps);
      return advance() * fps;
    });
    for (const speed of speeds.slice(fps)) expect(speed).toBeNear(4, 1e-4);
    times(fps, () => updateCharacters(stage.world, 1 / fps));
    expect(hero.z).toBeNear(8 + 4 / fps, 1e-6);
    hero.hold(1);
    times(fps, () => updateCharacters(stage.world, 1 / fps));
    expect(hero.x).toBeGreaterThan(3);
  },
);

test('root motion that turns once a frame follows its circle', () => {
  const { stage, hero } = standing();
  const fps = 90;
  times(fps, () => {
    addRootMotion(stage.world, hero.eid, [2 * (1 - cos(1)), 0, 2 * sin(1)], [0, sin(0.5), 0, cos(0.5)]);
    updateCharacters(stage.world, 1 / fps);
  });
  expect(hero.x).toBeNear(2, 1e-3);
  expect(hero.z).toBeNear(2, 1e-3);
  expect(stage.Contacts.turnRate[hero.eid]).toBeNear(Math.PI / 2, 1e-6);
});

testOver('root motion slides along a wall', { degrees: [5, 30, 70], speed: [0.2, 3] }, ({ degrees, speed }) => {
  const { stage, hero } = standing();
  stage.box([-50, 0, RADIUS + SKIN], [50, 3, 2]);
  stage.run(2, () =>
    addRootMotion(stage.world, hero.eid, [(speed * sin(degrees)) / 60, 0, (speed * cos(degrees)) / 60]),
  );
  expect(hero.x).toBeNear(2 * speed * sin(degrees), 0.03 * speed);
});

testOver('root motion takes a flyer on to a ledge', { top: [1, 1.9], spare: [0.05, -0.1] }, ({ top, spare }) => {
  const { stage, hero } = standing({}, { mode: Mode.Flying });
  stage.box([-5, 0, RADIUS + SKIN], [5, top, 5]);
  stage.run(0.5, () => addRootMotion(stage.world, hero.eid, [0, (top + spare) / 30, 0]));
  stage.run(0.5, () => addRootMotion(stage.world, hero.eid, [0, 0, 0.8 / 30]));
  setMode(stage.world, hero.eid, Mode.Walking);
  stage.run(1);
  expect(hero.y).toBeNear(top + SKIN, 0.01);
  expect(hero.z).toBeNear(0.8, 0.15);
});

test('root motion does not bring back a launch that has been braked away', () => {
  const { stage, hero } = standing({}, { airBrakingDeceleration: 100 });
  launch(stage.world, hero.eid, [3, 9, 0]);
  stage.run(0.5);
  expect(hero.velocity[0]).toBe(0);
  const { x } = hero;
  stage.run(0.5, () => addRootMotion(stage.world, hero.eid, [0, 0, 0.01]));
  expect(hero.x).toBeNear(x, 1e-9);
});

test("the end of a removed character's source does not name whoever got its id", () => {
  const { stage, hero, add } = standing();
  add({ velocity: [1, 0, 0], seconds: 5 });
  clearMotionSources(stage.world, hero.eid);
  removeEntity(stage.world, hero.eid);
  expect(stage.spawn([0, SKIN, 0]).eid).toBe(hero.eid);
  stage.tick();
  expect(readEvents(stage.world, EventType.MotionEnded).filter(({ entity }) => entity !== 0)).toEqual([]);
});
