// Finishes a sweep or a ground cast at once where only a level floor is near, as is usual in a built level.
// Such a floor cannot block a level move, and each of its triangles gives the same answer to the last bit.
import { CENTRE, FINISHED, FLAGS, RADIUS, REACH, SLOP } from '../query-layout';
import { writeFace } from './best';
import { addressOf, flatYOf, harmlessOf, markHarmless, setFlatY } from './cache';
import { doubtOf, isPlain, positionOf } from './collider';
import { TOUCHING } from './contact';
import { countMeasurement } from './counts';
import { UNDERFOOT } from './drop';
import { all, allThree, dots, sub, upright, vector, yOf } from './lanes';
import { isSeen, read, readMove, readWhole, readWide, writeWhole } from './question';
import { cornersOf, planesOf } from './triangle';
import { localCentre } from './view';

/** Metres. A level triangle this near to the foot is its floor, and anything twice as far below can be ignored. */
const NEAR: f32 = 1e-3;

/** Sorts a triangle of the mesh in view, by its lowest and highest corners, as the cache is filled. @inline */
export function noteHeights(cache: usize, index: i32, owner: usize, low: f32, high: f32): void {
  const foot = yOf(localCentre) - read(RADIUS);
  if (low === high && abs(high - foot) < NEAR && Number.isNaN(flatYOf(cache))) setFlatY(cache, high);
  if ((low === high && high === flatYOf(cache)) || high < foot - 2 * NEAR - doubtOf(owner)) markHarmless(cache, index);
}

/** Whether a sweep is certainly clear of the entries near it, in a cache with one mesh. @inline */
export function sweepsOverFlat(cache: usize, entries: u64): bool {
  return !(entries & ~harmlessOf(cache)) && yOf(readMove()) === 0 && read(SLOP) >= 4 * UNDERFOOT && isOnFlat(cache);
}

/** Finishes a ground cast from the entries near it, in a cache with one mesh. False, with nothing written, if it cannot. @inline */
export function castOnFlat(cache: usize, entries: u64): bool {
  const owner = addressOf(cache, 0);
  if (entries & ~harmlessOf(cache) || !isOnFlat(cache) || !isSeen(owner) || read(REACH) <= UNDERFOOT) return false;
  if (!isOverFloor(cache, owner, entries)) return false;
  countMeasurement();
  writeWhole(FLAGS, readWhole(FLAGS) | FINISHED);
  const fall = fallToFlat(cache);
  writeFace(owner, fall, upright(-fall - read(RADIUS)), upright(1));
  return true;
}

/** @inline */
function isOnFlat(cache: usize): bool {
  return abs(fallToFlat(cache)) <= UNDERFOOT && isPlain(addressOf(cache, 0));
}

/** Rounded as `view.ts` would round it. @inline */
function fallToFlat(cache: usize): f32 {
  const y = readWide(CENTRE + 1) - positionOf(addressOf(cache, 0), 1);
  return -(flatYOf(cache) - f32(y) - f32(y - f32(y)) + read(RADIUS));
}

/** @inline */
function isOverFloor(cache: usize, owner: usize, entries: u64): bool {
  const foot = vector(
    f32(readWide(CENTRE) - positionOf(owner, 0)),
    0,
    f32(readWide(CENTRE + 2) - positionOf(owner, 2)),
  );
  const inside = all(-2 * (doubtOf(owner) + TOUCHING));
  let over = 0;
  for (let left = entries; left; left &= left - 1) {
    const triangle = addressOf(cache, i32(ctz(left)));
    const beyond = sub(dots(foot, planesOf(triangle, 0), all(0), planesOf(triangle, 2)), planesOf(triangle, 3));
    over |= i32(allThree(v128.and(f32x4.lt(beyond, inside), f32x4.eq(cornersOf(triangle, 1), all(flatYOf(cache))))));
  }
  return over !== 0;
}
