// Times a small squad in each square of the level in turn.
import { groups, median } from 'd3-array';
import { boundsOf, type Point, sizeOf } from '../levels/level';
import { repeat } from '../progress';
import { inArena } from './arena';
import { ALONE, Crowd } from './crowd';
import type { Site } from './spots';

export interface Square {
  /** Its least corner. */
  x: number;
  z: number;
  /** For one step of one character. */
  microseconds: number;
}

export interface CostMap {
  /** Metres. */
  side: number;
  squares: Square[];
}

const SQUARES_ACROSS = 48;
/** Enough to drown a tick's fixed cost. */
const SQUAD = 48;
/** Untimed, while the squad finds its floor and fills its caches. */
const SETTLING_TICKS = 2;
const TIMED_TICKS = 5;
/** Each square keeps its fastest visit, since other work on the machine only ever adds time. */
const VISITS = 3;
/** Metres a second: the default top speed. */
const SPEED = 5;

export function mapCost(site: Site): CostMap {
  const [width, , depth] = sizeOf(boundsOf(site.spots.flat()));
  const side = site.spacing * Math.max(1, Math.ceil(Math.max(width, depth) / site.spacing / SQUARES_ACROSS));
  const cornerOf = ([x, , z]: Point) => ({ x: Math.floor(x / side) * side, z: Math.floor(z / side) * side });
  const spots = groups(site.spots, (spot) => JSON.stringify(cornerOf(spot))).map(([, inside]) => inside);
  const squares = spots.map(([first]) => ({ ...cornerOf(first), microseconds: Infinity }));

  inArena(site.level, SQUAD, (world) => {
    const squad = new Crowd(world, site, SQUAD, ALONE);
    repeat('Mapping the cost', VISITS * squares.length, (visit) => {
      const i = visit % squares.length;
      squares[i].microseconds = Math.min(squares[i].microseconds, timeVisit(squad, spots[i]));
    });
  });
  return { side, squares };
}

function timeVisit(squad: Crowd, spots: Point[]): number {
  const { Input, Velocity } = squad.world.characters;
  for (const id of squad.ids) {
    squad.respawn(id, spots);
    Velocity.x[id] = Input.x[id] * SPEED;
    Velocity.z[id] = Input.z[id] * SPEED;
  }
  const milliseconds = Array.from({ length: SETTLING_TICKS + TIMED_TICKS }, () => {
    const began = performance.now();
    squad.step();
    return performance.now() - began;
  });
  return (1000 * (median(milliseconds.slice(SETTLING_TICKS)) ?? 0)) / SQUAD;
}
