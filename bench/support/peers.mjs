import { startCrowd } from './crowd.mjs';

/** A crowd under the controller in `peers` that the job names. */
export async function startPeer({ controller = 'ours', ...job }) {
  const { create } = await import(`../peers/${controller}.mjs`);
  return startCrowd(job, create);
}
