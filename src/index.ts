export { EventField, EventType } from '../components/events';
export type { ProfileSettings } from '../components/profile';
export { getBase } from './api/base';
export { addCharacter, type CharacterOptions, placeCharacter, teleport } from './api/characters';
export { type ColliderPose, getColliderPose } from './api/collider-pose';
export {
  addCollider,
  addVolume,
  type ColliderOptions,
  type ColliderSettings,
  defineMesh,
  moveCollider,
  releaseMesh,
  type SharedMesh,
  updateCollider,
  type VolumeOptions,
} from './api/colliders';
export { type CustomMode, defineMode, type ModeOptions } from './api/custom-modes';
export { type CharacterEvent, type Events, getEvents, getOverlaps, readEvents, traceCharacter } from './api/events';
export { type FindCharactersOptions, findCharacters } from './api/find-characters';
export { addForce, addImpulse, type LaunchOptions, launch, setGravity } from './api/forces';
export { type FreePositionOptions, findFreePosition } from './api/free-position';
export { defineGoal, type GoalOptions, removeGoal, setGoal, updateGoal } from './api/goals';
export { addLookInput, addMovementInput, type MovementInputOptions, takeMovementInput } from './api/input';
export { Mode } from './api/mode-numbers';
export type { ModeTools } from './api/mode-tools';
export { type ModeRef, setHoming, setMode, setNavMesh } from './api/modes';
export {
  addMotionSource,
  clearMotionSources,
  type MotionSourceOptions,
  removeMotionSource,
} from './api/motion-sources';
export { type CharacterPose, withPoses } from './api/posing';
export { startProfiler } from './api/profiler';
export { defineProfile, getProfile, setProfile, updateProfile } from './api/profiles';
export { overlap, type QueryFilter, type QueryHit, type QueryShape, raycast, sweep } from './api/queries';
export { captureSurroundings, replayTicks, type Surroundings } from './api/replay';
export { type PathOptions, requestVelocity } from './api/request-velocity';
export { resizeCapsule } from './api/resizing';
export { addRootMotion } from './api/root-motion';
export { describeShape, type ShapeDescription } from './api/shape-description';
export { getStaticTriangles } from './api/static-triangles';
export { getTickFraction, observeTicks, stepCharacters, updateCharacters } from './api/step';
export { addSystem, type SystemOptions } from './api/systems';
export { threadsReady } from './api/threads';
export { disposeCharacters, type WorldOptions, withCharacters } from './api/world';
export type { ProfileOptions } from './options/profile';
export type { Profiler, ProfilerOptions, ProfilerReport } from './profiler/report';
export type { SystemName } from './runtime/game-system';
export type { CharacterComponents, CharacterWorld, TickObserver } from './runtime/runtime';
export type { Transform } from './runtime/transform';
export { type LoadOptions, loadState } from './save/load';
export { saveState } from './save/save';
