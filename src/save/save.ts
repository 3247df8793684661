import type { ColliderInstance } from '../colliders/instance';
import { isList, reject } from '../options/checks';
import { type CharacterWorld, type Runtime, runtimeAtRest } from '../runtime/runtime';
import { isAll, Writer } from './bytes';
import { customGroups, type Group, MAGIC, Rows, VERSION } from './layout';

/** Guesses, to spare most saves from growing their buffer. */
const FIXED_BYTES = 256;
const BYTES_PER_CHARACTER = 400;

/**
 * Everything that affects later ticks: of the whole world, or of the chosen characters, kinematic colliders and volumes.
 * Shapes, profiles, modes and the navmesh are set-up, and are not saved.
 */
export function saveState(world: CharacterWorld, eids?: ArrayLike<number>): Uint8Array {
  const runtime = runtimeAtRest(world);
  const { ids, movables } = choose(runtime, eids);
  const out = new Writer(FIXED_BYTES + ids.length * BYTES_PER_CHARACTER);
  out.u32(MAGIC);
  out.u8(VERSION);
  out.u8(eids ? 0 : 1);
  if (!eids) out.f64(runtime.accumulated);
  out.u32s(ids);

  for (const group of runtime.savedGroups) writeSection(out, group, ids);
  const own = customGroups(runtime);
  out.u8(own.length);
  for (const group of own) {
    out.u32(group.fields.length);
    writeSection(out, group, ids);
  }
  writeOverlaps(out, runtime, ids);
  out.u32(movables.length);
  for (const collider of movables) writePose(out, collider);
  return out.finish();
}

function choose(
  { registry, colliders }: Runtime,
  eids: ArrayLike<number> | undefined,
): { ids: Uint32Array; movables: ColliderInstance[] } {
  registry.refresh();
  if (eids === undefined) return { ids: registry.ids.subarray(0, registry.count), movables: colliders.movable() };
  if (!isList(eids)) reject('eids', 'a list of entities', eids);
  const chosen = [...new Set(Array.from(eids))];
  const movables = chosen.flatMap((eid) => colliders.findMovable(eid) ?? []);
  for (const eid of chosen) {
    if (!registry.has(eid) && !colliders.findMovable(eid))
      reject('Each of eids', 'a character, a kinematic collider or a volume', eid);
  }
  return { ids: Uint32Array.from(chosen.filter((eid) => registry.has(eid))), movables };
}

function writeSection(out: Writer, { fields, applies }: Group, ids: Uint32Array): void {
  const places: number[] = [];
  for (let i = 0; applies && i < ids.length; i++) if (applies(ids[i])) places.push(i);
  const kind = !applies || places.length === ids.length ? Rows.All : places.length === 0 ? Rows.None : Rows.Some;
  out.u8(kind);
  if (kind === Rows.None) return;
  if (kind === Rows.Some) out.u32s(places);
  const rows = kind === Rows.All ? ids : Uint32Array.from(places, (place) => ids[place]);

  const bits = out.reserve(Math.ceil(fields.length / 8));
  for (const [i, { column, initial }] of fields.entries()) {
    if (isAll(column, rows, initial)) continue;
    out.view.setUint8(bits + (i >> 3), out.view.getUint8(bits + (i >> 3)) | (1 << (i & 7)));
    out.column(column, rows);
  }
}

/** As pairs of a place in the list of ids and a volume. */
function writeOverlaps(out: Writer, { sim: { overlaps } }: Runtime, ids: Uint32Array): void {
  const pairs: number[] = [];
  for (let i = 0; i < ids.length; i++)
    for (let k = 0; k < overlaps.count(ids[i]); k++) pairs.push(i, overlaps.at(ids[i], k));
  out.u32s(pairs);
}

function writePose(out: Writer, { id, pose, target }: ColliderInstance): void {
  out.u32(id);
  for (const { position, rotation } of [pose, target]) {
    for (const value of [...position.toArray(), ...rotation.toArray()]) out.f64(value);
  }
}
