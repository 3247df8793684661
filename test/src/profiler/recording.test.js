import { expect, test } from 'vitest';
import { startProfiler } from '../../../src/index.ts';
import { createScene } from '../../support/scene.js';

const running = (options) => createScene(options).hold(1, 0).setVelocity(5, 0, 0);

test('the profiler names each system and changes no result', () => {
  const scene = running();
  const profiler = startProfiler(scene.world);
  expect(scene.step(7)).toEqual(running().step(7));
  const { ticks, systems } = profiler.stop();
  expect(ticks).toBe(7);
  expect(systems.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['input', 'velocity', 'sweep-and-slide', 'floor', 'rotation']),
  );
});
