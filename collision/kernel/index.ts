// The collision kernel, in AssemblyScript. `collision/instance.ts` gives these exports their TypeScript types.
export { createCaches } from './cache';
export { drop } from './drop';
export { addCollider, createLevel, levelVersion, removeCollider } from './level';
export { buildMesh } from './mesh-build';
export { nearest } from './nearest';
export { allocateAligned as allocate, createScratch, freeAligned as free } from './scratch';
export { sweep } from './sweep';
