import { describe, expect, test } from 'vitest';
import * as api from '../../../src/index.ts';
import { createSampleWorld } from '../../samples/set-up.js';
import { expectContents, readContents, readSample, scribbleOn } from './samples.js';

const SAMPLES = [
  ['state-v1.bin', 'state-v1'],
  ['state-v1-full.bin', 'state-v1-full'],
];

describe.each(SAMPLES)('%s', (file, contents) => {
  test.each([0, 13])('loads whole, value by value, with ids shifted by %i', (padding) => {
    const scene = createSampleWorld(api, { padding });
    scribbleOn(scene);
    api.loadState(scene.world, readSample(file), { map: (eid) => eid + padding });
    expectContents(scene, readContents(contents), padding);
  });
});

test('the full sample has a value that is not initial in every column of version 1', () => {
  const { columns } = readContents('state-v1-full');
  for (const [, name, initial] of String(readSample('state-v1-fields.txt')).matchAll(/(\S+):\d=(\S+)/g)) {
    const differs = (value) => value !== null && value !== Number(initial);
    expect(columns[name].some(differs), name).toBe(true);
  }
});
