// Tells what an entity's collider or volume is, in terms that mean the same in another world.
import { MOVING } from '../../collision/query-layout';
import type { ColliderInstance } from '../colliders/instance';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';
import { checksum } from '../save/bytes';

export interface ShapeDescription {
  /** A 32-bit hash of the shape and of the pose that it was added with, whatever the entity's id. */
  readonly fingerprint: number;
  /** True for a kinematic collider. */
  readonly kinematic: boolean;
  /** The position in the current or the last tick. */
  readonly position: number[];
  readonly rotation: number[];
}

const fingerprints = new WeakMap<ColliderInstance, number>();

/** Describes an entity's collider or volume. Returns null if the entity has neither. */
export function describeShape(world: CharacterWorld, eid: number): ShapeDescription | null {
  const { colliders } = runtimeOf(world);
  if (!colliders.has(eid)) return null;
  const collider = colliders.get(eid);
  const fingerprint = fingerprints.get(collider) ?? fingerprintOf(collider);
  fingerprints.set(collider, fingerprint);
  const { position, rotation } = collider.pose;
  return {
    fingerprint,
    kinematic: collider.group === MOVING,
    position: position.toArray(),
    rotation: rotation.toArray(),
  };
}

function fingerprintOf({ group, geometry, settings }: ColliderInstance): number {
  const numbers = [group, ...Array.from(settings.position), ...Array.from(settings.rotation)];
  if (geometry) numbers.push(geometry.kind, geometry.rounding, ...geometry.size.toArray());
  if (geometry?.mesh) numbers.push(geometry.mesh.triangles, ...geometry.mesh.anchor.toArray());
  // 32-bit floats hide the last bits, in which engines differ for a level that was laid out with `Math.sin`.
  const { buffer } = Float32Array.from(numbers);
  return checksum(new DataView(buffer), buffer.byteLength);
}
