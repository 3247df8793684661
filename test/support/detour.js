// Detour's own paths on a level, to hold goals against.

import { vec3 } from 'gl-matrix';
import { getNavMeshPositionsAndIndices, init, NavMeshQuery, setRandomSeed } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';
import { createLevel } from './levels.js';

await init();

/** What `bakeNavMesh` gives Recast for the default character. */
const CONFIG = {
  cs: 0.175,
  ch: 0.45 / 11,
  tileSize: 256,
  walkableRadius: 2,
  walkableHeight: 44,
  walkableClimb: 10,
  walkableSlopeAngle: 45,
  detailSampleMaxError: 4,
  maxEdgeLen: 0,
};
const LIMITS = { maxPathPolys: 2048, maxStraightPathPoints: 2048, halfExtents: { x: 0.1, y: 0.5, z: 0.1 } };

const toArray = ({ x, y, z }) => [x, y, z];
const toObject = ([x, y, z]) => ({ x, y, z });

/** A generated level without its fence, and Detour's navmesh of it. */
export function createDetourLevel(name) {
  const level = createLevel(name);
  const mesh = { ...level.mesh, indices: level.mesh.indices.subarray(0, 3 * level.triangles) };
  const { navMesh } = generateTiledNavMesh(mesh.positions, mesh.indices, CONFIG);
  const query = new NavMeshQuery(navMesh, { maxNodes: 65535 });
  setRandomSeed(1);

  /** The corners of Detour's path, or undefined if it does not get there. */
  function pathBetween(from, to) {
    const path = query.computePath(toObject(from), toObject(to), LIMITS).path.map(toArray);
    return path.length > 0 && vec3.distance(path.at(-1), to) < 0.5 ? path : undefined;
  }

  /** Seeded paths to a point, from anywhere that `accepts` allows. */
  function pathsTo(to, count, accepts = () => true) {
    const paths = [];
    while (paths.length < count) {
      const from = toArray(query.findRandomPoint().randomPoint);
      const path = accepts(from) && pathBetween(from, to);
      if (path) paths.push(path);
    }
    return paths;
  }

  return {
    mesh,
    navMesh,
    navTriangles: { positions: getNavMeshPositionsAndIndices(navMesh)[0] },
    pathBetween,
    pathsTo,
  };
}
