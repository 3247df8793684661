import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import type { Geometry, Mesh } from '../../collision/level';
import { MESH, STATIC } from '../../collision/query-layout';
import { countTriangles, type Heightfield, heightfieldTriangles, type Triangles } from '../../collision/triangles';
import { Vec3 } from '../../math/vec3';
import { setPose } from '../colliders/instance';
import { type Check, checkOptions, type Optional, quaternion, reject, vector } from '../options/checks';
import {
  DEFAULTS,
  type Filling,
  PLACEMENT_CHECKS,
  type Placement,
  type Settings,
  SURFACE_CHECKS,
  type Surface,
  VOLUME_CHECKS,
  withOptions,
} from '../options/colliders';
import {
  checkHeightfield,
  checkTriangles,
  chosenShape,
  SOLID_CHECKS,
  type SolidOptions,
  solidOf,
} from '../options/shapes';
import { type CharacterWorld, type State, stateForEntity, stateOf } from '../runtime/runtime';

/** From `defineMesh`. */
export interface SharedMesh {
  readonly triangles: number;
}

type Scaled = {
  /** One factor, or one for each axis. A negative one mirrors. */
  scale?: number | ReadonlyVec3 | undefined;
};

export type ColliderSettings = Optional<Placement & Surface>;
export type ColliderOptions = ColliderSettings &
  (SolidOptions | (Scaled & ({ mesh: Triangles | SharedMesh } | { heightfield: Heightfield })));
export type VolumeOptions = Optional<Placement & Filling> & SolidOptions;

const SOLIDS = Object.keys(SOLID_CHECKS);
/** The kernel divides by a scale. */
const LEAST_SCALE = 1e-6;

const scaleOf = (scale: unknown = 1): unknown => (typeof scale === 'number' ? [scale, scale, scale] : scale);

const checkScale: Check = (name, value) => {
  vector(name, scaleOf(value));
  if (Array.from(scaleOf(value) as number[]).some((factor) => Math.abs(factor) < LEAST_SCALE))
    reject(name, 'other than zero', value);
};

/** Builds a mesh once, for any number of colliders. It stays in memory until `releaseMesh` and the last of those. */
export function defineMesh(world: CharacterWorld, triangles: Triangles): SharedMesh {
  const state = stateOf(world);
  checkTriangles('mesh', triangles);
  const shared = Object.freeze({ triangles: countTriangles(triangles) });
  state.meshes.set(shared, build(state, triangles));
  return shared;
}

/** Says that no more colliders will be made from a mesh. */
export function releaseMesh(world: CharacterWorld, shared: SharedMesh): void {
  const state = stateOf(world);
  const mesh = sharedMesh(state, shared);
  state.meshes.delete(shared);
  if (mesh) state.level.releaseMesh(mesh);
}

function build({ level }: State, triangles: Triangles): Mesh | null {
  return countTriangles(triangles) > 0 ? level.buildMesh(triangles) : null;
}

function sharedMesh({ meshes }: State, shared: SharedMesh): Mesh | null {
  const mesh = meshes.get(shared);
  if (mesh === undefined) throw new RangeError('This mesh is not from defineMesh in this world, or has been released.');
  return mesh;
}

const isShared = (mesh: unknown): mesh is SharedMesh => typeof (mesh as SharedMesh | null)?.triangles === 'number';

/** Gives an entity, or a prefab, a shape that blocks characters, in place of any that it has. Its numbers are copied. */
export function addCollider(world: CharacterWorld, eid: number, options: ColliderOptions): number {
  const state = stateForEntity(world, eid);
  const mesh: Check = (name, value) => (isShared(value) ? sharedMesh(state, value) : checkTriangles(name, value));
  const shapes = { mesh, heightfield: checkHeightfield, ...SOLID_CHECKS };
  checkOptions('addCollider', options, { ...shapes, scale: checkScale, ...PLACEMENT_CHECKS, ...SURFACE_CHECKS });
  const shape = chosenShape('addCollider', options, Object.keys(shapes));
  const settings = withOptions(DEFAULTS, options);
  const { scale, ...given } = options as Scaled & { mesh: Triangles | SharedMesh; heightfield: Heightfield };
  if (SOLIDS.includes(shape)) {
    if (scale !== undefined) reject('scale', 'given only for a mesh or a heightfield', scale);
    state.colliders.add(eid, solidOf(options as SolidOptions), settings, false);
  } else if (isShared(given.mesh)) {
    state.colliders.add(eid, scaled(sharedMesh(state, given.mesh), scale), settings, false);
  } else {
    const built = build(state, given.mesh ?? heightfieldTriangles(given.heightfield));
    try {
      state.colliders.add(eid, scaled(built, scale), settings, false);
    } finally {
      if (built) state.level.releaseMesh(built);
    }
  }
  return eid;
}

function scaled(mesh: Mesh | null, scale: Scaled['scale']): Geometry | null {
  return mesh && { kind: MESH, mesh, size: new Vec3().from(scaleOf(scale) as number[]), rounding: 0 };
}

/** Gives an entity, or a prefab, a shape that reports the characters within it and blocks nothing. */
export function addVolume(world: CharacterWorld, eid: number, options: VolumeOptions): number {
  const state = stateForEntity(world, eid);
  checkOptions('addVolume', options, { ...SOLID_CHECKS, ...VOLUME_CHECKS });
  chosenShape('addVolume', options, SOLIDS);
  state.colliders.add(eid, solidOf(options), withOptions(DEFAULTS, options), true);
  return eid;
}

/** Changes any of a collider's or a volume's settings at once. A new pose is a teleport: it carries and pushes nobody. */
export function updateCollider(world: CharacterWorld, eid: number, settings: Optional<Settings>): void {
  const { colliders } = stateForEntity(world, eid);
  checkOptions('updateCollider', settings, { ...VOLUME_CHECKS, ...SURFACE_CHECKS });
  colliders.update(eid, settings);
}

/** Sets the pose that a kinematic collider or a volume has at the end of the next tick, or of the next frame's ticks. */
export function moveCollider(
  world: CharacterWorld,
  eid: number,
  position: ReadonlyVec3,
  rotation?: ReadonlyQuat,
): void {
  const { colliders } = stateOf(world);
  const entry = colliders.get(eid);
  if (entry.group === STATIC) throw new TypeError(`Collider ${eid} is static. Add it with kinematic: true to move it.`);
  vector('position', position);
  if (rotation !== undefined) quaternion('rotation', rotation);
  setPose(entry.target, position, rotation);
  colliders.wake(entry);
}
