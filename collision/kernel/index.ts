// The collision kernel, in AssemblyScript. `collision/instance.ts` gives these exports their TypeScript types.
import { writePackingTable } from './mesh-walk';
import { setScratch } from './scratch';

export { castGroundBatch, sweepBatch } from './batch';
export { createCaches, useCaches } from './cache';
export { takeNarrowphaseTests, takeSweeps } from './counts';
export { addCollider, createLevel, moveCollider, removeCollider, useLevel } from './level';
export { nextPassing, nextTouched } from './list';
export { buildMesh, freeMesh } from './mesh-build';
export { nearest } from './nearest';
export { allocateAligned as allocate, createScratch, freeAligned as free } from './scratch';
export { sweep } from './sweep';

export function useScratch(address: usize): void {
  setScratch(address);
  writePackingTable();
}
