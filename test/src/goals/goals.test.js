import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { follow, squares, stageWith } from '../../support/goals.js';
import { internals } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

const { defineGoal, loadState, removeGoal, saveState, setGoal, stepCharacters, updateGoal } = api;

/** About 6,000 triangles, so that a far search takes several ticks. */
const MAZE = squares(60, (x, z) => x % 6 === 3 && (z + 5 * x) % 20 < 16);

/** Two goals, one of which leaps about, and a door that moves now and then. `play` depends on the tick alone. */
function createChase(options) {
  const stage = stageWith(MAZE, options);
  const { world } = stage;
  const door = stage.volume([0, 0, 0], [2, 2, 9], { navCost: Infinity });
  const goals = [defineGoal(world, { target: [1, 0, 1] }), defineGoal(world, { target: [58, 0, 30] })];
  times(300, (i) => follow(stage, [6 * (i % 10) + 0.5, 2 * Math.floor(i / 10) + 0.5], goals[i % 2]));
  function play(from, to) {
    for (let tick = from; tick < to; tick++) {
      updateGoal(world, goals[0], { target: [(13 * Math.floor(tick / 9)) % 60, 0, 0.3 * tick] });
      api.moveCollider(world, door, [30, 1, 20 + 10 * (Math.floor(tick / 13) % 2)]);
      stepCharacters(world);
    }
    return saveState(world);
  }
  return { world, goals, play };
}

test('a rollback from any tick repeats to the bit, in the middle of a search too', () => {
  const [original, other] = [createChase(), createChase()];
  let searches = 0;
  const saves = times(70, (tick) => {
    searches += internals(original.world).goals.pathfinder.searching ? 1 : 0;
    return original.play(tick, tick + 1);
  });
  expect(searches).toBeGreaterThan(20);
  for (let at = 39; at >= 0; at -= 3) {
    for (const scene of [original, other]) {
      loadState(scene.world, saves[at]);
      expect(Buffer.compare(scene.play(at + 1, at + 31), saves[at + 30]), `from tick ${at}`).toBe(0);
    }
  }
});

test('workers steer followers to the same bits', async () => {
  const scene = createChase({ threads: 2 });
  await api.threadsReady(scene.world);
  const profiler = api.startProfiler(scene.world);
  let ticks = 0;
  const shared = () => profiler.report().systems.find(({ name }) => name === 'goals').threads[1].mean > 0;
  let bytes;
  do {
    bytes = scene.play(ticks, ticks + 60);
    ticks += 60;
    await sleep(5);
  } while (!shared() && ticks < 3000);
  expect(shared()).toBe(true);
  expect(Buffer.compare(bytes, createChase().play(0, ticks))).toBe(0);
});

test('loading brings back a removed goal, and removes a later one', () => {
  const { world, goals, play } = createChase();
  const bytes = play(0, 5);
  const expected = play(5, 30);
  removeGoal(world, goals[1]);
  const later = defineGoal(world, { target: [9, 0, 9] });
  loadState(world, bytes);
  expect(() => removeGoal(world, later)).toThrow(/defineGoal/);
  expect(Buffer.compare(play(5, 30), expected)).toBe(0);
});

test('bad input gets a clear error and changes nothing', () => {
  const stage = stageWith([[0, 9, 0, 9, 0]]);
  const { world } = stage;
  const { eid, goal } = follow(stage, [1, 1], { target: [5, 0, 5] });
  const before = saveState(world);
  for (const [call, message] of [
    [() => defineGoal(world, {}), /target must be a character or a position/],
    [() => defineGoal(world, { target: 77 }), /target must be a character or a position/],
    [() => defineGoal(world, { target: [0, NaN, 0] }), /target must be an array of 3/],
    [() => defineGoal(world, { target: eid, within: 1 }), /no option "within"/],
    [() => updateGoal(world, goal, { target: [1, 0, 1], stopWithin: -1 }), /stopWithin must be/],
    [() => setGoal(world, eid, undefined), /goal must be a number from defineGoal/],
    [() => setGoal(world, 77, goal), /is no character/],
    [() => removeGoal(world, goal + 1), /goal must be a number from defineGoal/],
    [() => stage.volume([0, 0, 0], [1, 1, 1], { navCost: 0.5 }), /navCost must be a number from 1 to Infinity/],
    [() => defineGoal(createStage().world, { target: [0, 0, 0] }), /needs a navmesh/],
  ])
    expect(call).toThrow(message);
  expect(saveState(world)).toEqual(before);
});

test('a game without goals builds no graph, and runs nothing of theirs', () => {
  const stage = stageWith([[0, 9, 0, 9, 0]]);
  stage.spawn([1, 0, 1]);
  const profiler = api.startProfiler(stage.world);
  stage.run(0.1);
  loadState(stage.world, saveState(stage.world));
  expect(profiler.stop().systems.filter(({ name }) => name === 'goals' || name === 'paths')).toEqual([]);
  expect(internals(stage.world).goals.built).toBe(null);
});
