// Makes a level of any three.js scene.
import { Box3 } from 'three';
import { findFloors } from './floors.js';
import { startNear, startOnMainFloor } from './spawning.js';

/** Metres below the level at which whoever has fallen off is put back. */
const FALL = 20;

export function levelOf(scene) {
  scene.traverse((child) => {
    child.castShadow = child.receiveShadow = child.isMesh === true;
  });
  const site = findFloors(scene);
  return {
    object: scene,
    solid: scene,
    start: startOnMainFloor(site),
    startNear: (point) => startNear(site, point),
    fallLimit: new Box3().setFromObject(scene).min.y - FALL,
    pools: [],
    ladders: [],
    lifts: [],
    crates: [],
  };
}
