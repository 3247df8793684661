// One controller on one crowd.
import { startCrowd, timeCrowd } from '../support/crowd.mjs';

export async function measure(job) {
  const crowd = await startCrowd(job);
  const result = timeCrowd(crowd, job);
  crowd.controller.dispose();
  return { ...result, buildMs: crowd.buildMs };
}
