// Keeps the level's colliders in step with the entities that have the Collider component.
import { addComponent, hasComponent, observe, onGet, onRemove, onSet, Prefab, type World } from 'bitecs';
import type { Level, Mesh } from '../collision/level';
import { checkOptions } from './checks';
import { PLACEMENT_CHECKS, type Placement, type PlacementOptions, placementOf } from './collider-options';

interface Entry extends Placement {
  /** Null for a mesh without triangles. */
  readonly mesh: Mesh | null;
  /** The level's handle. Zero for a prefab, which is not in the level. */
  readonly handle: number;
}

export class ColliderSet {
  /** The component. It is a tag: the shape lives in the kernel. */
  readonly component = {};
  private readonly entries = new Map<number, Entry>();

  constructor(
    private readonly world: World,
    private readonly level: Level,
  ) {}

  /** Starts from an empty level, and follows the world. Returns functions that each undo a part of that. */
  watch(): (() => void)[] {
    const { world, component } = this;
    for (const id of this.entries.keys()) this.remove(id);
    return [
      observe(world, onRemove(component), (id) => this.remove(id)),
      observe(world, onGet(component), (id) => this.describe(id)),
      observe(world, onSet(component), (id, values) => this.set(id, values)),
    ];
  }

  /** Gives an entity a collider, in place of any that it has. */
  add(id: number, mesh: Mesh | null, placement: Placement): void {
    const inLevel = mesh !== null && !hasComponent(this.world, id, Prefab);
    const handle = inLevel ? this.level.addCollider(mesh, placement, id, placement.layers) : 0;
    if (mesh) mesh.users++;
    this.remove(id);
    this.entries.set(id, { ...placement, mesh, handle });
    addComponent(this.world, id, this.component);
  }

  private remove(id: number): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.entries.delete(id);
    if (entry.handle) this.level.removeCollider(entry.handle);
    if (entry.mesh) this.level.releaseMesh(entry.mesh);
  }

  private describe(id: number): object {
    const entry = this.entries.get(id);
    if (!entry) return {};
    return { shapeOf: id, position: [...entry.position], rotation: [...entry.rotation], layers: entry.layers };
  }

  /** Places a collider anew. `shapeOf` is the entity whose shape it shares, which is how prefabs pass theirs on. */
  private set(id: number, { shapeOf = id, ...options }: PlacementOptions & { shapeOf?: number }): void {
    checkOptions('Collider', options, PLACEMENT_CHECKS);
    const source = this.entries.get(shapeOf);
    if (!source) throw new RangeError(`Entity ${shapeOf} is no collider. Give it a shape with addCollider.`);
    this.add(id, source.mesh, placementOf(options, source));
  }
}
