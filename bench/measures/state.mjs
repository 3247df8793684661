// Saving and loading a whole walking crowd, between its ticks.
import { loadState, saveState } from 'bitecs-character';
import { startCrowd, warmUp } from '../support/crowd.mjs';
import { median, timeOf } from '../support/timing.mjs';

const ROUNDS = 40;

export async function measure(job) {
  const crowd = await startCrowd(job);
  const { world } = crowd.controller;
  warmUp(crowd, job);
  // The ticks are timed first, since a load may leave work for the tick after it.
  const tickMs = median(Array.from({ length: ROUNDS }, () => crowd.tick().stepMs));
  const [saves, loads, ticksAfter] = [[], [], []];
  let bytes;
  for (let round = 0; round < ROUNDS; round++) {
    saves.push(
      timeOf(() => {
        bytes = saveState(world);
      }),
    );
    loads.push(timeOf(() => loadState(world, bytes)));
    ticksAfter.push(crowd.tick().stepMs);
  }
  return { tickMs, saveMs: median(saves), loadMs: median(loads), tickAfterMs: median(ticksAfter), size: bytes.length };
}
