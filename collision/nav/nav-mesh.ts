// A navigation surface: triangles seen from above, each with a height and its neighbours.
import { DOUBLE_ZERO } from '../../math/double-zero';
import type { Vec3 } from '../../math/vec3';

// A triangle is three lines `x, z, offset` with outward unit normals, then its height as `a x + b z + c`.
export const NAV_STRIDE = 12;
export const NAV_HEIGHT = 9;
export const NO_TRIANGLE = -1;
/** Metres. How far beyond an edge without a link to look for more navmesh, as there is at a tile's seam. */
export const SEAM = 2e-3;

/** Plain arrays, so that they can be handed to a worker. */
export interface NavData {
  readonly triangles: Float64Array;
  /** Nine numbers for each triangle. Edge `i` runs from corner `i` to the next. */
  readonly corners: Float64Array;
  /** The triangle beyond each edge, where the two share both corners. */
  readonly links: Int32Array;
  /** A grid of `columns` by `rows` square cells. A cell's triangles are `members[starts[cell]]` up to the next cell's. */
  readonly starts: Int32Array;
  readonly members: Int32Array;
  readonly minX: number;
  readonly minZ: number;
  readonly cellSize: number;
  readonly columns: number;
  readonly rows: number;
}

/** Metres. A point this far outside a triangle is in it. */
const ON_EDGE = 1e-9;

export class NavMesh {
  /** Metres above or below a point that `locate` looks. A field, so that V8 never boxes the number. */
  reach = DOUBLE_ZERO;
  /** Set by `exit`: the share of the move that is within the triangle. */
  fraction = DOUBLE_ZERO;

  constructor(readonly data: NavData) {}

  get count(): number {
    return this.data.links.length / 3;
  }

  /** The triangle over or under a point that is nearest in height, within `reach` and other than `except`. */
  locate(point: Vec3, except: number): number {
    const { triangles, starts, members, minX, minZ, cellSize, columns, rows } = this.data;
    const column = Math.floor((point.x - minX) / cellSize);
    const row = Math.floor((point.z - minZ) / cellSize);
    if (!(column >= 0 && column < columns && row >= 0 && row < rows)) return NO_TRIANGLE;
    const cell = (row * columns + column) | 0;
    let best = NO_TRIANGLE;
    let nearest = this.reach;
    for (let i = starts[cell]; i < starts[cell + 1]; i++) {
      const triangle = members[i];
      if (triangle === except || !this.contains(triangle, point)) continue;
      const at = triangle * NAV_STRIDE + NAV_HEIGHT;
      const apart = Math.abs(triangles[at] * point.x + triangles[at + 1] * point.z + triangles[at + 2] - point.y);
      if (apart >= nearest) continue;
      nearest = apart;
      best = triangle;
    }
    return best;
  }

  contains(triangle: number, point: Vec3): boolean {
    const { triangles } = this.data;
    for (let edge = 0, at = triangle * NAV_STRIDE; edge < 3; edge++, at += 3) {
      if (triangles[at] * point.x + triangles[at + 1] * point.z > triangles[at + 2] + ON_EDGE) return false;
    }
    return true;
  }

  /** The edge by which a move leaves a triangle, or -1 if the move ends inside. */
  exit(triangle: number, from: Vec3, move: Vec3): number {
    const { triangles } = this.data;
    let exit = -1;
    let fraction = 1;
    for (let edge = 0, at = triangle * NAV_STRIDE; edge < 3; edge++, at += 3) {
      const outwards = triangles[at] * move.x + triangles[at + 1] * move.z;
      const toEdge = triangles[at + 2] - triangles[at] * from.x - triangles[at + 1] * from.z;
      if (outwards <= ON_EDGE || toEdge >= fraction * outwards) continue;
      fraction = Math.max(toEdge / outwards, 0);
      exit = edge;
    }
    this.fraction = fraction;
    return exit;
  }

  link(triangle: number, edge: number): number {
    return this.data.links[3 * triangle + edge];
  }

  /** Sets the horizontal unit normal that points into the triangle from an edge. */
  inwards(triangle: number, edge: number, out: Vec3): void {
    const at = triangle * NAV_STRIDE + 3 * edge;
    out.x = -this.data.triangles[at];
    out.y = 0;
    out.z = -this.data.triangles[at + 1];
  }

  /** Puts a point at the triangle's height. */
  setHeight(triangle: number, point: Vec3): void {
    const { triangles } = this.data;
    const at = triangle * NAV_STRIDE + NAV_HEIGHT;
    point.y = triangles[at] * point.x + triangles[at + 1] * point.z + triangles[at + 2];
  }

  normal(triangle: number, out: Vec3): void {
    const at = triangle * NAV_STRIDE + NAV_HEIGHT;
    out.x = -this.data.triangles[at];
    out.y = 1;
    out.z = -this.data.triangles[at + 1];
    out.normalize();
  }
}
