// Finds the places in a level where a character can stand.
import { type CharacterWorld, overlap, raycast, sweep } from 'bitecs-character';
import { shuffler } from 'd3-array';
import { boundsOf, sizeOf } from '../../../math/bounds';
import { type Level, type Point, type Triangle, trianglesOf } from '../levels/level';
import { normalOf } from '../levels/polygon';
import { inArena } from './arena';
import { createRandom } from './random';

/** A level, with the places on its floors where characters start. */
export interface Site {
  level: Level;
  /** In random order, so that any first few cover the whole level. */
  spots: Point[];
  /** Metres between neighbouring spots. */
  spacing: number;
}

/** Metres: the default character. */
const RADIUS = 0.35;
const HEIGHT = 1.8;
/** The least `y` of a floor's normal, at the default slope limit. */
const MIN_FLOOR_NORMAL_Y = Math.SQRT1_2;
/** Metres. A capsule is lowered from this high, so that it comes to rest on a slope or a stair. */
const DROP = 0.5;
/** Metres left under the feet. */
const SKIN = 0.01;
/** Metres. Spots are at least this far apart, so that characters on them do not overlap. */
const MIN_SPACING = 1;
/** A large level gets a wider grid, of about this many points. */
const MAX_GRID_POINTS = 150_000;
/** A share of a triangle. A point on the edge between two must not be lost to rounding in both. */
const EDGE_SLACK = 1e-9;
const DOWN: Point = [0, -1, 0];
const RIM = [
  [RADIUS, 0],
  [-RADIUS, 0],
  [0, RADIUS],
  [0, -RADIUS],
];

export function findSpots(level: Level): Site {
  const floors = floorsOf(level);
  const spacing = spacingFor(floors);
  // Floors that meet or coincide give one spot.
  const grid = new Map<string, Point>();
  for (const floor of floors) {
    for (const [x, y, z] of gridPointsOn(floor, spacing)) grid.set(`${x} ${Math.round(y)} ${z}`, [x, y, z]);
  }
  const spots = inArena(level, 0, (world) =>
    [...grid.values()].map((point) => standAt(world, point)).filter((spot) => spot !== null),
  );
  if (spots.length === 0) throw nowhereToStand(level);
  return { level, spots: shuffler(createRandom())(spots), spacing };
}

function nowhereToStand({ name, bounds }: Level): Error {
  const [width, height, depth] = sizeOf(bounds).map((metres) => Number(metres.toPrecision(3)));
  return new Error(
    `Nobody can stand in ${name}: it is ${width} by ${depth} m and ${height} m high, and a character is ${HEIGHT} m tall. ` +
      'If it is not in metres, try --scale (0.01 for centimetres). If Z is up in it, try --up z.',
  );
}

/**
 * The gentle triangles that face up. Collision is two-sided, so a level with none is taken to be wound the other way.
 */
export function floorsOf(level: Level): Triangle[] {
  const up: Triangle[] = [];
  const down: Triangle[] = [];
  for (const triangle of trianglesOf(level)) {
    const normal = normalOf(triangle);
    if (Math.abs(normal[1]) > MIN_FLOOR_NORMAL_Y * Math.hypot(...normal)) (normal[1] > 0 ? up : down).push(triangle);
  }
  return up.length > 0 ? up : down;
}

function spacingFor(floors: Triangle[]): number {
  const searched = floors.reduce((area, floor) => {
    const [width, , depth] = sizeOf(boundsOf(floor.flat()));
    return area + width * depth;
  }, 0);
  return Math.max(MIN_SPACING, Math.sqrt(searched / MAX_GRID_POINTS));
}

function* gridPointsOn(floor: Triangle, spacing: number): Generator<Point> {
  const [a, b, c] = floor;
  const { min, max } = boundsOf(floor.flat());
  const area = normalOf(floor)[1];
  // The middles of the grid's squares, since walls tend to stand on round numbers.
  const middle = (square: number): number => (square + 0.5) * spacing;
  for (let i = Math.floor(min[0] / spacing); middle(i) <= max[0]; i++) {
    for (let j = Math.floor(min[2] / spacing); middle(j) <= max[2]; j++) {
      const point: Point = [middle(i), 0, middle(j)];
      const [u, v] = [normalOf([point, b, c])[1] / area, normalOf([a, point, c])[1] / area];
      if (Math.min(u, v, 1 - u - v) < -EDGE_SLACK) continue;
      point[1] = u * a[1] + v * b[1] + (1 - u - v) * c[1];
      yield point;
    }
  }
}

/** Where the feet rest above a point of the floor, or null if there is no room or it is only a ledge. */
function standAt(world: CharacterWorld, [x, y, z]: Point): Point | null {
  const hit = sweep(world, { position: [x, y + DROP, z], radius: RADIUS, height: HEIGHT - DROP }, DOWN, 2 * DROP);
  if (!hit) return null;
  const position: Point = [x, y + DROP - hit.distance + SKIN, z];
  if (overlap(world, { position, radius: RADIUS, height: HEIGHT }).length > 0) return null;
  return RIM.every(([dx, dz]) => raycast(world, [x + dx, y + DROP, z + dz], DOWN, 2 * DROP)) ? position : null;
}
