// addCharacter takes shortcuts that a game must not be able to tell from bitECS's own addComponent.
import {
  addComponent,
  addEntity,
  createWorld,
  getEntityComponents,
  hasComponent,
  Not,
  observe,
  onAdd,
  onRemove,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs';
import * as api from 'bitecs-character';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namesOfKind } from '../../../components/index.ts';
import { createEverything, playEverything } from '../../support/everything.js';
import { forAll } from '../../support/property.js';
import { internals } from '../../support/scene.js';

const NAMES = namesOfKind('attached', 'defining');
const OPTIONS = { position: [0, 0, 0] };

/** Everything that a game's observers and queries see while an entity is spawned, stripped, removed and recycled. */
function record(world, components, spawn, { watched, excluded, stripped }) {
  const log = [];
  const componentsOf = (eid) => ({
    listed: getEntityComponents(world, eid).map((component) => components.indexOf(component)),
    held: components.map((component) => hasComponent(world, eid, component)),
  });
  const queries = [...watched.map((i) => [components[i]]), ...excluded.map((i) => [Not(components[i])])];
  for (const [i, terms] of queries.entries()) {
    // A new entity joins a `Not` query before bitECS can list its components.
    if (i < watched.length) observe(world, onAdd(...terms), (eid) => void log.push(['add', i, componentsOf(eid)]));
    observe(world, onRemove(...terms), (eid) => void log.push(['remove', i, componentsOf(eid)]));
  }
  const spawnAndLook = (eid) => {
    spawn(eid);
    log.push(
      componentsOf(eid),
      queries.map((terms) => [...query(world, terms)]),
    );
    return eid;
  };
  const first = spawnAndLook(addEntity(world));
  removeComponent(world, first, components[stripped]);
  removeEntity(world, spawnAndLook(first));
  spawnAndLook(addEntity(world));
  return log;
}

test('observers and queries see the same as if each component were added by bitECS', () => {
  const index = fc.nat(NAMES.length - 1);
  const indices = fc.array(index, { maxLength: 3 });
  forAll({ watched: indices, excluded: indices, stripped: index }, 40, (game) => {
    const world = api.withCharacters(createWorld(), { maxEntities: 4 });
    const ours = NAMES.map((name) => world.characters[name]);
    const actual = record(world, ours, (eid) => api.addCharacter(world, eid, OPTIONS), game);
    expect(internals(world).registry.has(1)).toBe(true);
    api.disposeCharacters(world);

    const bare = createWorld();
    const tags = NAMES.map(() => ({}));
    const addEach = (eid) => {
      for (const tag of tags) addComponent(bare, eid, tag);
    };
    expect(actual).toEqual(record(bare, tags, addEach, game));
  });
});

test("only a character's hidden rows are ever written, so a new id's need no reset", () => {
  const scene = createEverything(api, { seed: 1 });
  playEverything(api, scene, 0, 100);
  api.loadState(scene.world, api.saveState(scene.world));
  const { components, registry } = internals(scene.world);
  const isWritten = (column) => column.some((value, id) => value !== 0 && !registry.has(id));
  expect(namesOfKind('hidden').filter((name) => Object.values(components[name]).some(isWritten))).toEqual([]);
});
