import { setMode } from '../../src/index.ts';
import { createScene } from './scene.js';

export function inMode(mode, options) {
  const scene = createScene({ position: [0, 5, 0], ...options });
  setMode(scene.world, scene.eid, mode);
  return scene;
}

export const modeOf = (scene) => scene.MovementMode.mode[scene.eid];

export const rise = (scene, y) => {
  scene.Input.y[scene.eid] = y;
  return scene;
};
