// Translates a save's entity ids into the ids of the world that loads it.
import { entityExists, type World } from 'bitecs';
import type { EntityKind } from '../../components/schema';
import type { ColliderInstance } from '../colliders/instance';
import type { Runtime } from '../runtime/runtime';
import { missingEntity } from './errors';

export class EntityMap {
  constructor(
    private readonly world: World,
    private readonly runtime: Runtime,
    private readonly map: (eid: number) => number,
  ) {}

  characters(savedIds: Uint32Array): Uint32Array {
    const ids = savedIds.map((eid) => {
      const id = this.map(eid);
      return this.runtime.registry.has(id) ? id : missingEntity(eid, id, 'character');
    });
    const sorted = ids.slice().sort();
    const twice = sorted.find((id, i) => id === sorted[i - 1]);
    if (twice !== undefined) throw new RangeError(`Two saved characters would both be entity ${twice}.`);
    return ids;
  }

  movable(eid: number): ColliderInstance {
    const id = this.map(eid);
    return this.runtime.colliders.findMovable(id) ?? missingEntity(eid, id, 'kinematic collider or volume');
  }

  /** Gives 0 for an entity that is gone, such as a floor that has been removed, since that is no fault of the save. */
  reference(eid: number, kinds: readonly EntityKind[]): number {
    if (eid === 0) return 0;
    const id = this.map(eid);
    for (const kind of kinds) if (this.isOfKind(id, kind)) return id;
    return 0;
  }

  private isOfKind(id: number, kind: EntityKind): boolean {
    if (kind === 'shape') return this.runtime.colliders.has(id);
    return kind === 'character' ? this.runtime.registry.has(id) : entityExists(this.world, id);
  }
}
