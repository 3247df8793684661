export { Mode } from '../components/movement-mode';
export {
  addCharacter,
  type CharacterHit,
  type CharacterOptions,
  defineProfile,
  getHits,
  setProfile,
  teleport,
} from './characters';
export type { ColliderOptions } from './collider-options';
export { addCollider } from './colliders';
export { addLookInput, addMovementInput, type MovementInputOptions } from './input';
export type { ProfileOptions } from './profile-settings';
export { type Profiler, type ProfilerReport, startProfiler } from './profiler';
export type { CharacterComponents, CharacterWorld } from './state';
export { getTickFraction, stepCharacters, updateCharacters } from './step';
export type { Transform } from './transform';
export { disposeCharacters, type WorldOptions, withCharacters } from './world';
