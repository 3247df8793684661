// One controller on one crowd.
import { timeCrowd } from '../support/crowd.mjs';
import { startPeer } from '../support/peers.mjs';

export async function measure(job) {
  const crowd = await startPeer(job);
  const result = timeCrowd(crowd, job);
  crowd.controller.dispose();
  return { ...result, buildMs: crowd.buildMs };
}
