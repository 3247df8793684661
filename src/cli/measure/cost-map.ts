// Times a small squad in each square of the level in turn.
import { median } from 'd3-array';
import type { Point } from '../levels/level';
import { repeat } from '../progress';
import { inArena } from './arena';
import { type Behaviour, Crowd, SPEED } from './crowd';
import type { Site } from './spots';
import { type Square, sideFor, spotsAround, squaresOf } from './squares';

export interface TimedSquare extends Square {
  /** For one step of one character. */
  microseconds: number;
}

export interface CostMap {
  /** Metres. */
  side: number;
  /** How many characters were timed together. */
  squad: number;
  /** The cheapest first. */
  squares: TimedSquare[];
}

/** Each member needs a spot, so a larger squad would blur the map. A smaller one would mostly time a tick's fixed cost. */
const MAX_SQUAD = 12;
/** Untimed, while the squad finds its floor and fills its caches. */
const SETTLING_TICKS = 2;
const TIMED_TICKS = 5;
/** Each square keeps its fastest visit, since other work on the machine only ever adds time. */
const VISITS = 5;

/** The squad never chases: it is timed for too few ticks to gather. */
export function mapCost(site: Site, behaviour: Behaviour): CostMap {
  const side = sideFor(site);
  const size = Math.min(MAX_SQUAD, site.spots.length);
  const squares = squaresOf(site, side).map((square) => ({ ...square, microseconds: Infinity }));
  const starts = squares.map((square) => spotsAround(square, squares, side, size));

  inArena(site.level, size, (world) => {
    const squad = new Crowd(world, site, size, { ...behaviour, chase: false });
    repeat('Mapping the cost', VISITS * squares.length, (visit) => {
      const i = visit % squares.length;
      squares[i].microseconds = Math.min(squares[i].microseconds, timeVisit(squad, starts[i]));
    });
  });
  return { side, squad: size, squares: squares.sort((a, b) => a.microseconds - b.microseconds) };
}

function timeVisit(squad: Crowd, starts: Point[]): number {
  const { Input, Velocity } = squad.world.characters;
  squad.ids.forEach((id, i) => {
    squad.place(id, starts[i]);
    Velocity.x[id] = Input.x[id] * SPEED;
    Velocity.z[id] = Input.z[id] * SPEED;
  });
  const milliseconds = Array.from({ length: SETTLING_TICKS + TIMED_TICKS }, () => {
    const began = performance.now();
    squad.step();
    return performance.now() - began;
  });
  return (1000 * (median(milliseconds.slice(SETTLING_TICKS)) ?? 0)) / starts.length;
}
