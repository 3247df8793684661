// One world after another in one thread, as when a game changes level.
import { startCrowd, timeCrowd } from '../support/crowd.mjs';

export async function measure({ worlds, ...job }) {
  const results = [];
  for (let i = 0; i < worlds; i++) {
    const crowd = await startCrowd(job);
    const firstTickMs = crowd.tick().stepMs;
    const spawnMicros = (1000 * crowd.spawnMs) / crowd.count;
    results.push({ ...timeCrowd(crowd, job), firstTickMs, spawnMicros });
    crowd.controller.dispose();
  }
  return results;
}
