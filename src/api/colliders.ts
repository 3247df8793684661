import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import type { Geometry, Mesh } from '../../collision/level';
import { MESH, STATIC } from '../../collision/query-layout';
import { countTriangles, type Heightfield, heightfieldTriangles, type Triangles } from '../../collision/triangles';
import { Vec3 } from '../../math/vec3';
import { setPose } from '../colliders/instance';
import {
  type Check,
  checkedLater,
  checkOptions,
  copyOptions,
  type Optional,
  quaternion,
  reject,
  vector,
} from '../options/checks';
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
  withBorder,
} from '../options/shapes';
import { type CharacterWorld, type Runtime, runtimeForEntity, runtimeOf } from '../runtime/runtime';

/** A mesh from `defineMesh`, which any number of colliders can share. */
export interface SharedMesh {
  readonly triangles: number;
}

type Scaled = {
  /** One factor, or one for each axis. A negative factor mirrors. */
  scale?: number | ReadonlyVec3 | undefined;
};

type Bordered = {
  /** Metres: the radius of a box's or a cylinder's edges. The shape's size stays as it is given. */
  borderRadius?: number | undefined;
};

export type ColliderSettings = Optional<Placement & Surface>;
export type ColliderOptions = ColliderSettings &
  ((SolidOptions & Bordered) | (Scaled & ({ mesh: Triangles | SharedMesh } | { heightfield: Heightfield })));
export type VolumeOptions = Optional<Placement & Filling> & SolidOptions;

const SOLIDS = Object.keys(SOLID_CHECKS);
/** The kernel divides by a scale. */
const MIN_SCALE = 1e-6;

const scaleOf = (scale: unknown = 1): unknown => (typeof scale === 'number' ? [scale, scale, scale] : scale);

const checkScale: Check = (name, value) => {
  vector(name, scaleOf(value));
  if (Array.from(scaleOf(value) as number[]).some((factor) => Math.abs(factor) < MIN_SCALE))
    reject(name, 'other than zero', value);
};

/**
 * Builds a mesh once, for any number of colliders.
 * Its memory is freed once `releaseMesh` has been called and the last such collider is gone.
 */
export function defineMesh(world: CharacterWorld, triangles: Triangles): SharedMesh {
  const runtime = runtimeOf(world);
  checkTriangles('mesh', triangles);
  const shared = Object.freeze({ triangles: countTriangles(triangles) });
  runtime.meshes.set(shared, build(runtime, triangles));
  return shared;
}

/** Says that no more colliders will be made from a mesh. */
export function releaseMesh(world: CharacterWorld, shared: SharedMesh): void {
  const runtime = runtimeOf(world);
  const mesh = sharedMesh(runtime, shared);
  runtime.meshes.delete(shared);
  if (mesh) runtime.level.releaseMesh(mesh);
}

function build({ level }: Runtime, triangles: Triangles): Mesh | null {
  return countTriangles(triangles) > 0 ? level.buildMesh(triangles) : null;
}

function sharedMesh({ meshes }: Runtime, shared: SharedMesh): Mesh | null {
  const mesh = meshes.get(shared);
  if (mesh === undefined) throw new RangeError('This mesh is not from defineMesh in this world, or has been released.');
  return mesh;
}

const isShared = (mesh: unknown): mesh is SharedMesh => typeof (mesh as SharedMesh | null)?.triangles === 'number';

/**
 * Gives an entity, or a prefab, a shape that blocks characters, in place of any earlier shape.
 * The options' arrays are copied.
 */
export function addCollider(world: CharacterWorld, eid: number, options: ColliderOptions): number {
  const runtime = runtimeForEntity(world, eid);
  const mesh: Check = (name, value) => (isShared(value) ? sharedMesh(runtime, value) : checkTriangles(name, value));
  const shapes = { mesh, heightfield: checkHeightfield, ...SOLID_CHECKS };
  const checks = { ...shapes, scale: checkScale, borderRadius: checkedLater, ...PLACEMENT_CHECKS, ...SURFACE_CHECKS };
  checkOptions('addCollider', options, checks);
  const shape = chosenShape('addCollider', options, Object.keys(shapes));
  const settings = withOptions(DEFAULTS, options);
  const given = options as Scaled & Bordered & { mesh: Triangles | SharedMesh; heightfield: Heightfield };
  const { scale, borderRadius } = given;
  if (borderRadius !== undefined && shape !== 'box' && shape !== 'cylinder')
    reject('borderRadius', 'given only for a box or a cylinder', borderRadius);
  if (SOLIDS.includes(shape)) {
    if (scale !== undefined) reject('scale', 'given only for a mesh or a heightfield', scale);
    const solid = solidOf(options as SolidOptions);
    runtime.colliders.add(eid, borderRadius === undefined ? solid : withBorder(solid, borderRadius), settings, false);
  } else if (isShared(given.mesh)) {
    runtime.colliders.add(eid, scaled(sharedMesh(runtime, given.mesh), scale), settings, false);
  } else {
    const built = build(runtime, given.mesh ?? heightfieldTriangles(given.heightfield));
    try {
      runtime.colliders.add(eid, scaled(built, scale), settings, false);
    } finally {
      if (built) runtime.level.releaseMesh(built);
    }
  }
  return eid;
}

function scaled(mesh: Mesh | null, scale: Scaled['scale']): Geometry | null {
  return mesh && { kind: MESH, mesh, size: new Vec3().from(scaleOf(scale) as number[]), rounding: 0 };
}

/** Gives an entity, or a prefab, a shape that reports the characters within it and blocks nothing. */
export function addVolume(world: CharacterWorld, eid: number, options: VolumeOptions): number {
  const runtime = runtimeForEntity(world, eid);
  checkOptions('addVolume', options, { ...SOLID_CHECKS, ...VOLUME_CHECKS });
  chosenShape('addVolume', options, SOLIDS);
  runtime.colliders.add(eid, solidOf(options), withOptions(DEFAULTS, options), true);
  return eid;
}

/** Changes a collider's or a volume's settings at once. A new pose is a teleport, which carries and pushes nobody. */
export function updateCollider(world: CharacterWorld, eid: number, settings: Optional<Settings>): void {
  const { colliders } = runtimeForEntity(world, eid);
  checkOptions('updateCollider', settings, { ...VOLUME_CHECKS, ...SURFACE_CHECKS });
  colliders.update(eid, copyOptions(settings, DEFAULTS));
}

/** Sets the pose that a kinematic collider or a volume has at the end of the next tick, or of the next frame's ticks. */
export function moveCollider(
  world: CharacterWorld,
  eid: number,
  position: ReadonlyVec3,
  rotation?: ReadonlyQuat,
): void {
  const { colliders } = runtimeOf(world);
  const entry = colliders.get(eid);
  if (entry.group === STATIC) throw new TypeError(`Collider ${eid} is static. Add it with kinematic: true to move it.`);
  if (entry.settings.parent !== null)
    throw new TypeError(`Volume ${eid} moves with its parent. Change its relative pose with updateCollider.`);
  vector('position', position);
  if (rotation !== undefined) quaternion('rotation', rotation);
  setPose(entry.target, position, rotation);
  colliders.schedule(entry);
}
