// The collision kernel, in AssemblyScript. `collision/instance.ts` gives these exports their TypeScript types.
export { createCaches, useCaches } from './cache';
export { takeMeasurements, takeSweeps } from './counts';
export { drop } from './drop';
export { addCollider, createLevel, moveCollider, removeCollider, useLevel } from './level';
export { nextPassing, nextTouched } from './list';
export { buildMesh } from './mesh-build';
export { nearest } from './nearest';
export { allocateAligned as allocate, createScratch, freeAligned as free, useScratch } from './scratch';
export { sweep } from './sweep';
