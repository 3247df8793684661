// Keeps the fields of every goal up to date on one navmesh.
//
// A target's move matters only nearby, so a small near field is searched again at once. The far field leads to where
// the target was, which is within the near field. It is searched again only after a long move, a part in each tick.
import type { Allocate } from '../../collision/allocate';
import type { NavMesh } from '../../collision/nav/nav-mesh';
import { UNREACHED } from '../../collision/nav/search';
import type { Zone } from '../../collision/nav/zones';
import { Vec3 } from '../../math/vec3';
import { GoalNumber } from '../../systems/context/goal';
import { FieldBuilder } from './field-builder';
import type { Goal, GoalField } from './goal';
import { NavMap, type Terrain } from './nav-map';

/** Cells in a near field. */
export const NEAR_CELLS = 1024;
/** Cells that far searches settle in a tick, for each goal that waits for one. */
const FAR_CELLS_PER_TICK = 1024;
/** Metres that a target may move within one cell before its near field is out of date. */
const NEAR_DRIFT = 1;
/** Metres that a target may move before its far field is out of date. */
const FAR_DRIFT = 8;

const point = new Vec3();

function isWithin(a: Vec3, b: Vec3, metres: number): boolean {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z) <= metres * metres;
}

/**
 * Sets a goal's `Point` and `Centre`.
 * A navmesh stops short of walls, so stopping short of `nearest` could leave a target by a wall out of reach.
 */
function setPoints({ numbers, stopWithin }: Goal, target: Vec3, nearest: Vec3): void {
  const x = target.x - nearest.x;
  const z = target.z - nearest.z;
  nearest.write(numbers, GoalNumber.Point);
  (x * x + z * z < stopWithin * stopWithin ? target : nearest).write(numbers, GoalNumber.Centre);
}

export class Pathfinder {
  private readonly map: NavMap;
  /**
   * The terrain for new searches.
   * The terrain changes only between far searches, so that a moving zone cannot keep a search from ending.
   */
  terrain: Terrain;
  readonly nearBuilder: FieldBuilder;
  readonly farBuilder: FieldBuilder;
  /** The goal whose far search is under way. */
  searching: Goal | null = null;

  constructor(
    navMesh: NavMesh,
    allocate: Allocate,
    /** Called when a goal has another field object than before. */
    private readonly onReplaced: (goal: Goal) => void,
  ) {
    this.map = new NavMap(navMesh, allocate);
    this.terrain = this.map.terrainWith([], []);
    this.nearBuilder = new FieldBuilder(this.map, this.terrain, allocate);
    this.farBuilder = new FieldBuilder(this.map, this.terrain, allocate);
  }

  /** The terrain with these zones. A terrain in use is returned again, so that terrains can be compared by identity. */
  terrainWith(zones: readonly Zone[], goals: readonly Goal[]): Terrain {
    const inUse = [this.terrain, ...goals.flatMap(({ near, far }) => [near?.terrain, far?.terrain])];
    return this.map.terrainWith(zones, inUse);
  }

  /** Brings a goal's point and near field to where its target is. */
  track(goal: Goal, position: Vec3): void {
    const { terrain, nearBuilder } = this;
    const cell = this.map.project(terrain, position, point);
    setPoints(goal, position, point);
    let { near } = goal;
    if (near?.terrain !== terrain || near.cell !== cell || !isWithin(near.origin, position, NEAR_DRIFT)) {
      nearBuilder.start(terrain, position);
      nearBuilder.advance(NEAR_CELLS);
      near = nearBuilder.publish(near);
    }
    if (near !== goal.near) {
      goal.near = near;
      this.onReplaced(goal);
    }
    this.assess(goal, near);
  }

  /** Spends a tick's work on the far searches of the goals in `queue`, and sends each one that is served to the back. */
  searchFar(queue: Goal[]): void {
    const { farBuilder } = this;
    let cells = 0;
    for (let i = 0; i < queue.length; i++)
      if (queue[i].isStale || queue[i] === this.searching) cells += FAR_CELLS_PER_TICK;
    if (cells === 0) return;
    const goal = this.searching ?? this.startFar(queue);
    farBuilder.advance(cells);
    if (!farBuilder.isDone) return;
    const old = goal.far;
    goal.far = farBuilder.publish(old);
    if (goal.far !== old) this.onReplaced(goal);
    this.searching = null;
    queue.push(...queue.splice(queue.indexOf(goal), 1));
  }

  private startFar(queue: Goal[]): Goal {
    const goal = queue.find(({ isStale }) => isStale) as Goal;
    this.farBuilder.start(this.terrain, (goal.near as GoalField).origin);
    this.searching = goal;
    return goal;
  }

  private assess(goal: Goal, near: GoalField): void {
    const { far, numbers } = goal;
    const leadsIn = far !== null && this.reaches(near, far);
    const isFresh = leadsIn && far.terrain === near.terrain && isWithin(far.origin, near.origin, FAR_DRIFT);
    goal.isStale = !near.isWhole && !isFresh;
    numbers[GoalNumber.NearIsWhole] = near.isWhole ? 1 : 0;
    numbers[GoalNumber.IsCertain] = near.isWhole || leadsIn ? 1 : 0;
  }

  /** Whether a near field has a way from a far field's source. No way leads on through a shut cell. */
  private reaches({ terrain, field, cell: own }: GoalField, far: GoalField): boolean {
    const cell = far.terrain === terrain ? far.cell : this.map.project(terrain, far.origin, point);
    const { cost } = terrain.graph;
    return field.exits[cell] !== UNREACHED && (cost[cell] < Infinity || cost[own] === Infinity);
  }
}
