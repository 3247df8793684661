import type { Column } from '../../components/columns';
import { wake } from '../../systems/context/sleep';
import { mapTargets, restoreGoals } from '../goals/saved-goals';
import { type Check, checkOptions, reject } from '../options/checks';
import { type CharacterWorld, type Runtime, runtimeAtRest } from '../runtime/runtime';
import type { Group } from '../runtime/save-layout';
import { isAll } from './bytes';
import { checkValues, type Preview, previewOf } from './check-values';
import { EntityMap } from './entity-map';
import { parse } from './format';
import type { ParsedState } from './parsed';
import { blockOf } from './places';
import { customModeGroups } from './sections/custom-modes';
import { restoreOverlaps } from './sections/overlaps';
import { restorePose } from './sections/poses';

export interface LoadOptions {
  /** From the entity ids of the world that was saved to this one's. An id that the map lacks stays as it is. */
  map?: ReadonlyMap<number, number> | ((eid: number) => number | undefined) | undefined;
}

const checkMap: Check = (name, value) => {
  if (typeof value !== 'function' && typeof (value as Map<number, number> | null)?.get !== 'function')
    reject(name, 'a Map or a function', value);
};

/**
 * Puts back what `saveState` saved, here or in another world that was set up the same way.
 * Entities that were not saved stay as they are. If loading throws, nothing has changed.
 */
export function loadState(world: CharacterWorld, bytes: Uint8Array, options: LoadOptions = {}): void {
  const runtime = runtimeAtRest(world);
  checkOptions('loadState', options, { map: checkMap });
  const { map } = options;
  const entities = new EntityMap(
    world,
    runtime,
    (eid) => (typeof map === 'function' ? map(eid) : map?.get(eid)) ?? eid,
  );

  // Everything that can throw comes before the first write, and a game's map can.
  const state = parse(runtime, bytes);
  const ids = entities.characters(state.ids);
  const preview = previewOf(state, runtime);
  checkValues(runtime, state, preview);
  const movables = state.poses.map(({ id }) => entities.movable(id));
  const references = mapEntityColumns(runtime, preview, entities);
  const overlaps = state.overlaps.map((value, i) => (i % 2 === 0 ? value : entities.reference(value, ['shape'])));
  const goals = mapTargets(state.goals, (eid) => entities.reference(eid, ['character']));

  clearReferencesToRemoved(runtime);
  // Removing a goal writes to its followers' rows, so it comes before those are loaded.
  if (state.frameTime !== null) restoreGoals(runtime.goals, goals);
  for (const group of [...runtime.saveLayout.groups, ...customModeGroups(runtime)]) restoreGroup(state, group, ids);
  for (const [column, values] of references)
    for (let i = 0; i < ids.length; i++) if (column[ids[i]] !== 0) column[ids[i]] = values[i];
  renumberProfiles(runtime, state, ids);
  for (const id of ids) wake(runtime.components, id);
  for (const id of ids) runtime.characterIndex.touch(id);
  restoreOverlaps(runtime.sim.overlaps, overlaps, ids);
  runtime.removals.withdrawRestored();
  for (const [i, collider] of movables.entries()) {
    restorePose(collider.pose, state.poses[i].pose);
    restorePose(collider.target, state.poses[i].target);
    runtime.colliders.restore(collider);
  }
  if (state.frameTime !== null) restoreWorld(runtime, state.frameTime);
}

/** For each column of entity ids, this world's ids by place. */
function mapEntityColumns({ saveLayout }: Runtime, preview: Preview, entities: EntityMap): [Column, Float64Array][] {
  const references: [Column, Float64Array][] = [];
  for (const { fields } of saveLayout.groups) {
    for (const { column, refersTo } of fields)
      if (refersTo) references.push([column, preview(column).map((eid) => entities.reference(eid, refersTo))]);
  }
  return references;
}

function renumberProfiles(
  { components: { MovementMode, Last } }: Runtime,
  { profiles }: ParsedState,
  ids: Uint32Array,
): void {
  if (profiles.size === 0) return;
  for (const column of [MovementMode.profile, Last.profile])
    for (const id of ids) column[id] = profiles.get(column[id]) ?? column[id];
}

/**
 * Clears references to removed shapes before loading.
 * The next tick would also clear loaded references to shapes that reuse those ids.
 */
function clearReferencesToRemoved({ colliders, registry, removals }: Runtime): void {
  if (colliders.removed.size === 0) return;
  registry.refresh();
  removals.clearReferences(registry, colliders.removed);
}

/**
 * Restores one group of columns. The guard columns, which decide to whom the group applies, have to be restored first.
 */
function restoreGroup(state: ParsedState, group: Group, ids: Uint32Array): void {
  const { fields, rows } = blockOf(group, ids);
  if (rows.length === 0) return;
  for (const { column, initial } of fields) {
    const savedForAll = state.columns.get(column)?.places === null;
    if (!savedForAll) reset(column, rows, initial);
    state.copyValues(column, column, ids);
  }
}

/** Gives some rows one value. Reading first leaves the pages of an unused column unallocated. */
function reset(column: Column, rows: Uint32Array, value: number): void {
  if (!isAll(column, rows, value)) for (let i = 0; i < rows.length; i++) column[rows[i]] = value;
}

function restoreWorld(runtime: Runtime, frameTime: number): void {
  runtime.accumulated = Math.min(frameTime, runtime.settings.tick);
  runtime.canInterpolate = false;
  runtime.pool?.clearFailure();
}
