import { Vec3 } from '../../math/vec3';
import { type NavGraph, PortalEnd } from './graph';
import type { NavMesh } from './nav-mesh';

/** Metres. A line that ends further above or below its point has ended on another storey. */
const SAME_STOREY = 1;
/** Cells that one line may cross. Rounding could otherwise lead a line round a corner for ever. */
const MAX_CELLS = 2048;

export const OUT_OF_SIGHT = -1;

const ground = new Vec3();

/** Whether a straight line from a point in a cell reaches another point, over ground that never gets dearer. */
export function isInSight(navMesh: NavMesh, graph: NavGraph, first: number, from: Vec3, to: Vec3): boolean {
  return findCellInSight(navMesh, graph, first, from, to) !== OUT_OF_SIGHT;
}

/** The cell in which such a line ends, or `OUT_OF_SIGHT`. */
export function findCellInSight(navMesh: NavMesh, graph: NavGraph, first: number, from: Vec3, to: Vec3): number {
  const { ends, beyond, cost } = graph;
  let cell = first;
  for (let crossed = 0; crossed < MAX_CELLS; crossed++) {
    const portal = findExit(graph, cell, from, to);
    if (portal < 0 || !isBeyond(ends, portal, to)) {
      if (portal < 0 && !navMesh.contains(graph.triangle[cell], to)) return OUT_OF_SIGHT;
      ground.copy(to);
      navMesh.setHeight(graph.triangle[cell], ground);
      return Math.abs(ground.y - to.y) < SAME_STOREY ? cell : OUT_OF_SIGHT;
    }
    if (cost[beyond[portal]] > cost[cell]) return OUT_OF_SIGHT;
    cell = beyond[portal];
  }
  return OUT_OF_SIGHT;
}

/** The portal by which the endless line through two points leaves a cell, or -1 if the line meets a border. */
function findExit({ firstPortal, endPortal, ends }: NavGraph, cell: number, from: Vec3, to: Vec3): number {
  const x = to.x - from.x;
  const z = to.z - from.z;
  for (let portal = firstPortal[cell]; portal < endPortal[cell]; portal++) {
    const at = portal * PortalEnd.Stride;
    const right = x * (ends[at + PortalEnd.RightZ] - from.z) - z * (ends[at + PortalEnd.RightX] - from.x);
    const left = x * (ends[at + PortalEnd.LeftZ] - from.z) - z * (ends[at + PortalEnd.LeftX] - from.x);
    if (right <= 0 && left > 0) return portal;
  }
  return -1;
}

function isBeyond(ends: Float64Array, portal: number, point: Vec3): boolean {
  const at = portal * PortalEnd.Stride;
  const x = ends[at + PortalEnd.RightX];
  const z = ends[at + PortalEnd.RightZ];
  return (ends[at + PortalEnd.LeftX] - x) * (point.z - z) < (ends[at + PortalEnd.LeftZ] - z) * (point.x - x);
}
