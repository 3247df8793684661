import { getNavMeshPositionsAndIndices, init } from 'recast-navigation';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';

await init();

/** For the default character, in Recast's cells. */
const CONFIG = { cs: 0.2, ch: 0.1, walkableRadius: 2, walkableHeight: 18, walkableClimb: 4, walkableSlopeAngle: 45 };

/** Builds a navmesh with Recast. With a `tileSize` it has seams between tiles. */
export function buildNavMesh(meshes, tileSize) {
  const positions = meshes.flatMap((mesh) =>
    [...mesh.indices].flatMap((i) => [...mesh.positions.subarray(3 * i, 3 * i + 3)]),
  );
  const indices = Array.from({ length: positions.length / 3 }, (_, i) => i);
  const { navMesh } = tileSize
    ? generateTiledNavMesh(positions, indices, { ...CONFIG, tileSize })
    : generateSoloNavMesh(positions, indices, CONFIG);
  const [navPositions, navIndices] = getNavMeshPositionsAndIndices(navMesh);
  return { navMesh, triangles: { positions: navPositions, indices: navIndices } };
}
