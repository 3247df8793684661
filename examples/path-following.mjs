// Recast builds a navmesh and finds a path, and a nav-walker follows it: node examples/path-following.mjs
import { addEntity, createWorld } from 'bitecs';
import {
  addCharacter,
  Mode,
  requestVelocity,
  setMode,
  setNavMesh,
  stepCharacters,
  withCharacters,
} from 'bitecs-character';
import { getNavMeshPositionsAndIndices, init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';

// A U of three rectangles, so that the way from one tip to the other has two corners.
const rectangle = (x0, z0, x1, z1) => [x0, 0, z0, x0, 0, z1, x1, 0, z1, x0, 0, z0, x1, 0, z1, x1, 0, z0];
const positions = [...rectangle(0, 0, 4, 20), ...rectangle(4, 16, 12, 20), ...rectangle(12, 0, 16, 20)];
const indices = Array.from({ length: positions.length / 3 }, (_, i) => i);

await init();
const { navMesh } = generateSoloNavMesh(positions, indices, { cs: 0.2, ch: 0.05, walkableRadius: 2 });
const [navPositions, navIndices] = getNavMeshPositionsAndIndices(navMesh);
const { path } = new NavMeshQuery(navMesh).computePath({ x: 2, y: 0, z: 2 }, { x: 14, y: 0, z: 2 });

const world = withCharacters(createWorld(), { maxEntities: 10 });
const { Position } = world.characters;
setNavMesh(world, { positions: navPositions, indices: navIndices });
const walker = addCharacter(world, addEntity(world), { position: [2, 0, 2] });
setMode(world, walker, Mode.NavWalking);

let ticks = 0;
for (let corner = 1; corner < path.length; ticks++) {
  const towards = [path[corner].x - Position.x[walker], 0, path[corner].z - Position.z[walker]];
  const distance = Math.hypot(...towards);
  const last = corner === path.length - 1;
  if (distance < (last ? 1e-3 : 0.3)) corner++;
  else requestVelocity(world, walker, towards, { fullSpeed: true, stopWithin: last ? distance : undefined });
  stepCharacters(world);
}
console.log(
  `Arrived at ${Position.x[walker].toFixed(2)}, ${Position.z[walker].toFixed(2)} after ${(ticks / 60).toFixed(1)} s.`,
);
