// Reads the files in test/samples, and compares a world with what a sample held when it was saved.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { FORMER_COLUMNS } from '../../../components/former-columns.ts';
import { internals } from '../../support/scene.js';

export const readSample = (name) => readFileSync(new URL(`../../samples/${name}`, import.meta.url));
export const readContents = (name) => JSON.parse(readSample(`${name}.json`));

/** The column that a released one has become, or null if it is retired. */
export function nameToday(released) {
  const former = FORMER_COLUMNS.find(({ name }) => name === released);
  return former ? former.now : released;
}

export function columnNamed(world, name) {
  const [component, field] = name.split('.');
  return internals(world).components[component][field];
}

/** The rows of a column, with null wherever `expected` has null: a row that did not count when it was saved. */
const rowsLike = (expected, column, eids) => eids.map((eid, i) => (expected[i] === null ? null : column[eid]));

/** `padding` is how far the world's entity ids are from the sample's. */
export function expectContents({ world, eids, modes }, contents, padding = 0) {
  const { accumulated, sim, colliders } = internals(world);
  const shift = (eid) => eid && eid + padding;
  for (const [released, values] of Object.entries(contents.columns)) {
    const name = nameToday(released);
    if (name === null) continue;
    const expected = name === 'FloorState.collider' ? values.map(shift) : values;
    expect(rowsLike(values, columnNamed(world, name), eids), name).toEqual(expected);
  }
  for (const [i, state] of contents.modes.entries()) {
    for (const [field, values] of Object.entries(state))
      expect(rowsLike(values, modes[i].state[field], eids), field).toEqual(values);
  }
  const volumesOf = (eid) => Array.from({ length: sim.overlaps.count(eid) }, (_, i) => sim.overlaps.at(eid, i));
  expect(eids.map(volumesOf)).toEqual(contents.overlaps.map((volumes) => volumes.map(shift)));
  const numbersOf = ({ position, rotation }) => [...position.toArray(), ...rotation.toArray()];
  const poses = colliders.movable().map(({ id, pose, target }) => [id - padding, ...[pose, target].flatMap(numbersOf)]);
  expect(poses).toEqual(contents.poses);
  expect(accumulated).toBe(contents.frameTime);
}

/** Fills every saved column with a value that is no column's initial one, so that a load has to write them all. */
export function scribbleOn({ world, modes }) {
  for (const { fields } of internals(world).saveLayout.groups) for (const { column } of fields) column.fill(77);
  for (const { state } of modes) for (const column of Object.values(state)) column.fill(77);
}
