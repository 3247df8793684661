import { addEntity } from 'bitecs';
import { addCollider } from '../../src/index.ts';
import { createScene } from './scene.js';

export const add = ({ world }, options) => addCollider(world, addEntity(world), options);

export const sceneWith = (options, sceneOptions) => {
  const scene = createScene(sceneOptions);
  return { ...scene, collider: add(scene, options) };
};
