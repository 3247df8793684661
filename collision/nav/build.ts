// Turns plain triangles into a navigation surface.
import type { Allocate } from '../allocate';
import { countTriangles, type Triangles } from '../triangles';
import { NAV_HEIGHT, NAV_STRIDE, type NavData, NO_TRIANGLE } from './nav-mesh';

type Corner = [x: number, y: number, z: number];

/** Square metres, doubled. A triangle with less, seen from above, cannot be stood in. */
const MIN_AREA = 1e-10;
/** Cells along each side of the grid, at most. */
const MAX_CELLS = 1024;
/** Half of a cell's diagonal as a share of its side, rounded up from √½. */
const HALF_DIAGONAL = 0.75;

/** Null if no triangle has any area seen from above. */
export function buildNavData(source: Triangles, allocate: Allocate): NavData | null {
  const faces = facesOf(source);
  if (faces.length === 0) return null;
  const triangles = new Float64Array(allocate(faces.length * NAV_STRIDE * 8));
  for (const [i, face] of faces.entries()) writeTriangle(triangles, i * NAV_STRIDE, face);
  const corners = new Float64Array(allocate(faces.length * 9 * 8));
  corners.set(faces.flat(2));
  const shared = (values: number[]): Int32Array => {
    const array = new Int32Array(allocate(values.length * 4));
    array.set(values);
    return array;
  };
  const { starts, members, ...grid } = gridOf(faces, triangles);
  return {
    triangles,
    corners,
    links: shared(linksOf(faces)),
    starts: shared(starts),
    members: shared(members),
    ...grid,
  };
}

const doubleArea = ([a, b, c]: Corner[]): number => (b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2]);

/** The triangles that have area seen from above, all wound the same way. */
function facesOf(source: Triangles): Corner[][] {
  const { positions, indices } = source;
  const corner = (i: number): Corner => {
    const at = 3 * (indices ? indices[i] : i);
    return [positions[at], positions[at + 1], positions[at + 2]];
  };
  return Array.from({ length: countTriangles(source) }, (_, t) => [corner(3 * t), corner(3 * t + 1), corner(3 * t + 2)])
    .filter((face) => Math.abs(doubleArea(face)) >= MIN_AREA)
    .map((face) => (doubleArea(face) > 0 ? face : face.reverse()));
}

function writeTriangle(triangles: Float64Array, at: number, face: Corner[]): void {
  for (const [edge, from] of face.entries()) {
    const to = face[(edge + 1) % 3];
    const [x, z] = [to[2] - from[2], from[0] - to[0]];
    const length = Math.sqrt(x * x + z * z);
    triangles.set([x / length, z / length, (x * from[0] + z * from[2]) / length], at + 3 * edge);
  }
  const [a, b, c] = face;
  const slopeX = ((b[1] - a[1]) * (c[2] - a[2]) - (c[1] - a[1]) * (b[2] - a[2])) / doubleArea(face);
  const slopeZ = ((c[1] - a[1]) * (b[0] - a[0]) - (b[1] - a[1]) * (c[0] - a[0])) / doubleArea(face);
  triangles.set([slopeX, slopeZ, a[1] - slopeX * a[0] - slopeZ * a[2]], at + NAV_HEIGHT);
}

/** The triangle beyond each edge. Edges are matched by position, since most builders repeat their vertices. */
function linksOf(faces: Corner[][]): number[] {
  const edges = faces.flatMap((face) => face.map((from, edge) => [from.join(), face[(edge + 1) % 3].join()]));
  const owners = new Map(edges.map(([from, to], i) => [`${from} ${to}`, Math.floor(i / 3)]));
  return edges.map(([from, to]) => owners.get(`${to} ${from}`) ?? NO_TRIANGLE);
}

function extent(corners: Corner[], axis: number): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const corner of corners) [low, high] = [Math.min(low, corner[axis]), Math.max(high, corner[axis])];
  return [low, high];
}

function gridOf(faces: Corner[][], triangles: Float64Array) {
  const [[minX, maxX], [minZ, maxZ]] = [0, 2].map((axis) => extent(faces.flat(), axis));
  const cellSize = Math.max(
    Math.sqrt(((maxX - minX) * (maxZ - minZ)) / faces.length) / 2,
    Math.max(maxX - minX, maxZ - minZ) / MAX_CELLS,
  );
  const columnOf = (x: number): number => Math.floor((x - minX) / cellSize);
  const rowOf = (z: number): number => Math.floor((z - minZ) / cellSize);
  const [columns, rows] = [columnOf(maxX) + 1, rowOf(maxZ) + 1];
  const cells: number[][] = Array.from({ length: columns * rows }, () => []);

  // A cell whose middle is more than half its diagonal beyond an edge cannot touch the triangle.
  const mayTouch = (triangle: number, x: number, z: number): boolean =>
    [0, 3, 6].every((edge) => {
      const at = triangle * NAV_STRIDE + edge;
      return triangles[at] * x + triangles[at + 1] * z - triangles[at + 2] < HALF_DIAGONAL * cellSize;
    });
  for (const [triangle, face] of faces.entries()) {
    const [left, right] = extent(face, 0).map(columnOf);
    const [near, far] = extent(face, 2).map(rowOf);
    for (let row = near; row <= far; row++) {
      for (let column = left; column <= right; column++) {
        if (mayTouch(triangle, minX + (column + 0.5) * cellSize, minZ + (row + 0.5) * cellSize))
          cells[row * columns + column].push(triangle);
      }
    }
  }
  const starts = [0];
  for (const cell of cells) starts.push(starts[starts.length - 1] + cell.length);
  return { starts, members: cells.flat(), minX, minZ, cellSize, columns, rows };
}
