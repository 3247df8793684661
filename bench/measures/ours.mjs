// This package on one crowd. It needs nothing of Node's, so that it can be bundled and run in a page.
import { startCrowd, timeCrowd } from '../support/crowd.mjs';

export const measure = async (job) => timeCrowd(await startCrowd(job), job);
