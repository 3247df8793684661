import { addCollider, type CharacterWorld, type ColliderSettings } from 'bitecs-character';
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { type MeshFilter, trianglesOf } from './triangles';

export type ObjectColliderOptions = Omit<ColliderSettings, 'position' | 'rotation'> & {
  filter?: MeshFilter | undefined;
};

/**
 * Makes one collider of every mesh in and under an object, where it stands now.
 * The collider's pose is the object's, so `moveCollider` takes the object's later positions and rotations as they are.
 */
export function addObjectCollider(
  world: CharacterWorld,
  eid: number,
  object: Object3D,
  { filter, ...settings }: ObjectColliderOptions = {},
): number {
  for (const name of ['position', 'rotation', 'scale'])
    if (name in settings) throw new TypeError(`addObjectCollider takes the ${name} from the object. Set it there.`);
  const mesh = trianglesOf(object, filter);
  if (mesh.indices.length === 0) throw new RangeError('The object has no triangles to collide with.');

  const position = object.getWorldPosition(new Vector3());
  // A sheared matrix does not give a unit quaternion.
  const rotation = object.getWorldQuaternion(new Quaternion()).normalize();
  transform(mesh.positions, new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position).invert());
  return addCollider(world, eid, { ...settings, mesh, position: position.toArray(), rotation: rotation.toArray() });
}

function transform(positions: Float64Array, matrix: Matrix4): void {
  const vertex = new Vector3();
  for (let i = 0; i < positions.length; i += 3)
    vertex.fromArray(positions, i).applyMatrix4(matrix).toArray(positions, i);
}
