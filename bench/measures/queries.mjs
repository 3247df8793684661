// Queries among a crowd: ours, or rays in Rapier against the same level and capsules.
import { getHeapStatistics } from 'node:v8';
import { addEntity, createWorld } from 'bitecs';
import * as api from 'bitecs-character';
import { createRandom } from '../../test/support/random.js';
import { median, timeOf } from '../support/timing.mjs';

const QUERIES = 2000;
const ROUNDS = 31;
/** Metres. */
const NEARBY = 3;
const RAY_LENGTH = 50;
const EYE = 1.5;
const [RADIUS, HEIGHT] = [0.35, 1.8];

const timeEach = (items, action) =>
  (1000 * median(Array.from({ length: ROUNDS }, () => timeOf(() => items.forEach(action))))) / items.length;

function createOurs({ mesh, spawns }) {
  const world = api.withCharacters(createWorld(), { maxEntities: spawns.length + 1 });
  const eids = spawns.map((position) => api.addCharacter(world, addEntity(world), { position }));
  if (mesh) api.addCollider(world, addEntity(world), { mesh });
  return { world, eids };
}

function measureNearby(job) {
  const { world } = createOurs(job);
  const random = createRandom(1);
  const points = Array.from({ length: QUERIES }, () => job.spawns[Math.floor(random(0, job.spawns.length))]);
  const options = { into: [] };
  const find = (point) => void api.findCharacters(world, point, NEARBY, options);
  const microseconds = timeEach(points, find);
  const bytes = Array.from({ length: ROUNDS }, () => {
    const before = getHeapStatistics().used_heap_size;
    points.forEach(find);
    return (getHeapStatistics().used_heap_size - before) / QUERIES;
  });
  const rebuilds = Array.from({ length: ROUNDS }, () => {
    api.stepCharacters(world);
    return timeOf(() => find(points[0]));
  });
  return { microseconds, bytes: Math.floor(median(bytes)), rebuildMs: median(rebuilds) };
}

function ourRay(job) {
  const { world, eids } = createOurs(job);
  return ({ shooter, origin, direction }) =>
    api.raycast(world, origin, direction, RAY_LENGTH, { characters: -1, ignore: eids[shooter] })?.distance;
}

async function rapierRay({ mesh, spawns }) {
  const { default: RAPIER } = await import('@dimforge/rapier3d-simd-compat');
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(mesh.positions), mesh.indices));
  const capsules = spawns.map(([x, y, z]) =>
    world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS).setTranslation(x, y + HEIGHT / 2, z)),
  );
  world.step();
  const toVector = ([x, y, z]) => ({ x, y, z });
  return ({ shooter, origin, direction }) => {
    const ray = new RAPIER.Ray(toVector(origin), toVector(direction));
    return world.castRayAndGetNormal(ray, RAY_LENGTH, true, undefined, undefined, capsules[shooter])?.timeOfImpact;
  };
}

async function measureRays(job) {
  const cast = await (job.kind === 'rapier' ? rapierRay : ourRay)(job);
  const random = createRandom(1);
  const rays = Array.from({ length: QUERIES }, () => {
    const shooter = Math.floor(random(0, job.spawns.length));
    const [x, y, z] = job.spawns[shooter];
    const yaw = random(0, 2 * Math.PI);
    return { shooter, origin: [x, y + EYE, z], direction: [Math.sin(yaw), 0, Math.cos(yaw)] };
  });
  const meanLength = rays.reduce((sum, ray) => sum + (cast(ray) ?? RAY_LENGTH), 0) / QUERIES;
  return { microseconds: timeEach(rays, cast), meanLength };
}

export const measure = (job) => (job.kind === 'nearby' ? measureNearby(job) : measureRays(job));
