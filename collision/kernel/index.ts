// The collision kernel, in AssemblyScript. `collision/instance.ts` gives these exports their TypeScript types.
import { writePackingTable } from './packing';
import { setScratch } from './scratch';

export { addCollider, createLevel, moveCollider, removeCollider, useLevel } from './broadphase/level';
export { createCaches, useCaches } from './cache/cache';
export { takeNarrowphaseTests, takeSweeps } from './counts';
export { buildMesh, freeMesh, meshCoordinate } from './midphase/bvh-build';
export { castGroundBatch, sweepBatch } from './queries/batch';
export { findSweptBounds, surveyRegion } from './queries/bounds';
export { nextPassing, nextTouched } from './queries/overlap';
export { findDeepest } from './queries/penetration';
export { sweep } from './queries/sweep';
export { allocateAligned as allocate, createScratch, freeAligned as free } from './scratch';

export function useScratch(address: usize): void {
  setScratch(address);
  writePackingTable();
}

export { contactHeight, findContacts } from './crowd/contacts';
export { placeMembers, sortGrid } from './crowd/grid';
export {
  agentsAddress,
  contactBlockStride,
  contactsAddress,
  createCrowd,
  membersAddress,
  useCrowd,
} from './crowd/memory';
export { findNearest, listAround, nearestAddress } from './crowd/nearest';
export { holdBack, noteNewDrive, pushAndHoldBack, solvePressure } from './crowd/pressure';
export { castAtAgents, listEntered, listedAt, listTouching, measureContact, measureEntry } from './crowd/queries';
export { prefetchRooms, shareRoom } from './crowd/room';
export { sweepAgents } from './crowd/sweep';
