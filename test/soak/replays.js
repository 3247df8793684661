// Records excerpts of a scene, and plays them again: after a rollback, in a reference run or on two threads.
import { createHash } from 'node:crypto';
import { EventField, getEvents, loadState, saveState } from 'bitecs-character';

const EXCERPT_TICKS = 12;

/** Plays some ticks, and returns a digest of their events and of the state after them. */
function digestOf(game, from, afterTick) {
  const hash = createHash('sha1');
  for (let tick = from; tick < from + EXCERPT_TICKS; tick++) {
    game.play(tick);
    const { rows, count } = getEvents(game.world);
    hash.update(rows.slice(0, count * EventField.stride));
    afterTick?.();
  }
  return hash.update(saveState(game.world)).digest('hex');
}

/** Plays the ticks of an excerpt that begins at `from`, and calls `afterTick` after each. */
export function recordExcerpt(game, from, afterTick) {
  return { from, until: from + EXCERPT_TICKS, start: saveState(game.world), digest: digestOf(game, from, afterTick) };
}

export const fitsExcerpt = (from, ticks) => from + EXCERPT_TICKS <= ticks;

/** Whether a game of the same seed repeats an excerpt to the bit. */
export function repeats(game, { from, start, digest }) {
  loadState(game.world, start);
  return digestOf(game, from) === digest;
}
