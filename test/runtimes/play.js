// What each runtime runs, as one bundle. A page posts its report to its server, and any other runtime prints it.
import * as api from '../../dist/index.js';
import { createEverything, playEverything } from '../support/everything.js';

const SEEDS = [1, 2, 3];
const TICKS = 600;
/** A difference may be forgotten later, as by a teleport, so the state counts all along the way. */
const TICKS_PER_SAVE = 10;

async function digest() {
  const saves = [];
  for (const seed of SEEDS) {
    const scene = createEverything(api, { seed });
    playEverything(api, scene, 0, TICKS, (tick) => {
      if ((tick + 1) % TICKS_PER_SAVE === 0) saves.push(api.saveState(scene.world));
    });
    api.disposeCharacters(scene.world);
  }
  const hash = await crypto.subtle.digest('SHA-256', await new Blob(saves).arrayBuffer());
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

const report = JSON.stringify(
  await digest().then(
    (digest) => ({ digest }),
    (error) => ({ error: `${error}\n${error.stack}` }),
  ),
);
if (globalThis.document) await fetch('/report', { method: 'POST', body: report });
else console.log(report);
