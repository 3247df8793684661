import { expect } from 'vitest';
import * as api from '../../../src/index.ts';
import { checksum } from '../../../src/save/bytes.ts';
import { createSampleWorld } from '../../samples/set-up.js';
import { createEverything, playEverything } from '../../support/everything.js';
import { readSample } from './samples.js';

export function played(options, ticks) {
  const scene = createEverything(api, { count: 60, ...options });
  playEverything(api, scene, 0, ticks);
  return scene;
}

/** A sample world in which every kind of state is in use. */
export function loadedSample() {
  const scene = createSampleWorld(api);
  api.loadState(scene.world, readSample('state-v2.bin'));
  return scene;
}

/** The message of the error that loading throws, if any, having checked that the world is unchanged. */
export function refusalOf(world, bytes, options) {
  const before = api.saveState(world);
  try {
    api.loadState(world, bytes, options);
  } catch (error) {
    expect(Buffer.compare(api.saveState(world), before)).toBe(0);
    expect(error).toBeInstanceOf(RangeError);
    return error.message;
  }
}

/** Makes the last four bytes the right checksum for the rest. */
export function withChecksum(bytes) {
  const view = new DataView(bytes.buffer);
  view.setUint32(bytes.length - 4, checksum(view, bytes.length - 4), true);
  return bytes;
}
