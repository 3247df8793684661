import { isList, reject } from '../options/checks';
import { type CharacterWorld, type Runtime, runtimeAtRest } from '../runtime/runtime';
import { encode } from './format';
import type { Selection } from './sections/section';

/**
 * Saves all that affects later ticks: of the whole world, or of the chosen characters, kinematic colliders and volumes.
 * Shapes, profiles, modes and the navmesh are set-up, and are not saved.
 */
export function saveState(world: CharacterWorld, eids?: ArrayLike<number>): Uint8Array {
  const runtime = runtimeAtRest(world);
  return encode(runtime, select(runtime, eids));
}

function select({ registry, colliders }: Runtime, eids: ArrayLike<number> | undefined): Selection {
  registry.refresh();
  if (eids === undefined)
    return { wholeWorld: true, ids: registry.ids.subarray(0, registry.count), movables: colliders.movable() };
  if (!isList(eids)) reject('eids', 'a list of entities', eids);
  const chosen = [...new Set(Array.from(eids))];
  const movables = chosen.flatMap((eid) => colliders.findMovable(eid) ?? []);
  for (const eid of chosen) {
    if (!registry.has(eid) && !colliders.findMovable(eid))
      reject('Each of eids', 'a character, a kinematic collider or a volume', eid);
  }
  return { wholeWorld: false, ids: Uint32Array.from(chosen.filter((eid) => registry.has(eid))), movables };
}
