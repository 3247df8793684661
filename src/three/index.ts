// bitecs-character/three: takes levels from three.js, and draws characters with it.
export { addObjectCollider, type ObjectColliderOptions } from './colliders';
export { CharacterHelper } from './helper';
export { type InstanceOptions, writeInstances } from './instances';
export { type RootMotion, type RootMotionOptions, takeRootMotion } from './root-motion';
export { TraceHelper, type TraceStep } from './trace';
export { type MeshFilter, type ObjectTriangles, trianglesOf } from './triangles';
