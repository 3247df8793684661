// Finds stairs whose treads are too short for Recast's cells.
//
// Recast takes a cell for a ledge if its neighbours on either side differ by more than a step, which they do wherever two
// high risers are within two cells. A greater `walkableClimb` would let paths over walls, so such stairs need smaller cells.
import { type CharacterWorld, type ProfileSettings, raycast } from 'bitecs-character';
import { vec3 } from 'gl-matrix';
import type { Config } from './config';

/** Metres. The shortest tread that gets smaller cells. A shorter one is more of a trim on a wall than a stair. */
const MIN_TREAD = 0.19;
/** Metres. The treads that are tried differ by this much, which makes cells at most a tenth smaller than need be. */
const TREAD_STEP = 0.02;
/** The most risers in two ordinary cells, with treads of `MIN_TREAD`. Anything deeper is a real ledge. */
const MAX_RISERS = 3;
/** Metres. Rays keep this far from a tread's edges and top, so that rounding cannot decide which tread they meet. */
const MARGIN = 1e-3;
/** Metres. An edge is probed at least this often, since a rail or a pillar may hide a part of a flight. */
export const PROBE_SPACING = 1;
const DOWN = [0, -1, 0] as const;
const START_WEIGHTS: vec3 = [Math.sqrt(2), Math.sqrt(3), Math.sqrt(5)];
const END_WEIGHTS: vec3 = [Math.sqrt(7), Math.sqrt(11), Math.sqrt(13)];

/** A point on the edge of a tread, and the cell size at which Recast follows the stairs down from there. */
export interface Nosing {
  readonly point: vec3;
  readonly cellSize: number;
}

// Plain arrays, because `vec3.create` has only 32 bits.
const from: vec3 = [0, 0, 0];
const to: vec3 = [0, 0, 0];
const third: vec3 = [0, 0, 0];
const side: vec3 = [0, 0, 0];
const normal: vec3 = [0, 0, 0];
const outwards: vec3 = [0, 0, 0];
const point: vec3 = [0, 0, 0];
const origin: vec3 = [0, 0, 0];

/** Finds the nosings that need smaller cells than those of a config. */
export class NosingFinder {
  private readonly nosings: Nosing[] = [];
  private readonly cellSize: number;
  /** Metres between a cell's neighbours that Recast allows. */
  private readonly climb: number;
  private readonly minFloorY: number;
  private readonly filter: { mask: number };

  constructor(
    private readonly world: CharacterWorld,
    { cs, ch, walkableClimb }: Config,
    profile: ProfileSettings,
  ) {
    this.cellSize = cs;
    this.climb = walkableClimb * ch;
    this.minFloorY = Math.cos((profile.maxSlopeDegrees * Math.PI) / 180);
    this.filter = { mask: profile.collisionMask };
  }

  search(level: Float64Array): Nosing[] {
    if (2 * this.cellSize <= MIN_TREAD) return [];
    // Most edges lie between two floors, and a look-up costs far less than a ray.
    const keys: number[] = [];
    this.forEachFloorEdge(level, () => keys.push(keyOf(from, to)));
    const sorted = Float64Array.from(keys).sort();
    this.forEachFloorEdge(level, () => includes(sorted, keyOf(to, from)) || this.searchEdge());
    return this.nosings;
  }

  private forEachFloorEdge(level: Float64Array, visit: () => void): void {
    for (let triangle = 0; triangle < level.length; triangle += 9) {
      selectEdge(level, triangle, 0);
      if (normalY() < this.minFloorY) continue;
      for (let edge = 0; edge < 3; edge++) {
        selectEdge(level, triangle, edge);
        visit();
      }
    }
  }

  private searchEdge(): void {
    vec3.normalize(outwards, vec3.set(outwards, from[2] - to[2], 0, to[0] - from[0]));
    const probes = Math.ceil(vec3.distance(from, to) / PROBE_SPACING);
    for (let i = 0; i < probes; i++) {
      vec3.lerp(point, from, to, (i + 0.5) / probes);
      if (this.isSteepFlight()) this.nosings.push({ point: vec3.copy([0, 0, 0], point), cellSize: this.tread() / 2 });
    }
  }

  /** Whether `point` has a tread within a step below, and yet ground that is lower than a step two cells away. */
  private isSteepFlight(): boolean {
    const depth = this.depthAt(MIN_TREAD);
    if (!(depth > MARGIN && depth <= this.climb)) return false;
    return this.depthAt(2 * this.cellSize) > this.climb;
  }

  /** How far beyond `point` the ground stays within a step. */
  private tread(): number {
    let tread = MIN_TREAD;
    while (tread + TREAD_STEP < 2 * this.cellSize && this.depthAt(tread + TREAD_STEP) <= this.climb)
      tread += TREAD_STEP;
    return tread;
  }

  /** How far below `point` the floor is at a distance beyond the edge. NaN if there is none within `MAX_RISERS`. */
  private depthAt(distance: number): number {
    vec3.scaleAndAdd(origin, point, outwards, distance + MARGIN);
    origin[1] += MARGIN;
    const hit = raycast(this.world, origin, DOWN, MAX_RISERS * this.climb + MARGIN, this.filter);
    return hit !== null && hit.normal[1] >= this.minFloorY ? hit.distance - MARGIN : Number.NaN;
  }
}

function selectEdge(level: Float64Array, triangle: number, edge: number): void {
  readCorner(from, level, triangle, edge);
  readCorner(to, level, triangle, edge + 1);
  readCorner(third, level, triangle, edge + 2);
}

/** The `y` of the selected triangle's normal. */
function normalY(): number {
  vec3.cross(normal, vec3.subtract(normal, to, from), vec3.subtract(side, third, from));
  return vec3.normalize(normal, normal)[1];
}

/** A hash of a directed edge. The weights have no rational relation, so edges on a grid do not collide. */
const keyOf = (start: vec3, end: vec3): number => vec3.dot(start, START_WEIGHTS) + vec3.dot(end, END_WEIGHTS);

/** Binary search. */
function includes(sorted: Float64Array, key: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === key;
}

function readCorner(out: vec3, level: Float64Array, triangle: number, corner: number): void {
  const at = triangle + 3 * (corner % 3);
  vec3.set(out, level[at], level[at + 1], level[at + 2]);
}
