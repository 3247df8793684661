export { EventField, EventType } from '../components/events';
export type { ProfileSettings } from '../components/profile';
export { addCharacter, type CharacterOptions, placeCharacter, teleport } from './characters';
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
} from './colliders';
export { type CustomMode, defineMode, type ModeOptions } from './custom-modes';
export { type CharacterEvent, type Events, getEvents, getOverlaps, readEvents, traceCharacter } from './events';
export { addForce, addImpulse, type LaunchOptions, launch, setGravity } from './forces';
export { type FreePositionOptions, findFreePosition } from './free-position';
export { addSystem, type SystemName, type SystemOptions } from './game-systems';
export { addLookInput, addMovementInput, type MovementInputOptions, takeMovementInput } from './input';
export { Mode } from './mode-numbers';
export type { ModeTools } from './mode-tools';
export { type ModeRef, setHoming, setMode, setNavMesh } from './modes';
export type { ProfileOptions } from './profile-settings';
export { type Profiler, type ProfilerOptions, type ProfilerReport, startProfiler } from './profiler';
export { defineProfile, getProfile, setProfile, updateProfile } from './profiles';
export { overlap, type QueryFilter, type QueryHit, type QueryShape, raycast, sweep } from './queries';
export { captureSurroundings, replayTicks, type Surroundings } from './replay';
export { resizeCapsule } from './resizing';
export {
  addMotionSource,
  addRootMotion,
  type MotionSourceOptions,
  type PathOptions,
  removeMotionSource,
  requestVelocity,
} from './root-motion';
export type { CharacterComponents, CharacterWorld, TickObserver } from './state';
export { type LoadOptions, loadState } from './state-format/load';
export { saveState } from './state-format/save';
export { getTickFraction, observeTicks, stepCharacters, updateCharacters } from './step';
export { threadsReady } from './threads/ready';
export type { Transform } from './transform';
export { disposeCharacters, type WorldOptions, withCharacters } from './world';
