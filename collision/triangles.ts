// Triangle lists, as the level takes them.

export interface Triangles {
  /** Three numbers a vertex. */
  readonly positions: ArrayLike<number>;
  /** Three vertices a triangle. Without them, each three consecutive vertices are one. */
  readonly indices?: ArrayLike<number> | undefined;
}

export function countTriangles({ positions, indices }: Triangles): number {
  return indices ? indices.length / 3 : positions.length / 9;
}

/** The point of the vertices' bounds that is nearest to the origin. f32 offsets from it lose least. */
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

// Corner i is on the positive side of x if bit 0 is set, of y if bit 1 is, and of z if bit 2 is.
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

/** A box centred on the origin. */
export function boxTriangles(size: ArrayLike<number>): Triangles {
  return {
    positions: Array.from({ length: 24 }, (_, i) => size[i % 3] * (((Math.floor(i / 3) >> (i % 3)) & 1) - 0.5)),
    indices: BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
  };
}
