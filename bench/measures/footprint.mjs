// The memory of a walking crowd's process, with bitECS's own records of the entities.
import { disposeCharacters } from 'bitecs-character';
import { startCrowd, warmUp } from '../support/crowd.mjs';
import { memoryInUse } from '../support/memory.mjs';

async function walkedWorld(job) {
  const crowd = await startCrowd(job);
  warmUp(crowd, job);
  return crowd.controller.world;
}

export async function measure(job) {
  const before = memoryInUse();
  const world = await walkedWorld(job);
  const after = memoryInUse();
  disposeCharacters(world);
  return { bytes: after.script - before.script + after.reserved, resident: after.resident - before.resident };
}
