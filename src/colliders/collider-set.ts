// Keeps the level in step with the entities that have the Collider or the Volume component.

import {
  addComponent,
  hasComponent,
  observe,
  onGet,
  onRemove,
  onSet,
  Prefab,
  removeComponent,
  type World,
} from 'bitecs';
import type { Geometry, Level } from '../../collision/level';
import { STATIC } from '../../collision/query-layout';
import type { Components } from '../../components';
import { Feature, type Tick } from '../../systems/context/tick';
import { checkHasRow } from '../ecs/registry';
import { checkOptions, type Optional } from '../options/checks';
import { PLACEMENT_CHECKS, type Settings, SURFACE_CHECKS, VOLUME_CHECKS, withOptions } from '../options/colliders';
import { ColliderInstance } from './instance';

export class ColliderSet {
  /** The components. They are tags: the shapes live in the kernel. */
  readonly Collider = {};
  readonly Volume = {};
  /** Entities that have lost their shapes since the last tick. Characters may still refer to them. */
  readonly removed = new Set<number>();

  /** While it is set, a pose that is given is for the next tick alone. */
  inTick = false;

  private readonly entries = new Map<number, ColliderInstance>();
  /** Those that have somewhere to go, or that moved in the last tick. */
  private readonly awake: ColliderInstance[] = [];
  private readonly movables = new Set<ColliderInstance>();
  private carriers = 0;
  private volumes = 0;
  private waters = 0;
  private volumesChanged = false;

  constructor(
    private readonly world: World,
    private readonly level: Level,
    private readonly components: Components,
    private readonly tick: Tick,
  ) {}

  /** Starts from an empty level, and follows the world. Returns functions that each undo a part of that. */
  watch(): (() => void)[] {
    const { world } = this;
    for (const id of this.entries.keys()) this.remove(id);
    return [this.Collider, this.Volume].flatMap((component) => [
      observe(world, onRemove(component), (id) => this.remove(id)),
      observe(world, onGet(component), (id) => this.describe(id)),
      observe(world, onSet(component), (id, values) => this.update(id, values)),
    ]);
  }

  get(id: number): ColliderInstance {
    const entry = this.entries.get(id);
    if (!entry) throw new RangeError(`Entity ${id} is no collider. Give it a shape with addCollider.`);
    return entry;
  }

  has(id: number): boolean {
    return this.entries.has(id);
  }

  /** A kinematic collider or a volume that is in the level. */
  findMovable(id: number): ColliderInstance | undefined {
    const entry = this.entries.get(id);
    return entry?.handle && entry.group !== STATIC ? entry : undefined;
  }

  /** All of those, in order of entity. */
  movable(): ColliderInstance[] {
    return [...this.movables].sort((a, b) => a.id - b.id);
  }

  /** Call it after setting one's pose and target by hand. */
  restore(entry: ColliderInstance): void {
    entry.jump(this.level, this.components);
    this.wake(entry);
    entry.atOnce = true;
    this.volumesChanged ||= entry.isVolume;
    this.tick.wakeAll();
  }

  /** Gives an entity a shape, in place of any that it has. */
  add(id: number, geometry: Geometry | null, settings: Settings, isVolume: boolean): void {
    const entry = new ColliderInstance(id, geometry, settings, isVolume);
    if (geometry?.mesh) geometry.mesh.users++;
    removeComponent(this.world, id, isVolume ? this.Collider : this.Volume);
    if (!hasComponent(this.world, id, Prefab)) entry.enter(this.level, this.components);
    this.withdraw(id);
    this.entries.set(id, entry);
    this.count(entry, 1);
    addComponent(this.world, id, isVolume ? this.Volume : this.Collider);
  }

  /** Places a shape anew. `shapeOf` is the entity whose shape it shares, which is how prefabs pass theirs on. */
  update(id: number, { shapeOf = id, ...options }: Optional<Settings> & { shapeOf?: number }): void {
    const source = this.get(shapeOf);
    const { isVolume } = source;
    checkOptions(
      isVolume ? 'Volume' : 'Collider',
      options,
      isVolume ? VOLUME_CHECKS : { ...PLACEMENT_CHECKS, ...SURFACE_CHECKS },
    );
    checkHasRow(id, this.components.ColliderState.flags.length - 1);
    const posed = {
      ...source.settings,
      position: source.pose.position.toArray(),
      rotation: source.pose.rotation.toArray(),
    };
    this.add(id, source.geometry, withOptions(posed, options), isVolume);
    if (!source.awake || shapeOf !== id || options.position || options.rotation) return;
    // It is still on its way to where it was sent.
    const entry = this.get(id);
    entry.target.copy(source.target);
    if (entry.group === source.group) this.wake(entry);
  }

  wake(entry: ColliderInstance): void {
    if (!entry.awake) this.awake.push(entry);
    entry.awake = true;
    entry.atOnce = this.inTick;
  }

  /** Makes those that have not yet reached their targets do so in the next tick. */
  hurry(): void {
    for (let i = 0; i < this.awake.length; i++) this.awake[i].atOnce = true;
  }

  /** Begins a tick: moves each collider one of `ticks` equal parts of its way, and returns the features in use. */
  advance(ticks: number): number {
    const { awake } = this;
    let kept = 0;
    for (let i = 0; i < awake.length; i++) {
      const entry = awake[i];
      entry.awake =
        this.entries.get(entry.id) === entry && entry.advance(this.level, this.components, entry.atOnce ? 1 : ticks);
      if (!entry.awake) continue;
      awake[kept++] = entry;
      this.volumesChanged ||= entry.isVolume;
    }
    if (kept < awake.length) awake.length = kept;
    const changed = this.volumesChanged ? Feature.VolumesChanged : 0;
    this.volumesChanged = false;
    return (
      (this.carriers > 0 ? Feature.Bases : 0) |
      (this.volumes > 0 ? Feature.Volumes : 0) |
      (this.waters > 0 ? Feature.Water : 0) |
      changed
    );
  }

  private remove(id: number): void {
    if (!this.entries.has(id)) return;
    this.withdraw(id);
    this.entries.delete(id);
    this.components.ColliderState.flags[id] = 0;
    this.removed.add(id);
  }

  private withdraw(id: number): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.count(entry, -1);
    if (entry.handle) this.level.removeCollider(entry.handle);
    if (entry.geometry?.mesh) this.level.releaseMesh(entry.geometry.mesh);
  }

  private count(entry: ColliderInstance, change: number): void {
    if (!entry.handle) return;
    if (entry.group !== STATIC) change > 0 ? this.movables.add(entry) : this.movables.delete(entry);
    if (entry.carries) this.carriers += change;
    if (entry.isVolume) {
      this.volumes += change;
      if (entry.settings.water) this.waters += change;
      this.volumesChanged = true;
    } else {
      this.tick.wakeAll();
    }
  }

  private describe(id: number): object {
    const entry = this.entries.get(id);
    return entry
      ? { shapeOf: id, position: entry.pose.position.toArray(), rotation: entry.pose.rotation.toArray() }
      : {};
  }
}
