// Joins cells whose edges run along each other, whether or not they share corners: tiles of a navmesh do not.
import type { Allocate } from '../allocate';
import { type Cell, cornersOf, extendGraph, type NavGraph, type Portal } from './graph';
import { type NavData, NO_TRIANGLE, SEAM } from './nav-mesh';

/** Metres: the default step height. Edges that differ more in height are a ledge or two storeys. */
const MAX_SEAM_STEP = 0.45;
/** Metres. Edges that share less only meet at a corner. */
const MIN_PORTAL = 1e-4;

/** The graph of a navmesh without zones. */
export function buildGraph(data: NavData, allocate: Allocate): NavGraph {
  const cells: Cell[] = Array.from({ length: data.links.length / 3 }, (_, triangle) => ({
    corners: cornersOf(data.corners, triangle),
    triangle,
    cost: 1,
  }));
  const portals: Portal[] = [];
  for (const [owner, { corners }] of cells.entries()) {
    for (const beyond of candidatesOf(data, owner)) {
      const ends = findPortal(corners, cells[beyond].corners);
      if (ends) portals.push({ owner, beyond, ends });
    }
  }
  return extendGraph(null, cells, portals, allocate);
}

/** A triangle's linked neighbours, and whatever the grid has near its other edges. */
function candidatesOf(data: NavData, triangle: number): Set<number> {
  const { links, starts, members, minX, minZ, cellSize, columns, rows } = data;
  const corners = cornersOf(data.corners, triangle);
  const found = new Set<number>();
  const span = (a: number, b: number, count: number): [number, number] => [
    Math.max(Math.floor((Math.min(a, b) - SEAM) / cellSize), 0),
    Math.min(Math.floor((Math.max(a, b) + SEAM) / cellSize), count - 1),
  ];
  for (let edge = 0; edge < 3; edge++) {
    if (links[3 * triangle + edge] !== NO_TRIANGLE) {
      found.add(links[3 * triangle + edge]);
      continue;
    }
    const [a, b] = [3 * edge, 3 * ((edge + 1) % 3)];
    const [left, right] = span(corners[a] - minX, corners[b] - minX, columns);
    const [near, far] = span(corners[a + 2] - minZ, corners[b + 2] - minZ, rows);
    for (let row = near; row <= far; row++)
      for (let i = starts[row * columns + left]; i < starts[row * columns + right + 1]; i++) found.add(members[i]);
  }
  found.delete(triangle);
  return found;
}

/** The ends of the portal from one cell to another, if they have one. */
export function findPortal(from: ArrayLike<number>, to: ArrayLike<number>): number[] | null {
  for (let own = 0; own < 9; own += 3) {
    for (let other = 0; other < 9; other += 3) {
      const ends = sharedStretch(from, own, to, other);
      if (ends) return ends;
    }
  }
  return null;
}

/** Where the edge from corner `a` of one cell runs against the edge from corner `c` of another. */
function sharedStretch(from: ArrayLike<number>, a: number, to: ArrayLike<number>, c: number): number[] | null {
  const b = (a + 3) % 9;
  const d = (c + 3) % 9;
  const x = from[b] - from[a];
  const z = from[b + 2] - from[a + 2];
  const length = Math.sqrt(x * x + z * z);
  // The other edge's corners, as shares of the way along this edge.
  const alongC = (x * (to[c] - from[a]) + z * (to[c + 2] - from[a + 2])) / (length * length);
  const alongD = (x * (to[d] - from[a]) + z * (to[d + 2] - from[a + 2])) / (length * length);
  const begin = Math.max(alongD, 0);
  const end = Math.min(alongC, 1);
  if (!((end - begin) * length > MIN_PORTAL)) return null;

  const gap = (along: number, axis: number): number => {
    const own = from[a + axis] + (from[b + axis] - from[a + axis]) * along;
    return Math.abs(to[d + axis] + ((to[c + axis] - to[d + axis]) * (along - alongD)) / (alongC - alongD) - own);
  };
  if (Math.max(gap(begin, 0), gap(begin, 2), gap(end, 0), gap(end, 2)) > SEAM) return null;
  if (gap((begin + end) / 2, 1) > MAX_SEAM_STEP) return null;
  // Each end is measured from its own corner, so that a corner keeps its bits in every portal that has it.
  return [from[a] + x * begin, from[a + 2] + z * begin, from[b] - x * (1 - end), from[b + 2] - z * (1 - end)];
}
