// A crowd on a navmesh, and how far its members get into one another.
import { TUNING } from '../../test/support/crowd.js';
import { timeCrowd } from '../support/crowd.mjs';
import { startPeer } from '../support/peers.mjs';

const DIAMETER = 2 * TUNING.radius;

/** Metres, for each pair of capsules that overlap. */
function* overlaps({ count, places }) {
  const all = Array.from({ length: count }, (_, i) => places.subarray(3 * i, 3 * i + 3)).sort((a, b) => a[0] - b[0]);
  for (const [i, a] of all.entries()) {
    for (let j = i + 1; j < count && all[j][0] - a[0] < DIAMETER; j++) {
      const b = all[j];
      const above = Math.max(Math.abs(a[1] - b[1]) - (TUNING.height - DIAMETER), 0);
      const depth = DIAMETER - Math.hypot(a[0] - b[0], above, a[2] - b[2]);
      if (depth > 0) yield depth;
    }
  }
}

export async function measure(job) {
  const crowd = await startPeer(job);
  // The frames are searched afterwards, so that the search does not empty the processor's caches between ticks.
  const frames = [];
  const result = timeCrowd(crowd, job, () => frames.push({ count: crowd.count, places: crowd.places.slice() }));
  const depths = frames.flatMap((frame) => [...overlaps(frame)]);
  return {
    ...result,
    deepest: depths.reduce((a, b) => Math.max(a, b), 0),
    summed: depths.reduce((a, b) => a + b, 0) / frames.length,
  };
}
