// Keeps the level in step with the entities that have the Collider or the Volume component.

import type { Geometry, Level } from '../../collision/level';
import { STATIC } from '../../collision/query-layout';
import { Bounds } from '../../collision/shapes';
import type { Components } from '../../components';
import { Change, type ChangeMap } from '../../systems/context/change-map';
import { Feature, type Tick } from '../../systems/context/tick';
import type { Unsubscribe } from '../ecs/internals';
import { checkHasRow } from '../ecs/registry';
import { type ShapeListener, ShapeTag } from '../ecs/shape-tag';
import { checkOptions, type Optional } from '../options/checks';
import {
  checkSolid,
  PLACEMENT_CHECKS,
  type Settings,
  SURFACE_CHECKS,
  VOLUME_CHECKS,
  withOptions,
} from '../options/colliders';
import { ColliderInstance } from './instance';

/** Settings to change. `shapeOf` names another entity whose shape to share, which is how an instance gets its prefab's. */
type Changes = Optional<Settings> & { shapeOf?: number };

const bounds = new Bounds();

export class ColliderSet {
  readonly Collider: object;
  readonly Volume: object;
  /** Entities that have lost their shapes since the last tick. Characters may still refer to them. */
  readonly removed = new Set<number>();
  /** The movable shapes that have ever been given a pose. All others are still where their settings put them. */
  readonly posed = new Set<ColliderInstance>();

  /** True during a game's per-tick callbacks, when a target pose is due after one tick and not after the frame. */
  inTick = false;

  private readonly colliderTag: ShapeTag;
  private readonly volumeTag: ShapeTag;
  private readonly entries = new Map<number, ColliderInstance>();
  /** Colliders and volumes that have a target pose to reach, or that moved in the last tick. */
  private readonly awake: ColliderInstance[] = [];
  private readonly movables = new Set<ColliderInstance>();
  private carriers = 0;
  private volumes = 0;
  private waters = 0;

  constructor(
    world: object,
    private readonly level: Level,
    private readonly components: Components,
    private readonly tick: Tick,
    private readonly changes: ChangeMap,
    private readonly isTicking: () => boolean,
  ) {
    this.colliderTag = new ShapeTag(world);
    this.volumeTag = new ShapeTag(world);
    this.Collider = this.colliderTag.component;
    this.Volume = this.volumeTag.component;
  }

  /** Empties the level, and observes the world for changes to colliders and volumes. */
  watch(): Unsubscribe[] {
    for (const id of this.entries.keys()) this.remove(id);
    const listener: ShapeListener<Changes> = {
      remove: (id) => this.remove(id),
      get: (id) => this.describe(id),
      set: (id, changes) => this.update(id, changes),
    };
    return [...this.colliderTag.watch(listener), ...this.volumeTag.watch(listener)];
  }

  get(id: number): ColliderInstance {
    const entry = this.entries.get(id);
    if (!entry) throw new RangeError(`Entity ${id} is no collider. Give it a shape with addCollider.`);
    return entry;
  }

  has(id: number): boolean {
    return this.entries.has(id);
  }

  /** The entity's kinematic collider or volume, if it has one in the level. */
  findMovable(id: number): ColliderInstance | undefined {
    const entry = this.entries.get(id);
    return entry?.handle && entry.group !== STATIC ? entry : undefined;
  }

  /** Every kinematic collider and volume in the level, in order of entity id. */
  movable(): ColliderInstance[] {
    return [...this.movables].sort((a, b) => a.id - b.id);
  }

  /** Every static collider in the level, in order of entity id. */
  fixed(): ColliderInstance[] {
    return [...this.entries.values()]
      .filter(({ handle, group }) => handle && group === STATIC)
      .sort((a, b) => a.id - b.id);
  }

  /** Applies a `pose` and `target` that were written directly, as by a load or a replay. */
  restore(entry: ColliderInstance): void {
    entry.jump(this.level, this.components);
    this.wake(entry);
    entry.atOnce = true;
    this.tick.wakeAll();
  }

  /** Gives an entity a shape, replacing any previous shape. */
  add(id: number, geometry: Geometry | null, settings: Settings, isVolume: boolean): void {
    checkSolid(geometry, settings);
    const entry = new ColliderInstance(id, geometry, settings, isVolume);
    if (geometry?.mesh) geometry.mesh.users++;
    const [tag, otherTag] = isVolume ? [this.volumeTag, this.colliderTag] : [this.colliderTag, this.volumeTag];
    otherTag.removeFrom(id);
    if (!tag.isPrefab(id)) entry.enter(this.level, this.components);
    this.withdraw(id);
    this.entries.set(id, entry);
    this.count(entry, 1);
    tag.addTo(id);
  }

  /** Replaces an entity's collider instance with one that has the changed settings. */
  update(id: number, { shapeOf = id, ...options }: Changes): void {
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
    // The pose was not changed, so the target from `moveCollider` still holds.
    const entry = this.get(id);
    entry.target.copy(source.target);
    if (entry.group === source.group) this.wake(entry);
  }

  /** Makes the next tick move a collider towards its target pose. */
  wake(entry: ColliderInstance): void {
    if (!entry.awake) this.awake.push(entry);
    if (this.movables.has(entry)) this.posed.add(entry);
    entry.awake = true;
    entry.atOnce = this.inTick;
  }

  /** Makes every moving collider reach its target pose in the next tick. */
  hurry(): void {
    for (let i = 0; i < this.awake.length; i++) this.awake[i].atOnce = true;
  }

  /** Begins a tick: moves each collider `1 / ticks` of the way to its target, and returns the `Feature` bits in use. */
  advance(ticks: number): number {
    const { awake } = this;
    let kept = 0;
    for (let i = 0; i < awake.length; i++) {
      const entry = awake[i];
      entry.awake =
        this.entries.get(entry.id) === entry && entry.advance(this.level, this.components, entry.atOnce ? 1 : ticks);
      if (!entry.awake) continue;
      awake[kept++] = entry;
      this.mark(entry, entry.isVolume ? Change.Waking : Change.Passage);
    }
    if (kept < awake.length) awake.length = kept;
    return (
      (this.carriers > 0 ? Feature.Bases : 0) |
      (this.volumes > 0 ? Feature.Volumes : 0) |
      (this.waters > 0 ? Feature.Water : 0) |
      (this.changes.beginTick() ? Feature.ShapesChanged : 0)
    );
  }

  private remove(id: number): void {
    if (!this.entries.has(id)) return;
    this.withdraw(id);
    this.entries.delete(id);
    this.components.ColliderState.flags[id] = 0;
    this.removed.add(id);
  }

  /** Takes an entity's shape out of the level, and releases its mesh. */
  private withdraw(id: number): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.count(entry, -1);
    this.posed.delete(entry);
    if (entry.handle) this.level.removeCollider(entry.handle);
    if (entry.geometry?.mesh) this.level.releaseMesh(entry.geometry.mesh);
  }

  /** Records that a shape has entered the level (`change` is 1) or left the level (-1). */
  private count(entry: ColliderInstance, change: number): void {
    if (!entry.handle) return;
    if (entry.group !== STATIC) change > 0 ? this.movables.add(entry) : this.movables.delete(entry);
    if (entry.carries) this.carriers += change;
    if (entry.isVolume) this.volumes += change;
    if (entry.settings.water) this.waters += change;
    this.mark(entry, Change.Waking | (change > 0 && entry.settings.solid ? Change.Enclosing : 0));
    // The running tick has read the map already.
    if (this.isTicking()) this.tick.wakeAll();
  }

  private mark({ handle }: ColliderInstance, change: number): void {
    if (!handle) return;
    this.level.findSweptBounds(handle, bounds);
    this.changes.mark(bounds, change);
  }

  private describe(id: number): object {
    const entry = this.entries.get(id);
    return entry
      ? { shapeOf: id, position: entry.pose.position.toArray(), rotation: entry.pose.rotation.toArray() }
      : {};
  }
}
