// Cuts a graph's cells along the faces of convex zones, so that a cost applies exactly where its zone is.
import type { Allocate } from '../allocate';
import { CELL_STRIDE, type Cell, cornersOf, extendGraph, type NavGraph, type Portal } from './graph';
import { findPortal } from './portals';

/** Inside is where `x * p.x + y * p.y + z * p.z` is at most `offset`. */
export type Plane = readonly [x: number, y: number, z: number, offset: number];

export interface Zone {
  readonly cost: number;
  readonly planes: readonly Plane[];
}

type Polygon = number[][];

interface Piece {
  readonly polygon: Polygon;
  readonly cost: number;
}

/** Metres. A corner this near to a plane is on it, so that no sliver is cut off. */
const ON_PLANE = 1e-3;

/** `base` is a graph that no zone has cut. Where zones overlap, the dearest counts. */
export function cutGraph(base: NavGraph, zones: readonly Zone[], allocate: Allocate): NavGraph {
  const triangles = base.cost.length;
  const added: Cell[] = [];
  const piecesOf = new Map<number, number[]>();
  for (let triangle = 0; triangle < triangles; triangle++) {
    const cells = cutTriangle(base, triangle, zones);
    if (cells === null) continue;
    const numbers = cells.map((cell) => triangles + added.push(cell) - 1);
    piecesOf.set(triangle, numbers);
  }
  if (added.length === 0) return base;

  const cellsOf = (triangle: number): number[] => piecesOf.get(triangle) ?? [triangle];
  const corners = (cell: number) =>
    cell < triangles ? cornersOf(base.corners, cell) : added[cell - triangles].corners;
  const around = (at: number): number[] => [at, ...base.beyond.subarray(base.firstPortal[at], base.endPortal[at])];
  const portals: Portal[] = [];
  for (const triangle of new Set([...piecesOf.keys()].flatMap(around))) {
    const candidates = around(triangle).flatMap(cellsOf);
    for (const owner of cellsOf(triangle)) {
      for (const beyond of candidates) {
        const ends = beyond !== owner && findPortal(corners(owner), corners(beyond));
        if (ends) portals.push({ owner, beyond, ends });
      }
    }
  }
  return extendGraph(base, added, portals, allocate);
}

/** Null if no zone reaches the triangle. */
function cutTriangle({ corners }: NavGraph, triangle: number, zones: readonly Zone[]): Cell[] | null {
  const at = triangle * CELL_STRIDE;
  let pieces: Piece[] | null = null;
  for (const zone of zones) {
    if (isSeparated(corners, at, zone)) continue;
    pieces ??= [{ polygon: [0, 3, 6].map((i) => [...corners.subarray(at + i, at + i + 3)]), cost: 1 }];
    pieces = pieces.flatMap((piece) => cutPiece(piece, zone));
  }
  if (pieces === null) return null;
  return pieces.flatMap(({ polygon: [first, ...rest], cost }) =>
    rest.slice(1).map((last, i) => ({ corners: [...first, ...rest[i], ...last], triangle, cost })),
  );
}

/** Whether a triangle is wholly beyond one of a zone's planes. */
function isSeparated(corners: Float64Array, at: number, { planes }: Zone): boolean {
  for (const plane of planes) {
    let i = at;
    while (
      i < at + CELL_STRIDE &&
      plane[0] * corners[i] + plane[1] * corners[i + 1] + plane[2] * corners[i + 2] > plane[3]
    )
      i += 3;
    if (i === at + CELL_STRIDE) return true;
  }
  return false;
}

function cutPiece(piece: Piece, { planes, cost }: Zone): Piece[] {
  const outside: Piece[] = [];
  let inside = piece.polygon;
  for (const plane of planes) {
    const [below, above] = split(inside, plane);
    if (below.length === 0) return [piece];
    if (above.length > 0) outside.push({ polygon: above, cost: piece.cost });
    inside = below;
  }
  return [...outside, { polygon: inside, cost: Math.max(piece.cost, cost) }];
}

/** The parts of a convex polygon below and above a plane, by Sutherland and Hodgman's clipping. Either may be empty. */
function split(polygon: Polygon, [x, y, z, offset]: Plane): [Polygon, Polygon] {
  const heights = polygon
    .map((p) => x * p[0] + y * p[1] + z * p[2] - offset)
    .map((h) => (Math.abs(h) < ON_PLANE ? 0 : h));
  if (heights.every((height) => height <= 0)) return [polygon, []];
  if (heights.every((height) => height >= 0)) return [[], polygon];
  const [below, above]: Polygon[] = [[], []];
  for (const [i, corner] of polygon.entries()) {
    const next = (i + 1) % polygon.length;
    if (heights[i] <= 0) below.push(corner);
    if (heights[i] >= 0) above.push(corner);
    if (heights[i] * heights[next] >= 0) continue;
    const share = heights[i] / (heights[i] - heights[next]);
    const crossing = corner.map((value, axis) => value + (polygon[next][axis] - value) * share);
    below.push(crossing);
    above.push(crossing);
  }
  return [below, above];
}
