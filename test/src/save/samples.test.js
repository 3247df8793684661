import { describe, expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { createSampleWorld } from '../../samples/set-up.js';
import { internals } from '../../support/scene.js';
import { expectContents, nameToday, readContents, readSample, scribbleOn } from './samples.js';

const RELEASED_FIELDS = [...String(readSample('state-v1-fields.txt')).matchAll(/(\S+):\d=(\S+)/g)];

const SAMPLES = [
  ['state-v1.bin', 'state-v1'],
  ['state-v1-full.bin', 'state-v1-full'],
  ['state-v2.bin', 'state-v1-full'],
];

describe.each(SAMPLES)('%s', (file, contents) => {
  test.each([0, 13])('loads whole, value by value, with ids shifted by %i', (padding) => {
    const scene = createSampleWorld(api, { padding });
    scribbleOn(scene);
    api.loadState(scene.world, readSample(file), { map: (eid) => eid + padding });
    expectContents(scene, readContents(contents), padding);
  });

  test('loses nothing when it is saved again in the current format', () => {
    const [first, second] = [createSampleWorld(api), createSampleWorld(api)];
    api.loadState(first.world, readSample(file));
    scribbleOn(second);
    api.loadState(second.world, api.saveState(first.world));
    expectContents(second, readContents(contents));
  });
});

test('the full sample has a value that is not initial in every column of version 1', () => {
  const { columns } = readContents('state-v1-full');
  for (const [, name, initial] of RELEASED_FIELDS) {
    const differs = (value) => value !== null && value !== Number(initial);
    expect(columns[name].some(differs), name).toBe(true);
  }
});

test('no released column has changed its initial value, which saves leave out', () => {
  const fields = internals(createSampleWorld(api).world).saveLayout.groups.flatMap((group) => group.fields);
  for (const [, released, initial] of RELEASED_FIELDS) {
    const name = nameToday(released);
    if (name !== null) expect(fields.find((field) => field.name === name).initial, name).toBe(Number(initial));
  }
});
