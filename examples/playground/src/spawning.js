import { findFreePosition, raycast } from 'bitecs-character';
import { MathUtils } from 'three';

const TRIES = 20;
const DOWN = [0, -1, 0];
/** The least `y` of the normal of a place to stand. */
const LEVEL_ENOUGH = 0.9;

/** A random place to stand, within `reach` metres of the level's spawn along each axis, or null. */
export function findGround(world, { spawn, bounds: { min, max }, spawnCeiling }, reach) {
  const around = (centre, low, high) =>
    MathUtils.randFloat(Math.max(centre - reach, low), Math.min(centre + reach, high));
  for (let i = 0; i < TRIES; i++) {
    const above = [around(spawn[0], min.x, max.x), max.y + 1, around(spawn[2], min.z, max.z)];
    const hit = raycast(world, above, DOWN, max.y - min.y + 2);
    if (!hit || hit.normal[1] < LEVEL_ENOUGH || hit.point[1] > spawnCeiling) continue;
    const free = findFreePosition(world, { position: hit.point }, { maxDistance: 0.1 });
    if (free) return free;
  }
  return null;
}
