// Chooses the region that a probe's cache holds. Any choice gives the same answers; a good one lasts many ticks.
import { AXIS, MOVE, RADIUS, REACH } from '../exchange';
import { catchUp, covers, fullness, hasOverflowed, refill, roominessOf, setRoominess } from './cache';
import { cache, PADDING, sweptHigh, sweptLow } from './candidates';
import { toWorld } from './frame';
import { add, all, least, most, scaled, sub, vector } from './lanes';
import { read, readVector } from './scratch';

// A region's margins double with each step of roominess.
const TIGHTEST = -2;
const ROOMIEST = 2;
/** The margin on every side at roominess zero, in radii. */
const MARGIN: f32 = 0.8;
/** How far the region reaches ahead at roominess zero, in moves. */
const MOVES_AHEAD: f32 = 10;
/** The longest reach ahead, in margins, so that a fast probe does not cache a whole street. */
const FURTHEST_AHEAD: f32 = 4;
/** A cache less full than this gets a roomier region next time. */
const SPARSE: f32 = 0.4;

/** Makes the cache cover the capsule's move and a probe `REACH` below it. */
export function gather(): void {
  const radius = f32(read(RADIUS)) + PADDING;
  const move = toWorld(readVector(MOVE));
  const axis = toWorld(vector(0, f32(read(AXIS)), 0));
  const below = toWorld(vector(0, -f32(read(REACH)), 0));
  const low = add(sweptLow(axis, move), least(below, all(0)));
  const high = add(sweptHigh(axis, move), most(below, all(0)));
  if (covers(cache, low, high, radius) || (catchUp(cache) && covers(cache, low, high, radius))) return;
  moveRegion(low, high, radius, move);
}

function moveRegion(low: v128, high: v128, radius: f32, move: v128): void {
  let roominess = roominessOf(cache);
  while (true) {
    const size = f32(1 << (roominess - TIGHTEST)) / f32(1 << -TIGHTEST);
    const margin = all(size * MARGIN * radius);
    const ahead = scaled(move, size * MOVES_AHEAD);
    const behindLow = least(most(ahead, scaled(margin, -FURTHEST_AHEAD)), all(0));
    const aheadHigh = most(least(ahead, scaled(margin, FURTHEST_AHEAD)), all(0));
    refill(cache, add(sub(low, margin), behindLow), add(add(high, margin), aheadHigh), radius);
    if (!hasOverflowed(cache) || roominess === TIGHTEST) break;
    roominess--;
  }
  const sparse = !hasOverflowed(cache) && fullness(cache) < SPARSE;
  setRoominess(cache, sparse ? min(roominess + 1, ROOMIEST) : roominess);
}
