// The plan of a level: the borders of its floors, and its walls.
import { sizeOf } from '../../../math/bounds';
import { type Level, type Point, type Triangle, trianglesOf } from '../levels/level';
import { normalOf } from '../levels/polygon';
import { floorsOf } from '../measure/spots';

export type Segment = [Point, Point];

/** Corners snap to a grid with this many cells across, which welds them and drops detail finer than a pixel. */
const FINEST_GRID = 1024;
/** A busier plan gets a coarser grid, which keeps the page small. */
const MAX_SEGMENTS = 15_000;
/** The greatest `y` of a wall's normal, up or down. */
const MAX_WALL_NORMAL_Y = 0.1;

/** In metres, at a height of 0. */
export function outlineOf(level: Level): Segment[] {
  const floors = floorsOf(level);
  for (let cells = FINEST_GRID; ; cells /= 2) {
    const grid = new Grid(level, cells);
    const edges = new Set([...bordersOf(floors, grid), ...wallsOf(level, grid)]);
    if (edges.size <= MAX_SEGMENTS) return [...edges].map((edge) => grid.segmentOf(edge));
  }
}

/** Two floors run along their shared edge in opposite directions, so only the borders are left uncancelled. */
function bordersOf(floors: Triangle[], grid: Grid): Iterable<number> {
  const windings = new Map<number, number>();
  for (const floor of floors) {
    const nodes = floor.map((corner) => grid.nodeAt(corner));
    nodes.forEach((from, i) => {
      const to = nodes[(i + 1) % 3];
      const edge = grid.edgeBetween(from, to);
      const winding = (windings.get(edge) ?? 0) + Math.sign(to - from);
      if (winding === 0) windings.delete(edge);
      else windings.set(edge, winding);
    });
  }
  return windings.keys();
}

/** From above, a wall's triangle is a line: its longest side. */
function wallsOf(level: Level, grid: Grid): Iterable<number> {
  const edges = new Set<number>();
  const length = ([a, b]: Segment): number => Math.hypot(a[0] - b[0], a[2] - b[2]);
  for (const triangle of trianglesOf(level)) {
    const normal = normalOf(triangle);
    if (Math.abs(normal[1]) >= MAX_WALL_NORMAL_Y * Math.hypot(...normal)) continue;
    const sides = triangle.map((corner, i): Segment => [corner, triangle[(i + 1) % 3]]);
    const [from, to] = sides.sort((a, b) => length(b) - length(a))[0].map((corner) => grid.nodeAt(corner));
    if (from !== to) edges.add(grid.edgeBetween(from, to));
  }
  return edges;
}

/** Numbers the nodes of a grid over the level, and the edges between any two, so that they can be keys. */
class Grid {
  private readonly origin: Point;
  private readonly cell: number;
  private readonly row: number;

  constructor({ bounds }: Level, cells: number) {
    const [width, , depth] = sizeOf(bounds);
    this.origin = bounds.min;
    this.cell = Math.max(width, depth) / cells;
    this.row = cells + 1;
  }

  nodeAt([x, , z]: Point): number {
    return Math.round((x - this.origin[0]) / this.cell) * this.row + Math.round((z - this.origin[2]) / this.cell);
  }

  edgeBetween(a: number, b: number): number {
    return Math.min(a, b) * this.row ** 2 + Math.max(a, b);
  }

  segmentOf(edge: number): Segment {
    return [this.pointOf(Math.floor(edge / this.row ** 2)), this.pointOf(edge % this.row ** 2)];
  }

  private pointOf(node: number): Point {
    const { origin, cell, row } = this;
    return [origin[0] + Math.floor(node / row) * cell, 0, origin[2] + (node % row) * cell];
  }
}
