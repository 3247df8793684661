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
/** Starting a worker is slow, so one seed in this many is played on two threads. */
const THREADS_EVERY = 5;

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

/** Plays a whole game before the oracles, and returns excerpts from random places in it. */
function playAndJudge(game, { seed, ticks }, judgeEvery, faults) {
  const random = createRandom(seed);
  const view = new View(game);
  const report = (kind, body, detail = '', other) => {
    const who = [body, other].filter(Boolean).map(describe).join(' and ');
    faults.push({ kind, tick: view.tick, text: `${who} ${detail}` });
  };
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
  return excerpts;
}

/** Disposes of the game, and returns a fault for each excerpt that it did not repeat. */
async function replay(kind, game, excerpts) {
  await threadsReady(game.world);
  const failed = excerpts.filter((excerpt) => !repeats(game, excerpt));
  disposeCharacters(game.world);
  return failed.map(({ from, until }) => ({ kind, tick: from, text: `by tick ${until}` }));
}

/** The dear oracles judge one case in `judgeEvery`. Each fault and each dent has a `kind`, a `tick` and a `text`. */
export async function soak(scene, judgeEvery = 1) {
  const game = createGame(scene);
  const finds = [];
  const excerpts = playAndJudge(game, scene, judgeEvery, finds);
  finds.push(...(await replay('a rollback differs', game, excerpts)));
  finds.push(...(await replay('the reference run differs', createGame(scene, { reference: true }), excerpts)));
  if (scene.seed % THREADS_EVERY === 2)
    finds.push(...(await replay('two threads differ', createGame(scene, { threads: 2 }), excerpts)));
  const [dents, faults] = [true, false].map((wanted) => finds.filter(({ kind }) => (kind === DENT) === wanted));
  return { steps: scene.ticks * game.cast.length, features: [...game.features], faults, dents };
}
