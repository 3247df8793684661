// bitecs-character/three: takes levels from three.js, and draws characters with it.
export { addObjectCollider, type ObjectColliderOptions } from './colliders';
export { CharacterHelper } from './helper';
export { type InstanceOptions, writeInstances } from './instances';
export { TraceHelper, type TraceStep } from './trace';
export { type MeshFilter, type ObjectTriangles, trianglesOf } from './triangles';
