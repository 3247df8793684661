// What a game's callbacks may do to a step or an update: throw, step again, or dispose of the world.
import { describe, expect, test, vi } from 'vitest';
import {
  addForce,
  addSystem,
  captureSurroundings,
  disposeCharacters,
  observeTicks,
  replayTicks,
  saveState,
  stepCharacters,
  updateCharacters,
  withCharacters,
} from '../../../src/index.ts';
import { createScene, TICK } from '../../support/scene.js';

const PLACES = ['beforeTick', 'before', 'after', 'transform'];

/** A falling character. `update` runs a frame of three ticks, in which `callback` is called from one of `PLACES`. */
function createGame(place, callback) {
  const call = (from) => () => from === place && callback(scene.world);
  const scene = createScene({ meshes: [], options: { transform: call('transform') } });
  const laterObserver = vi.fn();
  observeTicks(scene.world, { before: call('before'), after: call('after') });
  observeTicks(scene.world, { after: laterObserver });
  function update() {
    addForce(scene.world, scene.eid, [70, 0, 0]);
    updateCharacters(scene.world, 3 * TICK, call('beforeTick'));
  }
  return { ...scene, update, laterObserver };
}

function fail() {
  throw new Error('boom');
}

describe.each(PLACES)('from %s', (place) => {
  test('an error comes once the frame is complete', () => {
    const [failing, sound] = [createGame(place, fail), createGame(place, () => {})];
    expect(failing.update).toThrow('boom');
    sound.update();
    expect(saveState(failing.world)).toEqual(saveState(sound.world));
    expect(failing.RenderPosition.y[failing.eid]).toBe(sound.RenderPosition.y[sound.eid]);
    expect(failing.laterObserver).toHaveBeenCalledTimes(3);
  });

  test('a step is refused', () => {
    const game = createGame(place, stepCharacters);
    expect(game.update).toThrow(/own step or update/);
    expect(game.laterObserver).toHaveBeenCalledTimes(3);
  });

  test.each([
    ['disposing of the world', disposeCharacters],
    ['starting another level', (world) => [disposeCharacters(world), withCharacters(world, { maxEntities: 9 })]],
  ])('%s ends the frame', (_, change) => {
    const callback = vi.fn(change);
    const game = createGame(place, callback);
    game.update();
    expect(callback).toHaveBeenCalledOnce();
    expect(game.laterObserver).toHaveBeenCalledTimes(place === 'transform' ? 3 : 0);
  });
});

test("a transform's error does not hide a step from the observers", () => {
  const game = createGame('transform', fail);
  expect(() => game.step()).toThrow('boom');
  expect(game.laterObserver).toHaveBeenCalledOnce();
});

test("a system's error is not left over for a later step", () => {
  const { world, eid, Position } = createScene();
  stepCharacters(world);
  const surroundings = captureSurroundings(world, eid);
  const remove = addSystem(world, { name: 'bad', query: [Position], after: 'input', run: fail });
  expect(() => replayTicks(world, eid, (step) => [step(surroundings), step(null)])).toThrow('boom');
  remove();
  expect(() => stepCharacters(world)).not.toThrow();
});

test('replayTicks names a bad argument', () => {
  const { world, eid } = createScene();
  expect(() => replayTicks(world, eid)).toThrow(/run must be a function/);
  expect(() => replayTicks(world, eid, (step) => step({ seconds: TICK }))).toThrow(/captureSurroundings/);
});
