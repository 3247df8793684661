// Triangle lists, as the level takes them.

export interface Triangles {
  /** Three numbers a vertex. */
  readonly positions: ArrayLike<number>;
  /** Three vertices a triangle. Without them, each three consecutive vertices are one. */
  readonly indices?: ArrayLike<number> | undefined;
  /** A whole number for each triangle, in place of the collider's `material`. */
  readonly materials?: ArrayLike<number> | undefined;
}

export function countTriangles({ positions, indices }: Triangles): number {
  return indices ? indices.length / 3 : positions.length / 9;
}

/** The point of the vertices' bounds that is nearest to the origin. f32 offsets from there lose the least precision. */
export function anchorOf({ positions }: Triangles): [number, number, number] {
  const nearestOn = (axis: number): number => {
    let low = Infinity;
    let high = -Infinity;
    for (let i = axis; i < positions.length; i += 3) {
      low = Math.min(low, positions[i]);
      high = Math.max(high, positions[i]);
    }
    return Math.min(Math.max(low, 0), high);
  };
  return [nearestOn(0), nearestOn(1), nearestOn(2)];
}

/** Vertices that round to the same multiple of this many units are one, as those along a texture's seam are. */
const WELD = 1e-5;

/** MurmurHash3's finalizer. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function hashVertices(positions: ArrayLike<number>): Int32Array {
  const hashes = new Int32Array(positions.length / 3).fill(1);
  for (let i = 0; i < positions.length; i++) {
    const vertex = (i / 3) | 0;
    hashes[vertex] = mix(hashes[vertex] ^ Math.floor(positions[i] / WELD + 0.5)) + 1;
  }
  return hashes;
}

/** Whether each edge belongs to an even number of triangles. The edges' hashes then cancel, so no table is needed. */
export function isClosed(triangles: Triangles): boolean {
  const { indices } = triangles;
  const hashes = hashVertices(triangles.positions);
  const corners = 3 * countTriangles(triangles);
  let unmatched = 0;
  for (let corner = 0; corner < corners; corner++) {
    const next = corner % 3 === 2 ? corner - 2 : corner + 1;
    const from = hashes[indices ? indices[corner] : corner];
    const to = hashes[indices ? indices[next] : next];
    if (from !== to) unmatched ^= mix((from + to) | 0);
  }
  return unmatched === 0;
}

export interface Heightfield {
  /** A row along x after another, from the least x and z. */
  readonly heights: ArrayLike<number>;
  /** How many heights a row has. */
  readonly columns: number;
  /** The distance between neighbouring heights, in metres. */
  readonly spacing: number;
}

/** Centred on the origin in x and z. */
export function heightfieldTriangles({ heights, columns, spacing }: Heightfield): Triangles {
  const rows = heights.length / columns;
  const positions = new Float64Array(3 * heights.length);
  const indices = new Uint32Array(6 * (rows - 1) * (columns - 1));
  for (let row = 0, vertex = 0, next = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, vertex++) {
      positions[3 * vertex] = (column - (columns - 1) / 2) * spacing;
      positions[3 * vertex + 1] = heights[vertex];
      positions[3 * vertex + 2] = (row - (rows - 1) / 2) * spacing;
      if (row === rows - 1 || column === columns - 1) continue;
      indices.set([vertex, vertex + columns, vertex + 1, vertex + 1, vertex + columns, vertex + columns + 1], next);
      next += 6;
    }
  }
  return { positions, indices };
}
