// Finishes a sweep or a ground cast at once where only a level floor is near, as is usual in a built level.
// Such a floor cannot block a level move, and each of its triangles gives the same result to the last bit.
import { CENTRE, FINISHED, FLAGS, MIN_WALKABLE_NORMAL_Y, RADIUS, REACH, SLOP } from '../../query-layout';
import { errorBoundOf, isTranslatedMesh, isUniform, minWalkableNormalYOf, positionOf } from '../broadphase/collider';
import { countNarrowphaseTest } from '../counts';
import { cornersOf, planesOf, WALL_NORMAL_Y } from '../midphase/triangle';
import { writeFace } from '../narrowphase/best-contact';
import { TOUCHING } from '../narrowphase/contact';
import { localCentre } from '../narrowphase/primitive';
import { passesFilter, readF32, readF64, readI32, readMove, writeI32 } from '../query-slot';
import { dot, dots, minLane, pmax, splat, sub, upright, vector, xOf, yOf } from '../simd';
import { addressOf, flatYOf, harmlessOf, markHarmless, patchOf, setFlatY, setPatch, wallsOf } from './cache';

/** Metres. Most feet are this near to their floor already, so a ground cast looks no further at first. */
export const UNDERFOOT: f32 = 5e-5;
/** Metres. A level triangle this near to the foot is its floor, and anything twice as far below can be ignored. */
const NEAR: f32 = 1e-3;
/** Makes up for the rounding of a patch's squared radius. */
const SHRINK: f32 = 0.999;

/** Classifies a triangle of the current mesh, by its lowest and highest corners, as the cache is filled. @inline */
export function noteHeights(cache: usize, index: i32, collider: usize, low: f32, high: f32): void {
  const foot = yOf(localCentre) - readF32(RADIUS);
  if (low === high && abs(high - foot) < NEAR && Number.isNaN(flatYOf(cache))) setFlatY(cache, high);
  if ((low === high && high === flatYOf(cache)) || high < foot - 2 * NEAR - errorBoundOf(collider))
    markHarmless(cache, index);
}

/** The entries that cannot block the sweep, in a cache with one mesh. @inline */
export function harmlessToSweep(cache: usize): u64 {
  return yOf(readMove()) === 0 && readF32(SLOP) >= 4 * UNDERFOOT && isOnFlat(cache) ? harmlessOf(cache) : 0;
}

/** The entries that are too steep for the ground cast, in a cache with one mesh. @inline */
export function harmlessToGroundCast(cache: usize): u64 {
  const collider = addressOf(cache, 0);
  const skipsWalls = minWalkableNormalYOf(collider, readF64(MIN_WALKABLE_NORMAL_Y)) >= WALL_NORMAL_Y;
  return skipsWalls && isTranslatedMesh(collider) ? wallsOf(cache) : 0;
}

/**
 * Finishes a ground cast from the nearby entries of a cache with one mesh.
 * False, with nothing written, if that takes the general code.
 * @inline */
export function castOnFlat(cache: usize, entries: u64): bool {
  const collider = addressOf(cache, 0);
  if (entries & ~harmlessOf(cache) || !isOnFlat(cache) || !passesFilter(collider) || readF32(REACH) <= UNDERFOOT)
    return false;
  if (!isUniform(collider) || !isOverFloor(cache, collider, entries)) return false;
  countNarrowphaseTest();
  writeI32(FLAGS, readI32(FLAGS) | FINISHED);
  const fall = fallToFlat(cache);
  writeFace(collider, fall, upright(-fall - readF32(RADIUS)), upright(1));
  return true;
}

/** @inline */
function isOnFlat(cache: usize): bool {
  return abs(fallToFlat(cache)) <= UNDERFOOT && isTranslatedMesh(addressOf(cache, 0));
}

/** The fall from the foot to the flat floor, rounded as `narrowphase/primitive.ts` rounds. @inline */
function fallToFlat(cache: usize): f32 {
  const y = readF64(CENTRE + 1) - positionOf(addressOf(cache, 0), 1);
  return -(flatYOf(cache) - f32(y) - f32(y - f32(y)) + readF32(RADIUS));
}

/**
 * Whether the foot is well within a triangle of the floor. The patch spares most ticks a cache miss on the triangles.
 * @inline */
function isOverFloor(cache: usize, collider: usize, entries: u64): bool {
  const foot = vector(
    f32(readF64(CENTRE) - positionOf(collider, 0)),
    0,
    f32(readF64(CENTRE + 2) - positionOf(collider, 2)),
  );
  const patch = patchOf(cache);
  const away = f32x4.replace_lane(sub(foot, patch), 1, 0);
  return dot(away, away) < yOf(patch) || findPatch(cache, collider, entries, foot);
}

/** Makes the patch the largest disc round the foot that is well within a triangle of the floor. False if there is none. @rare */
function findPatch(cache: usize, collider: usize, entries: u64, foot: v128): bool {
  let deepest = splat(0);
  for (let left = entries; left; left &= left - 1) {
    const triangle = addressOf(cache, i32(ctz(left)));
    const depths = sub(planesOf(triangle, 3), dots(foot, planesOf(triangle, 0), splat(0), planesOf(triangle, 2)));
    deepest = pmax(deepest, minLane(v128.and(depths, f32x4.eq(cornersOf(triangle, 1), splat(flatYOf(cache))))));
  }
  const radius = xOf(deepest) - 3 * (errorBoundOf(collider) + TOUCHING);
  if (!(radius > 0)) return false;
  setPatch(cache, f32x4.replace_lane(foot, 1, radius * radius * SHRINK));
  return true;
}
