// Plays one scene before all the oracles, and then plays parts of it again in other ways.
import { disposeCharacters, threadsReady } from 'bitecs-character';
import { createRandom } from '../support/random.js';
import { createGame } from './game/game.js';
import { DENT, judgeCrowding } from './oracles/crowding.js';
import { judgeFalseHits } from './oracles/false-hits.js';
import { judgeLevel } from './oracles/level.js';
import { judgeMissedHits } from './oracles/missed-hits.js';
import { judgeModes } from './oracles/modes.js';
import { judgeSupport } from './oracles/support.js';
import { judgeVolumes } from './oracles/volumes.js';
import { fitsExcerpt, recordExcerpt, repeats } from './replays.js';
import { View } from './view.js';

const ORACLES = [judgeLevel, judgeCrowding, judgeFalseHits, judgeMissedHits, judgeSupport, judgeVolumes, judgeModes];
/** Ticks from one excerpt to the next, on average. */
const EXCERPT_EVERY = 800;
/** Starting a worker takes as long as a tenth of a scene, so one seed in this many is played on two threads. */
const THREADS_EVERY = 10;

/** Returns a function that is true for one call in `every`, on average. */
function createSampler(random, every) {
  let wait = 0;
  return () => {
    if (wait-- > 0) return false;
    wait = Math.floor(random(0, 2 * every - 1));
    return true;
  };
}

function describe({ eid, now: { x, y, z, mode } }) {
  return `entity ${eid} (mode ${mode} at ${[x, y, z].map((part) => part.toFixed(3))})`;
}

async function replayInTwin(scene, options, check) {
  const twin = createGame(scene, options);
  await threadsReady(twin.world);
  check(twin);
  disposeCharacters(twin.world);
}

/** The dear oracles judge one case in `judgeEvery`. Each fault has a `kind`, a `tick` and a `text`. */
export async function soak(scene, judgeEvery = 1) {
  const { seed, ticks } = scene;
  const random = createRandom(seed);
  const game = createGame(scene);
  const view = new View(game);
  const faults = [];
  const report = (kind, body, detail = '', other) =>
    faults.push({ kind, tick: view.tick, text: [body, other].filter(Boolean).map(describe).join(' and ') + ` ${detail}` });
  const oracles = ORACLES.map((create) => create(report, createSampler(random, judgeEvery)));
  const judge = () => {
    view.update();
    for (const oracle of oracles) oracle(view);
  };

  const excerpts = [];
  const wait = () => Math.floor(random(1, Math.min(2 * EXCERPT_EVERY, ticks / 2)));
  for (let next = wait(); view.tick + 1 < ticks; ) {
    if (view.tick + 1 === next && fitsExcerpt(next, ticks)) {
      excerpts.push(recordExcerpt(game, next, judge));
      next = view.tick + wait() + 1;
    } else {
      game.play(view.tick + 1);
      judge();
    }
  }

  const compare = (kind) => (other) => {
    for (const excerpt of excerpts)
      if (!repeats(other, excerpt)) faults.push({ kind, tick: excerpt.from, text: `by tick ${excerpt.until}` });
  };
  compare('a rollback differs')(game);
  disposeCharacters(game.world);
  await replayInTwin(scene, { reference: true }, compare('the reference run differs'));
  if (seed % THREADS_EVERY === 1) await replayInTwin(scene, { threads: 2 }, compare('two threads differ'));
  const [dents, others] = [true, false].map((wanted) => faults.filter(({ kind }) => (kind === DENT) === wanted));
  return { steps: ticks * game.cast.length, features: [...game.features], faults: others, dents };
}
