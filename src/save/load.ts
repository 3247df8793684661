import type { Pose } from '../../collision/level';
import { MAX_HEIGHT, MIN_RADIUS } from '../../components/limits';
import { SOURCE_NAMES } from '../../components/sources';
import { wake } from '../../systems/context/sleep';
import { type Check, checkOptions, reject } from '../options/checks';
import { type CharacterWorld, type Runtime, runtimeAtRest } from '../runtime/runtime';
import { type Column, corrupt, isAll, readColumn } from './bytes';
import { parse, type Saved, type Section } from './parse';

export interface LoadOptions {
  /** From the entity ids of the world that was saved to this one's. An id that it lacks stays as it is. */
  map?: ReadonlyMap<number, number> | ((eid: number) => number | undefined) | undefined;
}

/** Seconds. A source's time is divided by, and no running one has as little left. */
const MIN_SOURCE_TIME = 1e-12;

const checkMap: Check = (name, value) => {
  if (typeof value !== 'function' && typeof (value as Map<number, number> | null)?.get !== 'function')
    reject(name, 'a Map or a function', value);
};

/**
 * Puts back what `saveState` saved, here or in another world that was set up the same way.
 * What it did not save stays as it is. If it throws, nothing has changed.
 */
export function loadState(world: CharacterWorld, bytes: Uint8Array, options: LoadOptions = {}): void {
  const runtime = runtimeAtRest(world);
  checkOptions('loadState', options, { map: checkMap });
  const { map } = options;
  const mapped = (eid: number): number => (typeof map === 'function' ? map(eid) : map?.get(eid)) ?? eid;
  const saved = parse(runtime, bytes);
  const ids = findCharacters(runtime, saved, mapped);
  checkFit(runtime, saved);
  const movables = saved.movables.map(
    ({ id }) => runtime.colliders.findMovable(mapped(id)) ?? missing(id, mapped(id), 'kinematic collider or volume'),
  );
  // What it stood on or was in may be gone by now, which is no fault of the bytes.
  const shapes = new Map<number, number>();
  const findShape = (eid: number): void =>
    void shapes.set(eid, eid !== 0 && runtime.colliders.has(mapped(eid)) ? mapped(eid) : 0);
  for (const eid of valuesOf(saved, 'FloorState.collider')) if (!shapes.has(eid)) findShape(eid);
  for (let i = 1; i < saved.overlaps.length; i += 2) findShape(saved.overlaps[i]);

  // Left to the next tick, this would also cut the loaded ties to shapes that have taken the removed ones' ids.
  if (runtime.colliders.removed.size > 0) {
    runtime.registry.refresh();
    runtime.removals.cutTies(runtime.registry, runtime.colliders.removed);
  }
  for (const section of saved.sections) loadSection(saved.view, section, ids);
  const { FloorState } = runtime.components;
  for (const id of ids) {
    FloorState.collider[id] = shapes.get(FloorState.collider[id]) ?? 0;
    wake(runtime.components, id);
  }
  loadOverlaps(runtime, saved.overlaps, ids, shapes);
  runtime.removals.withdrawRestored();
  for (const [i, collider] of movables.entries()) {
    restorePose(collider.pose, saved.movables[i].pose);
    restorePose(collider.target, saved.movables[i].target);
    runtime.colliders.restore(collider);
  }
  if (saved.accumulated !== null) loadWorld(runtime, saved.accumulated);
}

function missing(saved: number, here: number, kind: string): never {
  throw new RangeError(
    `Entity ${saved} was saved as a ${kind}, but entity ${here} is none in this world. Set it up the same way, or give a map.`,
  );
}

function findCharacters({ registry }: Runtime, saved: Saved, mapped: (eid: number) => number): Uint32Array {
  const ids = saved.ids.map((eid) =>
    registry.has(mapped(eid)) ? mapped(eid) : missing(eid, mapped(eid), 'character'),
  );
  const sorted = ids.slice().sort();
  const twice = sorted.find((id, i) => id === sorted[i - 1]);
  if (twice !== undefined) throw new RangeError(`Two saved characters would both be entity ${twice}.`);
  return ids;
}

/** The saved values of one field, for those that have any. */
function valuesOf({ view, sections, ids }: Saved, name: string): ArrayLike<number> & Iterable<number> {
  for (const { group, places, starts } of sections) {
    const field = group.fields.find((candidate) => candidate.name === name);
    if (!field) continue;
    const rows = places?.length ?? ids.length;
    const values = new Float64Array(rows).fill(field.initial);
    const at = starts.get(field);
    const size = field.column.BYTES_PER_ELEMENT;
    for (let i = 0; at !== undefined && i < rows; i++) {
      values[i] =
        size === 8
          ? view.getFloat64(at + 8 * i, true)
          : size === 4
            ? view.getInt32(at + 4 * i, true)
            : view.getUint8(at + i);
    }
    return values;
  }
  return [];
}

/** Checks the values that the systems take on trust. */
function checkFit({ sim }: Runtime, saved: Saved): void {
  const check = (
    name: string,
    fits: (value: number, row: number) => boolean,
    problem: (value: number) => never,
  ): void => {
    const values = valuesOf(saved, name);
    for (let row = 0; row < values.length; row++) if (!fits(values[row], row)) problem(values[row]);
  };
  const lacks =
    (what: string) =>
    (value: number): never => {
      throw new RangeError(`This state needs ${what} ${value}, which this world lacks. Set it up the same way.`);
    };
  const impossible = (what: string) => (): never => corrupt(`${what} is impossible`);
  const radii = valuesOf(saved, 'Last.radius');
  const triangles = sim.tick.navMesh?.count ?? 0;
  check('Last.profile', (profile) => profile in sim.profiles, lacks('profile'));
  check('Last.mode', (mode) => sim.tick.hasMode(mode), lacks('mode'));
  check('Nav.triangle', (triangle) => triangle >= 0 && triangle <= triangles, lacks('navmesh triangle'));
  check(
    'Last.height',
    (height, row) => radii[row] >= MIN_RADIUS && height >= 2 * radii[row] && height <= MAX_HEIGHT,
    impossible('a capsule'),
  );
  check('PendingPath.distance', (distance) => distance >= 0, impossible('a path'));
  for (const source of SOURCE_NAMES)
    check(`${source}.secondsLeft`, (seconds) => seconds > MIN_SOURCE_TIME, impossible('a motion source'));
}

function loadSection(view: DataView, { group, places, starts }: Section, ids: Uint32Array): void {
  const rows = places?.map((place) => ids[place]) ?? ids;
  // Whoever is not in a group may have been before. A source's first field says whether it is in use.
  if (places && group.fields[0]?.name.endsWith('.serial')) reset(group.fields[0].column, ids, 0);
  for (const field of group.fields) {
    const at = starts.get(field);
    if (at === undefined) reset(field.column, rows, field.initial);
    else readColumn(view, at, field.column, rows);
  }
}

/** It looks first, so that a column which nobody uses stays without memory. */
function reset(column: Column, rows: Uint32Array, value: number): void {
  if (!isAll(column, rows, value)) for (let i = 0; i < rows.length; i++) column[rows[i]] = value;
}

function loadOverlaps(
  { sim: { overlaps } }: Runtime,
  pairs: Uint32Array,
  ids: Uint32Array,
  shapes: Map<number, number>,
): void {
  for (const id of ids) while (overlaps.count(id) > 0) overlaps.remove(id, 0);
  for (let i = 0; i < pairs.length; i += 2) {
    const id = ids[pairs[i]];
    const volume = shapes.get(pairs[i + 1]) ?? 0;
    let index = 0;
    while (index < overlaps.count(id) && overlaps.at(id, index) < volume) index++;
    if (volume !== 0) overlaps.insert(id, index, volume);
  }
}

function restorePose({ position, rotation }: Pose, [x, y, z, qx, qy, qz, qw]: number[]): void {
  Object.assign(position, { x, y, z });
  // Not normalised again, which could change its last bits.
  Object.assign(rotation, { x: qx, y: qy, z: qz, w: qw });
}

function loadWorld(runtime: Runtime, accumulated: number): void {
  runtime.accumulated = Math.min(accumulated, runtime.settings.tick);
  runtime.canInterpolate = false;
  runtime.pool?.forgive();
}
