// Goals as a save holds them. Fields are left out: each follows from its origin and zones, and is searched again.
import type { Zone } from '../../collision/nav/zones';
import type { Vec3 } from '../../math/vec3';
import type { GoalField, Target } from './goal';
import type { GoalSet } from './goal-set';
import { NEAR_CELLS, type Pathfinder } from './pathfinder';

export interface SavedGoalField {
  readonly origin: Vec3;
  /** An index into `zoneLists`. */
  readonly zones: number;
}

export interface SavedGoal {
  readonly id: number;
  readonly target: Target;
  readonly stopWithin: number;
  readonly near: SavedGoalField | null;
  readonly far: SavedGoalField | null;
}

export interface SavedGoals {
  readonly lastId: number;
  /** The first list is the one that new searches use. */
  readonly zoneLists: readonly (readonly Zone[])[];
  readonly goals: readonly SavedGoal[];
  /** The far search that is under way, and how many cells it has settled. */
  readonly search: { readonly goal: number; readonly origin: Vec3; readonly settled: number } | null;
}

export const NO_GOALS: SavedGoals = { lastId: 0, zoneLists: [[]], goals: [], search: null };

/** The goals, for a save. The result shares its vectors with the goals, and has to be written before the next tick. */
export function captureGoals(set: GoalSet): SavedGoals {
  const { lastId, queue } = set;
  const pathfinder = queue.length > 0 ? set.pathfinder : null;
  const terrains = pathfinder ? [pathfinder.terrain] : [];
  const capture = (goalField: GoalField | null): SavedGoalField | null => {
    if (goalField && !terrains.includes(goalField.terrain)) terrains.push(goalField.terrain);
    return goalField && { origin: goalField.origin, zones: terrains.indexOf(goalField.terrain) };
  };
  const goals = queue.map(({ id, target, stopWithin, near, far }) => ({
    id,
    target,
    stopWithin,
    near: capture(near),
    far: capture(far),
  }));
  const search = pathfinder?.searching
    ? { goal: pathfinder.searching.id, origin: pathfinder.farBuilder.origin, settled: pathfinder.farBuilder.settled }
    : null;
  return { lastId, zoneLists: pathfinder ? terrains.map(({ zones }) => zones) : [[]], goals, search };
}

/** Translates the targets that are characters. `map` gives 0 for one that is gone. */
export function mapTargets(saved: SavedGoals, map: (eid: number) => number): SavedGoals {
  const goals = saved.goals.map((goal) => {
    const target = typeof goal.target === 'number' ? map(goal.target) || null : goal.target;
    return target === null ? { ...goal, target, near: null, far: null } : { ...goal, target };
  });
  return { ...saved, goals };
}

/** Replaces every goal. A field that is already the saved one is kept, so a short rollback seldom searches. */
export function restoreGoals(set: GoalSet, saved: SavedGoals): void {
  const kept = new Set(saved.goals.map(({ id }) => id));
  for (const goal of [...set.queue]) if (!kept.has(goal.id)) set.remove(goal);
  const queue = saved.goals.map(({ id, target, stopWithin }) =>
    Object.assign(set.find(id) ?? set.add(id), { target, stopWithin, isStale: false }),
  );
  set.queue.splice(0, queue.length, ...queue);
  set.lastId = saved.lastId;
  set.zonesChanged = true;
  const pathfinder = queue.length > 0 ? set.pathfinder : null;
  if (pathfinder) restoreFields(set, pathfinder, saved);
}

function restoreFields(set: GoalSet, pathfinder: Pathfinder, { zoneLists, goals, search }: SavedGoals): void {
  const { nearBuilder, farBuilder } = pathfinder;
  const terrains = zoneLists.map((zones) => pathfinder.terrainWith(zones, set.queue));
  const restore = (old: GoalField | null, saved: SavedGoalField | null, cells: number): GoalField | null => {
    if (saved === null) return null;
    if (old?.terrain === terrains[saved.zones] && old.origin.equals(saved.origin)) return old;
    nearBuilder.start(terrains[saved.zones], saved.origin);
    nearBuilder.advance(cells);
    return nearBuilder.publish(old);
  };
  for (const [i, goal] of set.queue.entries()) {
    const { near, far } = goal;
    goal.near = restore(near, goals[i].near, NEAR_CELLS);
    goal.far = restore(far, goals[i].far, Infinity);
    if (goal.near !== near || goal.far !== far) set.show(goal);
  }
  pathfinder.terrain = terrains[0];
  pathfinder.searching = (search && set.find(search.goal)) ?? null;
  if (search === null) return;
  farBuilder.start(terrains[0], search.origin);
  farBuilder.advance(search.settled);
}
