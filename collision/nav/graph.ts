// The graph that paths are found in: triangular cells, and the portals between them.
// A cell is a triangle of the navmesh, with the same number, or a piece that a zone has cut from one.
import type { Vec3 } from '../../math/vec3';
import type { Allocate } from '../allocate';

/** Three corners of three numbers each, wound as the navmesh's triangles are. */
export const CELL_STRIDE = 9;

/**
 * A portal's two ends, as one sees them when leaving the cell that owns the portal.
 * "Left" of a direction `u` is where `u.x * v.z - u.z * v.x` is positive.
 */
export enum PortalEnd {
  RightX = 0,
  RightZ = 1,
  LeftX = 2,
  LeftZ = 3,
  Stride = 4,
}

/** Plain arrays, so that they can be handed to a worker. */
export interface NavGraph {
  // For each cell.
  readonly corners: Float64Array;
  readonly triangle: Int32Array;
  /** What a metre in the cell costs. Infinity shuts the cell. */
  readonly cost: Float64Array;
  readonly firstPortal: Int32Array;
  readonly endPortal: Int32Array;
  /** The range of cells that replace a triangle. It is empty for a triangle that is whole. */
  readonly firstPiece: Int32Array;
  readonly endPiece: Int32Array;
  // For each portal.
  readonly owner: Int32Array;
  readonly beyond: Int32Array;
  readonly ends: Float64Array;
}

export interface Cell {
  readonly corners: ArrayLike<number>;
  readonly triangle: number;
  readonly cost: number;
}

export interface Portal {
  readonly owner: number;
  readonly beyond: number;
  readonly ends: ArrayLike<number>;
}

export const cornersOf = (corners: Float64Array, cell: number): Float64Array =>
  corners.subarray(cell * CELL_STRIDE, (cell + 1) * CELL_STRIDE);

/** A copy of a graph with more cells and portals. The portals are grouped by owner, and replace that owner's others. */
export function extendGraph(base: NavGraph | null, cells: Cell[], portals: Portal[], allocate: Allocate): NavGraph {
  const [firstCell, firstPortal] = [base?.cost.length ?? 0, base?.owner.length ?? 0];
  const [cellCount, portalCount] = [firstCell + cells.length, firstPortal + portals.length];
  const integers = (length: number) => new Int32Array(allocate(4 * length));
  const doubles = (length: number) => new Float64Array(allocate(8 * length));
  const graph: NavGraph = {
    corners: doubles(cellCount * CELL_STRIDE),
    triangle: integers(cellCount),
    cost: doubles(cellCount),
    firstPortal: integers(cellCount),
    endPortal: integers(cellCount),
    firstPiece: integers(cellCount),
    endPiece: integers(cellCount),
    owner: integers(portalCount),
    beyond: integers(portalCount),
    ends: doubles(portalCount * PortalEnd.Stride),
  };
  for (const [name, values] of Object.entries(base ?? {})) graph[name as keyof NavGraph].set(values);

  for (const [i, { corners, triangle, cost }] of cells.entries()) {
    const cell = firstCell + i;
    graph.corners.set(corners, cell * CELL_STRIDE);
    graph.triangle[cell] = triangle;
    graph.cost[cell] = cost;
    if (cell === triangle) continue;
    graph.firstPiece[triangle] ||= cell;
    graph.endPiece[triangle] = cell + 1;
  }
  for (const [i, { owner, beyond, ends }] of portals.entries()) {
    const portal = firstPortal + i;
    graph.owner[portal] = owner;
    graph.beyond[portal] = beyond;
    graph.ends.set(ends, portal * PortalEnd.Stride);
    if (portals[i - 1]?.owner !== owner) graph.firstPortal[owner] = portal;
    graph.endPortal[owner] = portal + 1;
  }
  return graph;
}

/** The cell that holds a point of a navmesh triangle: of its pieces, the one that the point is deepest in. */
export function cellAt({ corners, firstPiece, endPiece }: NavGraph, triangle: number, point: Vec3): number {
  let best = triangle;
  let deepest = -Infinity;
  for (let cell = firstPiece[triangle]; cell < endPiece[triangle]; cell++) {
    let depth = Infinity;
    for (let edge = 0; edge < 3; edge++) {
      const a = cell * CELL_STRIDE + 3 * edge;
      const b = cell * CELL_STRIDE + 3 * ((edge + 1) % 3);
      const x = corners[b] - corners[a];
      const z = corners[b + 2] - corners[a + 2];
      depth = Math.min(depth, x * (point.z - corners[a + 2]) - z * (point.x - corners[a]));
    }
    if (depth <= deepest) continue;
    deepest = depth;
    best = cell;
  }
  return best;
}

/** The share of the way to its cell's centroid by which a point is moved, so that the point lies on no edge. */
const INSET = 1e-5;

export function moveInside({ corners }: NavGraph, cell: number, point: Vec3): void {
  const at = cell * CELL_STRIDE;
  point.x += ((corners[at] + corners[at + 3] + corners[at + 6]) / 3 - point.x) * INSET;
  point.z += ((corners[at + 2] + corners[at + 5] + corners[at + 8]) / 3 - point.z) * INSET;
}
