// Finds the way out of a solid mesh. A point is inside if a ray from there crosses the surface an odd number of times.
import { Filter } from '../../collision/filter';
import { MOVING, STATIC } from '../../collision/query-layout';
import { Hit, Shape } from '../../collision/shapes';
import { ColliderFlag } from '../../components/collider-state';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { castNeedle } from './step-detection';

/** A ray that grazes an edge may count wrongly, so several rays vote. Up is first, and so wins a tie as the way out. */
export const WAYS_OUT = [
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, -1, 0],
].map((direction) => new Vec3().from(direction));
const MAX_CROSSINGS = 64;
/** Slops beyond a surface at which a ray goes on, clear of the needle's own width. */
const PAST_SURFACE = 2;
/** The sine of the least angle at which a ray is taken to meet a surface. It bounds the step past the surface. */
const MIN_INCIDENCE = 0.05;

const meshOnly = new Filter(STATIC | MOVING);
const allButMesh = new Filter(STATIC | MOVING);
const point = new Shape();
const NO_MOVE = new Vec3();
const centre = new Vec3();
const from = new Vec3();
const ray = new Vec3();
const hit = new Hit();

/** The solid mesh that the middle of the capsule is in, or 0. */
export function findEnclosure(m: Mover, filter: Filter): number {
  const { flags } = m.components.ColliderState;
  centre.copy(m.position);
  centre.y += m.height / 2;
  let entity = 0;
  do entity = m.probe.nextPassing(filter, point, centre, NO_MOVE, entity);
  while (entity !== 0 && ((flags[entity] & ColliderFlag.Solid) === 0 || !encloses(m, entity)));
  return entity;
}

function encloses(m: Mover, mesh: number): boolean {
  let votes = 0;
  for (let i = 0; i < WAYS_OUT.length; i++) votes += countCrossings(m, mesh, WAYS_OUT[i]) % 2;
  return 2 * votes > WAYS_OUT.length;
}

function countCrossings(m: Mover, mesh: number, direction: Vec3): number {
  let crossings = 0;
  from.copy(centre);
  while (crossings < MAX_CROSSINGS && crossSurface(m, mesh, direction)) crossings++;
  return crossings;
}

/** Moves `from` along a direction to just beyond the mesh's next surface, which `hit` then is. False if there is none. */
function crossSurface(m: Mover, mesh: number, direction: Vec3): boolean {
  const length = m.components.ColliderState.diameter[mesh];
  ray.x = direction.x * length;
  ray.y = direction.y * length;
  ray.z = direction.z * length;
  meshOnly.only = mesh;
  if (!castNeedle(m, meshOnly, from, ray, hit)) return false;
  const { normal } = hit;
  const incidence = -(normal.x * direction.x + normal.y * direction.y + normal.z * direction.z);
  const distance = hit.fraction * length + ((1 + PAST_SURFACE) * m.capsule.slop) / Math.max(incidence, MIN_INCIDENCE);
  from.x += direction.x * distance;
  from.y += direction.y * distance;
  from.z += direction.z * distance;
  return true;
}

/**
 * Sets `out` to a short move that takes the capsule out of the mesh which `findEnclosure` has just found, and through
 * nothing else. False if there is none.
 */
export function findExit(m: Mover, filter: Filter, mesh: number, out: Vec3): boolean {
  let least = Infinity;
  allButMesh.only = -mesh;
  allButMesh.layers = filter.layers;
  for (let i = 0; i < WAYS_OUT.length; i++) {
    from.copy(centre);
    if (!crossSurface(m, mesh, WAYS_OUT[i])) continue;
    // From the surface, the rest of the way is against the hit's normal, which points into the mesh.
    const { normal } = hit;
    const extent = m.capsule.radius + (Math.abs(normal.y) * m.capsule.axis) / 2;
    ray.x = hit.point.x - normal.x * extent - centre.x;
    ray.y = hit.point.y - normal.y * extent - centre.y;
    ray.z = hit.point.z - normal.z * extent - centre.z;
    m.constrain(ray);
    const squared = ray.x * ray.x + ray.y * ray.y + ray.z * ray.z;
    if (squared >= least || ray.isZero() || castNeedle(m, allButMesh, centre, ray, hit)) continue;
    least = squared;
    out.copy(ray);
  }
  return least < Infinity;
}
