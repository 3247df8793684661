import { expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { SKIN } from '../../support/scene.js';
import { createStage } from '../../support/stage.js';

const SPEEDS = { hero: 7, ogre: 2, bat: 9 };

function createGame(names) {
  const stage = createStage();
  const profiles = Object.fromEntries(
    names.map((name) => [name, api.defineProfile(stage.world, { name, maxSpeed: SPEEDS[name] })]),
  );
  return { stage, world: stage.world, profiles, actor: stage.spawn([0, SKIN, 0]) };
}

function saveHero() {
  const { stage, world, profiles, actor } = createGame(['ogre', 'hero']);
  api.setProfile(world, actor.hold(1).eid, profiles.hero);
  stage.tick();
  return api.saveState(world);
}

test.each([[['bat', 'ogre', 'hero']], [['hero']]])('a save finds its profile by name among %j', (names) => {
  const { stage, world, actor } = createGame(names);
  api.defineMode(world, { state: { fuel: 1 }, step() {} });
  api.loadState(world, saveHero());
  stage.run(1);
  expect(actor.velocity[0]).toBeCloseTo(SPEEDS.hero, 6);
});

test('a save whose profile is missing is refused, and changes nothing', () => {
  const { world } = createGame(['ogre', 'bat']);
  const before = api.saveState(world);
  expect(() => api.loadState(world, saveHero())).toThrow('needs a profile named "hero", which this world lacks');
  expect(api.saveState(world)).toEqual(before);
});

test('a name is a short string that no other profile has', () => {
  const { world, profiles } = createGame(['ogre', 'bat']);
  for (const name of ['', 7, 'x'.repeat(33)]) expect(() => api.defineProfile(world, { name })).toThrow(/name must be/);
  expect(() => api.defineProfile(world, { name: 'bat' })).toThrow(/named "bat" already/);
  expect(() => api.updateProfile(world, profiles.ogre, { name: 'bat' })).toThrow(/named "bat" already/);
  api.updateProfile(world, profiles.ogre, { maxSpeed: 3 });
  expect(api.getProfile(world, profiles.ogre).name).toBe('ogre');
});
