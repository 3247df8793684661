// Answers a sweep and its drop at once where only a level floor is near, as is usual in a built level.
// Such a floor cannot block a level move, and each of its triangles gives the same answer to the last bit.
import { END, FLAGS, RADIUS, SLOP, THEN_DROPS } from '../query-layout';
import { writeFace } from './best';
import { addressOf, flatYOf, harmlessOf, markHarmless, setFlatY } from './cache';
import { doubtOf, isPlain, positionOf } from './collider';
import { TOUCHING } from './contact';
import { countMeasurement } from './counts';
import { UNDERFOOT } from './drop';
import { all, allThree, dots, sub, upright, vector, yOf } from './lanes';
import { isSeen, moveToEnd, read, readMove, readWhole, readWide, writeWhole } from './question';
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

/** For a record that `THEN_DROPS`, and the entries near it of a cache with one mesh. False, with nothing written, if it cannot. @inline */
export function answerOnFlat(cache: usize, entries: u64): bool {
  if (entries & ~harmlessOf(cache)) return false;
  const owner = addressOf(cache, 0);
  // As `view.ts` would work it out.
  const y = readWide(END + 1) - positionOf(owner, 1);
  const fall = -(flatYOf(cache) - f32(y) - f32(y - f32(y)) + read(RADIUS));
  if (
    !(abs(fall) <= UNDERFOOT) ||
    yOf(readMove()) !== 0 ||
    read(SLOP) < 4 * UNDERFOOT ||
    !isPlain(owner) ||
    !isSeen(owner)
  )
    return false;
  if (!isOverFloor(cache, owner, entries)) return false;

  countMeasurement();
  moveToEnd();
  writeWhole(FLAGS, readWhole(FLAGS) & ~THEN_DROPS);
  writeFace(owner, fall, upright(-fall - read(RADIUS)), upright(1));
  return true;
}

/** @inline */
function isOverFloor(cache: usize, owner: usize, entries: u64): bool {
  const foot = vector(f32(readWide(END) - positionOf(owner, 0)), 0, f32(readWide(END + 2) - positionOf(owner, 2)));
  const inside = all(-2 * (doubtOf(owner) + TOUCHING));
  let over = 0;
  for (let left = entries; left; left &= left - 1) {
    const triangle = addressOf(cache, i32(ctz(left)));
    const beyond = sub(dots(foot, planesOf(triangle, 0), all(0), planesOf(triangle, 2)), planesOf(triangle, 3));
    over |= i32(allThree(v128.and(f32x4.lt(beyond, inside), f32x4.eq(cornersOf(triangle, 1), all(flatYOf(cache))))));
  }
  return over !== 0;
}
