import { type BufferGeometry, type InstancedMesh, Sphere } from 'three';

/**
 * Fits a loose bounding sphere round the instances, for raycasts and depth sorting. The renderer replaces a missing
 * sphere in every frame, even without culling, at several times the cost of writing the matrices.
 * Each instance must be scaled alike along X and Z.
 */
export function updateBounds(mesh: InstancedMesh): void {
  // The renderer never reads the box, so three.js can compute that on demand.
  mesh.boundingBox = null;
  mesh.boundingSphere ??= new Sphere();
  if (mesh.count === 0) mesh.boundingSphere.makeEmpty();
  else encloseInstances(mesh, mesh.boundingSphere);
}

function encloseInstances({ instanceMatrix, count, geometry }: InstancedMesh, sphere: Sphere): void {
  const m = instanceMatrix.array;
  let minX = Infinity;
  let minY = Infinity;
  let minZ = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let maxZ = -Infinity;
  let maxScaleSquared = 0;
  for (let at = 0; at < 16 * count; at += 16) {
    const x = m[at + 12];
    const y = m[at + 13];
    const z = m[at + 14];
    if (x < minX) minX = x;
    if (y < minY) minY = y;
    if (z < minZ) minZ = z;
    if (x > maxX) maxX = x;
    if (y > maxY) maxY = y;
    if (z > maxZ) maxZ = z;
    const wide = m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2];
    const tall = m[at + 4] * m[at + 4] + m[at + 5] * m[at + 5] + m[at + 6] * m[at + 6];
    if (wide > maxScaleSquared) maxScaleSquared = wide;
    if (tall > maxScaleSquared) maxScaleSquared = tall;
  }
  const halfDiagonal = sphere.center.set(maxX - minX, maxY - minY, maxZ - minZ).length() / 2;
  sphere.center.set((minX + maxX) / 2, (minY + maxY) / 2, (minZ + maxZ) / 2);
  sphere.radius = halfDiagonal + reachOf(geometry) * Math.sqrt(maxScaleSquared);
}

/** How far the model extends from its origin, whichever way it is turned. */
function reachOf(geometry: BufferGeometry): number {
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const { center, radius } = geometry.boundingSphere as Sphere;
  return center.length() + radius;
}
