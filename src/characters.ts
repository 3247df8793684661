import { quat, type ReadonlyQuat, type ReadonlyVec3 } from 'gl-matrix';
import { Hit } from '../collision/probe';
import type { VectorColumns } from '../collision/vec3';
import type { Components } from '../components';
import { Capsule } from '../components/capsule';
import { MAX_HEIGHT, MIN_RADIUS } from '../components/limits';
import { between, checkedLater, checkOptions, quaternion, reject, vector } from './checks';
import { createProfile, type ProfileOptions } from './profile-settings';
import { type CharacterWorld, type State, stateForCharacter, stateForEntity, stateOf } from './state';

export interface CharacterOptions {
  /** Of the feet. */
  position: ReadonlyVec3;
  rotation?: ReadonlyQuat | undefined;
  /** The default is 0.35 m. */
  radius?: number | undefined;
  /** With both caps. The default is 1.8 m. */
  height?: number | undefined;
  /** From `defineProfile`. */
  profile?: number | undefined;
}

const CHECKS = {
  position: vector,
  rotation: quaternion,
  radius: between(MIN_RADIUS, MAX_HEIGHT / 2),
  height: between(2 * MIN_RADIUS, MAX_HEIGHT),
  profile: checkedLater,
};

/** Returns a number that stands for these settings in this world. */
export function defineProfile(world: CharacterWorld, options: ProfileOptions = {}): number {
  return stateOf(world).sim.profiles.push(createProfile(options)) - 1;
}

/** Makes an entity, or a prefab, a character. On one that is a character already, it starts afresh. */
export function addCharacter(world: CharacterWorld, eid: number, options: CharacterOptions): number {
  const state = stateForEntity(world, eid);
  checkOptions('addCharacter', options, CHECKS);
  const { position, rotation, radius = Capsule.radius[1], height = Capsule.height[1], profile = 0 } = options;
  vector('position', position);
  if (height < 2 * radius) reject('height', `at least twice the radius, ${2 * radius}`, height);
  checkProfile(state, profile);

  const { components: c } = state;
  state.roster.enrol(eid, () => {
    moveTo(c, eid, position, rotation);
    c.Capsule.radius[eid] = c.Last.radius[eid] = radius;
    c.Capsule.height[eid] = c.Last.height[eid] = height;
    c.MovementMode.profile[eid] = c.Last.profile[eid] = profile;
  });
  return eid;
}

export function setProfile(world: CharacterWorld, eid: number, profile: number): void {
  const state = stateForCharacter(world, eid);
  checkProfile(state, profile);
  state.components.MovementMode.profile[eid] = profile;
}

function checkProfile({ sim }: State, profile: number): void {
  if (!Number.isInteger(profile) || !sim.profiles[profile])
    reject('profile', 'a number that defineProfile returned for this world', profile);
}

/** Moves a character without sweeping. It keeps its velocity, and finds its floor in the next tick. */
export function teleport(world: CharacterWorld, eid: number, position: ReadonlyVec3, rotation?: ReadonlyQuat): void {
  const { components } = stateForCharacter(world, eid);
  vector('position', position);
  if (rotation !== undefined) quaternion('rotation', rotation);
  moveTo(components, eid, position, rotation);
}

function moveTo(c: Components, eid: number, position: ReadonlyVec3, rotation: ReadonlyQuat | undefined): void {
  for (const columns of [c.Position, c.Last, c.RenderPosition]) setRow(columns, eid, position);
  c.Last.placed[eid] = 0;
  if (!rotation) return;
  const unit = quat.normalize([0, 0, 0, 1], rotation);
  for (const columns of [c.Rotation, c.RenderRotation]) {
    setRow(columns, eid, unit);
    columns.w[eid] = unit[3];
  }
}

function setRow(columns: VectorColumns, eid: number, values: ArrayLike<number>): void {
  columns.x[eid] = values[0];
  columns.y[eid] = values[1];
  columns.z[eid] = values[2];
}

export interface CharacterHit {
  collider: number;
  point: [number, number, number];
  /** From the point towards the character. */
  normal: [number, number, number];
}

/** The walls and ceilings that a character met in the last tick, and any floor that it landed on, in order. */
export function getHits(world: CharacterWorld, eid: number): CharacterHit[] {
  const { components, sim } = stateForCharacter(world, eid);
  const hit = new Hit();
  return Array.from({ length: components.Contacts.hitCount[eid] }, (_, index) => {
    sim.hitLog.read(eid, index, hit);
    const { point, normal } = hit;
    return { collider: hit.entity, point: [point.x, point.y, point.z], normal: [normal.x, normal.y, normal.z] };
  });
}
