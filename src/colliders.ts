import { countTriangles } from '../collision/triangles';
import { type ColliderOptions, placementOf, trianglesOf } from './collider-options';
import { type CharacterWorld, stateForEntity } from './state';

/** Gives an entity, or a prefab, a static shape in place of any that it has. The shape's numbers are copied. */
export function addCollider(world: CharacterWorld, eid: number, options: ColliderOptions): number {
  const { sim, colliders } = stateForEntity(world, eid);
  const triangles = trianglesOf(options);
  const mesh = countTriangles(triangles) > 0 ? sim.level.buildMesh(triangles) : null;
  try {
    colliders.add(eid, mesh, placementOf(options));
  } finally {
    if (mesh) sim.level.releaseMesh(mesh);
  }
  return eid;
}
