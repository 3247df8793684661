import { readEvents } from '../../src/index.ts';
import { createScene } from './scene.js';
import { times } from './shapes.js';

export const record = (scene, ticks, type) => times(ticks, () => scene.step() && readEvents(scene.world, type)).flat();

export const settled = (options) => {
  const scene = createScene(options);
  scene.step(5);
  return scene;
};
