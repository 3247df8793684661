// The median time from triangles to a world that is ready for characters.
import { startPeer } from '../support/peers.mjs';
import { median } from '../support/timing.mjs';

export async function measure({ controller, mesh, builds }) {
  const times = [];
  for (let i = 0; i < builds; i++) {
    const crowd = await startPeer({ controller, mesh, spawns: [[0, 50, 0]] });
    times.push(crowd.buildMs);
    crowd.controller.dispose();
  }
  return { ms: median(times) };
}
