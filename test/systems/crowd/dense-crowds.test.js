import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

async function play(scene) {
  const { stdout } = await promisify(execFile)(process.execPath, ['test/support/dense-scenes.js', scene]);
  return JSON.parse(stdout);
}

test.each([
  ['1,000 pressing through one door all get through', 'door'],
  ['500 swapping sides of a circle all arrive', 'circle'],
  ['two streams pass in a corridor', 'corridor'],
])('%s, with no fault and no trembling', { timeout: 600_000 }, async (_name, scene) => {
  const { left, overlap, penetration, trembles } = await play(scene);
  expect([left, penetration]).toEqual([0, 0]);
  expect(overlap).toBeLessThan(0.02);
  // The share of all steps that take back the one before. A trembling crowd would be near 1.
  expect(trembles).toBeLessThan(0.005);
});

test.each([
  ['1,000 spawned at one point', 'pile'],
  ['200 spawned in a corner', 'cornered'],
])('%s come apart, no faster than they could walk', { timeout: 600_000 }, async (_name, scene) => {
  const { finalOverlap, fastest, penetration } = await play(scene);
  expect(finalOverlap).toBeLessThan(0.02);
  expect(fastest).toBeLessThan(5.001);
  expect(penetration).toBe(0);
});
