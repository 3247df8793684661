// Compares two worlds that should hold the same bits, such as a default one and a reference run.
import { expect } from 'vitest';
import { EventField, getEvents, readEvents } from '../../src/index.ts';
import { internals } from './scene.js';

/** Names the first saved column in which two worlds differ, with the entity and both values. */
export function firstDifference(world, other) {
  const { registry, saveLayout } = internals(world);
  const ids = registry.ids.subarray(0, registry.count);
  for (const [g, { fields, applies }] of saveLayout.groups.entries()) {
    const rows = applies ? ids.filter(applies) : ids;
    for (const [f, { name, column }] of fields.entries()) {
      const theirs = internals(other).saveLayout.groups[g].fields[f].column;
      const id = rows.find((row) => !Object.is(column[row], theirs[row]));
      if (id !== undefined) return `${name} of entity ${id}: ${column[id]} and ${theirs[id]}`;
    }
  }
}

const eventNumbers = (world) => {
  const { rows, count } = getEvents(world);
  return Buffer.from(rows.buffer, 0, count * EventField.stride * 8);
};

/** `start(options)` builds a world with those options, and returns it with a function that plays one tick of it. */
export function expectSameAsReference(start, ticks) {
  const [usual, reference] = [start({}), start({ reference: true })];
  for (let tick = 0; tick < ticks; tick++) {
    usual.play(tick);
    reference.play(tick);
    expect(firstDifference(usual.world, reference.world), `after tick ${tick}`).toBeUndefined();
    if (!eventNumbers(usual.world).equals(eventNumbers(reference.world)))
      expect(readEvents(usual.world), `the events of tick ${tick}`).toEqual(readEvents(reference.world));
  }
}
