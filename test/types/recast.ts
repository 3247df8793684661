import { createWorld } from 'bitecs';
import { setNavMesh, withCharacters } from 'bitecs-character';
import { bakeNavMesh } from 'bitecs-character/recast';

const world = withCharacters(createWorld(), { maxEntities: 100 });

setNavMesh(world, await bakeNavMesh(world, { radius: 0.5, profile: 0 }));
// @ts-expect-error The profile gives the step height.
await bakeNavMesh(world, { stepHeight: 0.3 });
