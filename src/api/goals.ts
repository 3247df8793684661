// Places and characters that any number of characters find their way to.
import type { ReadonlyVec3 } from 'gl-matrix';
import { MAX_COORDINATE } from '../../components/limits';
import { Vec3 } from '../../math/vec3';
import type { Goal } from '../goals/goal';
import { between, type Check, checkOptions, isList, type Optional, reject, vector } from '../options/checks';
import { type CharacterWorld, type Runtime, runtimeForCharacter, runtimeOf } from '../runtime/runtime';

export interface GoalOptions {
  /** A character to chase, or a place. */
  target: number | ReadonlyVec3;
  /** Metres from the target at which a follower has arrived, and stops. The default is 1. */
  stopWithin?: number | undefined;
}

/** Metres. Two default capsules touch at 0.7, so a follower can get this near to a character. */
const STOP_WITHIN = 1;

function targetCheck({ registry }: Runtime): Check {
  return (name, value) => {
    if (isList(value)) vector(name, value);
    else if (typeof value !== 'number' || !registry.has(value)) reject(name, 'a character or a position', value);
  };
}

const checksOf = (runtime: Runtime) => ({ target: targetCheck(runtime), stopWithin: between(0, MAX_COORDINATE) });

function goalOf({ goals }: Runtime, goal: number): Goal {
  return goals.find(goal) ?? reject('goal', 'a number from defineGoal in this world, and not removed', goal);
}

function apply({ goals }: Runtime, goal: Goal, { target, stopWithin }: Optional<GoalOptions>): void {
  if (target !== undefined) goals.setTarget(goal, typeof target === 'number' ? target : new Vec3().from(target));
  if (stopWithin !== undefined) goal.stopWithin = stopWithin;
}

/** Returns a number that stands for the goal in this world. One search of the navmesh serves all its followers. */
export function defineGoal(world: CharacterWorld, options: GoalOptions): number {
  const runtime = runtimeOf(world);
  const { goals } = runtime;
  const checks = checksOf(runtime);
  checkOptions('defineGoal', options, checks);
  checks.target('target', options.target);
  if (!goals.pathfinder) throw new Error('A goal needs a navmesh. Call bakeNavMesh or setNavMesh first.');
  const goal = goals.add(++goals.lastId);
  apply(runtime, goal, { target: options.target, stopWithin: options.stopWithin ?? STOP_WITHIN });
  return goal.id;
}

/** Changes a goal for all its followers. This is cheap enough to call in every tick for a place that moves. */
export function updateGoal(world: CharacterWorld, goal: number, options: Optional<GoalOptions>): void {
  const runtime = runtimeOf(world);
  const found = goalOf(runtime, goal);
  checkOptions('updateGoal', options, checksOf(runtime));
  apply(runtime, found, options);
}

/** Removes a goal, and stops its followers. */
export function removeGoal(world: CharacterWorld, goal: number): void {
  const runtime = runtimeOf(world);
  runtime.goals.remove(goalOf(runtime, goal));
}

/** Makes a character follow a goal, or with `null` none. Giving the same goal again does nothing. */
export function setGoal(world: CharacterWorld, eid: number, goal: number | null): void {
  const runtime = runtimeForCharacter(world, eid);
  const id = goal === null ? 0 : goalOf(runtime, goal).id;
  if (runtime.components.Follower.goal[eid] !== id) runtime.goals.assign(eid, id);
}
