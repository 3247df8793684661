// Cuts a level's spots into the squares of a map, with a square for each storey.
import { groups, least, max, sort } from 'd3-array';
import { vec3 } from 'gl-matrix';
import { boundsOf, sizeOf } from '../../../math/bounds';
import type { Point } from '../levels/level';
import type { Site } from './spots';

export interface Square {
  /** The corner with the lowest x and z. */
  x: number;
  z: number;
  /** The spot that is nearest to the square's middle. */
  position: Point;
  spots: Point[];
}

const SQUARES_ACROSS = 48;
/** Metres. Floors with room for a character between them are different storeys. */
const STOREY_GAP = 1.8;

/** Metres: a whole number of the spots' spacing, so that whole squares have as many spots as each other. */
export function sideFor({ spots, spacing }: Site): number {
  const [width, , depth] = sizeOf(boundsOf(spots.flat()));
  return spacing * Math.max(1, Math.ceil(Math.max(width, depth) / spacing / SQUARES_ACROSS));
}

export function squaresOf({ spots }: Site, side: number): Square[] {
  const cornerOf = ([x, , z]: Point) => ({ x: Math.floor(x / side) * side, z: Math.floor(z / side) * side });
  return groups(spots, (spot) => JSON.stringify(cornerOf(spot))).flatMap(([, column]) => {
    const { x, z } = cornerOf(column[0]);
    const offCentre = (spot: Point): number => Math.hypot(spot[0] - x - side / 2, spot[2] - z - side / 2);
    return storeysOf(column).map((storey) => ({ x, z, position: least(storey, offCentre) as Point, spots: storey }));
  });
}

/** Each storey keeps the spots' order, which is random. */
function storeysOf(column: Point[]): Point[][] {
  const heights = sort(column.map(([, y]) => y));
  const floors = heights.filter((y, i) => i === 0 || y - heights[i - 1] > STOREY_GAP);
  return groups(column, ([, y]) => max(floors.filter((floor) => floor <= y))).map(([, storey]) => storey);
}

/** `count` different spots: the square's own, and then the nearest of the others. The level has to have as many. */
export function spotsAround(square: Square, squares: Square[], side: number, count: number): Point[] {
  if (square.spots.length >= count) return square.spots.slice(0, count);
  const middle: Point = [square.x + side / 2, square.position[1], square.z + side / 2];
  const distance = (point: Point): number => vec3.distance(point, middle);
  for (let reach = 3 * side; ; reach *= 2) {
    const near = squares.filter((other) => other !== square && distance(other.position) <= reach);
    const others = near.flatMap(({ spots }) => spots);
    if (square.spots.length + others.length < count) continue;
    return [...square.spots, ...sort(others, distance)].slice(0, count);
  }
}
