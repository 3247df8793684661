// The level as one list of triangles, for a navmesh builder.
import { ALL_LAYERS } from '../../collision/filter';
import type { Geometry, Level } from '../../collision/level';
import { solidTriangles } from '../../collision/solid-triangles';
import { Vec3 } from '../../math/vec3';
import type { ColliderInstance } from '../colliders/instance';
import { bits } from '../options/checks';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';

/**
 * The static colliders on the layers of `mask`, in the world's axes: three numbers a corner, three corners a triangle.
 * Seen from above, a triangle is counter-clockwise if a character could stand on it, were it level enough.
 */
export function getStaticTriangles(world: CharacterWorld, mask: number = ALL_LAYERS): Float64Array {
  const { colliders, level } = runtimeOf(world);
  bits('mask', mask);
  const parts = colliders
    .fixed()
    .filter(({ settings }) => (settings.layers & mask) !== 0)
    .map((collider) => trianglesOf(level, collider));
  const positions = new Float64Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    positions.set(part, at);
    at += part.length;
  }
  return positions;
}

function trianglesOf(level: Level, { geometry, pose, settings }: ColliderInstance): Float64Array {
  const { mesh, size } = geometry as Geometry;
  const positions = mesh ? level.readMesh(mesh) : Float64Array.from(solidTriangles(geometry as Geometry));
  const corner = new Vec3();
  for (let at = 0; at < positions.length; at += 3) {
    corner.read(positions, at);
    if (mesh) corner.from([corner.x * size.x, corner.y * size.y, corner.z * size.z]);
    pose.rotation.rotate(corner);
    corner.add(pose.position);
    corner.write(positions, at);
  }
  // A mesh blocks from both sides, so its winding says nothing.
  if (mesh || settings.walkable === false) wind(positions, settings.walkable !== false);
  return positions;
}

function wind(p: Float64Array, upwards: boolean): void {
  for (let at = 0; at < p.length; at += 9) {
    const normalY = (p[at + 5] - p[at + 2]) * (p[at + 6] - p[at]) - (p[at + 3] - p[at]) * (p[at + 8] - p[at + 2]);
    if (normalY > 0 === upwards) continue;
    for (let i = at; i < at + 3; i++) [p[i], p[i + 3]] = [p[i + 3], p[i]];
  }
}
