// Stages with a navmesh and followers.
import { defineGoal, setGoal, setNavMesh } from '../../src/index.ts';
import { sheets } from './layout.js';
import { SKIN } from './scene.js';
import { times } from './shapes.js';
import { createStage } from './stage.js';

/** A floor, with a navmesh of level rectangles `[x0, x1, z0, z1, y]`. */
export function stageWith(rectangles, options) {
  const stage = createStage(options);
  setNavMesh(stage.world, sheets(...rectangles));
  return stage;
}

/** Squares of one metre from the origin, `size` to a side, but for those that `isWall(x, z)`. */
export const squares = (size, isWall = () => false) =>
  times(size * size, (i) => [i % size, Math.floor(i / size)])
    .filter(([x, z]) => !isWall(x, z))
    .map(([x, z]) => [x, x + 1, z, z + 1, 0]);

/** A character at `[x, z]` that follows a goal, which is a number or the options for a new one. */
export function follow(stage, [x, z], goal, settings) {
  const actor = stage.spawn([x, SKIN, z], settings);
  actor.goal = typeof goal === 'number' ? goal : defineGoal(stage.world, goal);
  setGoal(stage.world, actor.eid, actor.goal);
  return actor;
}
