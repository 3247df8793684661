// Keeps the level in step with the entities that have the Collider or the Volume component.

import type { Geometry, Level, Pose } from '../../collision/level';
import { STATIC } from '../../collision/query-layout';
import { Bounds } from '../../collision/shapes';
import type { Components } from '../../components';
import { Change, type ChangeMap } from '../../systems/context/change-map';
import { Feature, type Tick } from '../../systems/context/tick';
import type { Unsubscribe } from '../ecs/internals';
import { checkHasRow } from '../ecs/registry';
import { type ShapeListener, ShapeTag } from '../ecs/shape-tag';
import { checkOptions, describe, type Optional, reject } from '../options/checks';
import {
  checkSolid,
  PLACEMENT_CHECKS,
  type Settings,
  SURFACE_CHECKS,
  VOLUME_CHECKS,
  withOptions,
} from '../options/colliders';
import { hasTravelled, placeOnParent, poseOfCharacter, refuseVolumeOnCharacter } from './attachment';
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
  private readonly scheduled: ColliderInstance[] = [];
  private readonly movables = new Set<ColliderInstance>();
  /** The volumes in the level that have a parent, by that parent. */
  private readonly children = new Map<number, Set<ColliderInstance>>();
  /** Volumes whose parents have gone since the last tick. */
  private readonly orphans: ColliderInstance[] = [];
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
    private readonly isCharacter: (id: number) => boolean,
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
    if (!entry) throw new RangeError(`Entity ${describe(id)} is no collider. Give it a shape with addCollider.`);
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
    entry.teleport(this.level, this.components);
    this.schedule(entry);
    entry.atOnce = true;
    this.tick.wakeAll();
  }

  /** Gives an entity a shape, replacing any previous shape. */
  add(id: number, geometry: Geometry | null, settings: Settings, isVolume: boolean): void {
    checkSolid(geometry, settings);
    if (isVolume) this.checkVolume(id, settings);
    const entry = new ColliderInstance(id, geometry, settings, isVolume);
    if (settings.parent !== null) {
      placeOnParent(entry, this.poseOf(settings.parent), entry.pose);
      entry.startAtPose();
    }
    if (geometry?.mesh) geometry.mesh.users++;
    const [tag, otherTag] = isVolume ? [this.volumeTag, this.colliderTag] : [this.colliderTag, this.volumeTag];
    otherTag.removeFrom(id);
    if (!tag.isPrefab(id)) entry.enter(this.level, this.components);
    this.withdraw(id);
    this.entries.set(id, entry);
    this.track(entry, 1);
    tag.addTo(id);
    if (!this.isCharacter(id)) this.teleportChildren(id);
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
    const posed = { ...source.settings, ...poseSettings(source, options.parent === null) };
    this.add(id, source.geometry, withOptions(posed, options), isVolume);
    const isPlacedAnew = shapeOf !== id || options.position || options.rotation || options.parent;
    if (!source.scheduled || source.settings.parent !== null || isPlacedAnew) return;
    // The pose was not changed, so the target from `moveCollider` still holds.
    const entry = this.get(id);
    entry.target.copy(source.target);
    if (entry.group === source.group) this.schedule(entry);
  }

  /** Makes the next tick move a collider towards its target pose. */
  schedule(entry: ColliderInstance): void {
    if (!entry.scheduled) this.scheduled.push(entry);
    if (this.movables.has(entry)) this.posed.add(entry);
    entry.scheduled = true;
    entry.atOnce = this.inTick;
  }

  /** Makes every moving collider reach its target pose in the next tick. */
  makeTargetsDue(): void {
    for (let i = 0; i < this.scheduled.length; i++) this.scheduled[i].atOnce = true;
  }

  /** Begins a tick: moves each collider `1 / ticks` of the way to its target, and returns the `Feature` bits in use. */
  advance(ticks: number): number {
    const { scheduled } = this;
    let kept = 0;
    for (let i = 0; i < scheduled.length; i++) {
      const entry = scheduled[i];
      const isFree = this.entries.get(entry.id) === entry && entry.settings.parent === null;
      entry.scheduled = isFree && this.move(entry, entry.atOnce ? 1 : ticks);
      if (entry.scheduled) scheduled[kept++] = entry;
    }
    if (kept < scheduled.length) scheduled.length = kept;
    if (this.children.size > 0) this.children.forEach(this.follow);
    return (
      (this.carriers > 0 ? Feature.Bases : 0) |
      (this.volumes > 0 ? Feature.Volumes : 0) |
      (this.waters > 0 ? Feature.Water : 0) |
      (this.changes.beginTick() ? Feature.ShapesChanged : 0)
    );
  }

  /** Takes a teleported parent's volumes along at once. By the next tick, the parent may have travelled on. */
  teleportChildren(parent: number): void {
    const children = this.children.get(parent);
    if (!children) return;
    this.placeChildren(children, parent, false);
    if (this.isTicking()) this.tick.wakeAll();
  }

  /** Records that a parent has gone. bitECS may give its id to another entity before `removeOrphans` runs. */
  noteRemoval(id: number): void {
    for (const child of this.children.get(id) ?? []) this.orphans.push(child);
    this.children.delete(id);
  }

  /** Takes away the volumes whose parents have gone. Their entities stay. */
  removeOrphans(): void {
    for (let orphan = this.orphans.pop(); orphan; orphan = this.orphans.pop())
      if (this.entries.get(orphan.id) === orphan) this.volumeTag.removeFrom(orphan.id);
  }

  private move(entry: ColliderInstance, ticks: number): boolean {
    const moved = entry.advance(this.level, this.components, ticks);
    if (moved) this.mark(entry, entry.isVolume ? Change.Waking : Change.Motion);
    return moved;
  }

  /** Takes a parent's volumes to where the parent is now. */
  private readonly follow = (children: Set<ColliderInstance>, parent: number): void =>
    this.placeChildren(children, parent, hasTravelled(this.components, parent, this.isCharacter(parent)));

  private placeChildren(children: Set<ColliderInstance>, parent: number, travelled: boolean): void {
    const pose = this.poseOf(parent);
    for (const child of children) {
      placeOnParent(child, pose, child.target);
      if (!this.move(child, 1)) continue;
      this.posed.add(child);
      if (!travelled) child.teleport(this.level, this.components);
    }
  }

  private poseOf(parent: number): Pose {
    return this.isCharacter(parent) ? poseOfCharacter(this.components, parent) : this.get(parent).pose;
  }

  private checkVolume(id: number, { parent }: Settings): void {
    if (this.isCharacter(id)) refuseVolumeOnCharacter(id);
    if (parent === null || this.isCharacter(parent)) return;
    const collider = this.entries.get(parent);
    if (!collider || collider.isVolume || parent === id) reject('parent', 'a character or another collider', parent);
  }

  private remove(id: number): void {
    if (!this.entries.has(id)) return;
    if (!this.isCharacter(id)) this.noteRemoval(id);
    this.withdraw(id);
    this.entries.delete(id);
    this.components.ColliderState.flags[id] = 0;
    this.removed.add(id);
  }

  /** Takes an entity's shape out of the level, and releases its mesh. */
  private withdraw(id: number): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.track(entry, -1);
    this.posed.delete(entry);
    if (entry.handle) this.level.removeCollider(entry.handle);
    if (entry.geometry?.mesh) this.level.releaseMesh(entry.geometry.mesh);
  }

  /** Records that a shape has entered the level (`change` is 1) or left the level (-1). */
  private track(entry: ColliderInstance, change: number): void {
    if (!entry.handle) return;
    if (entry.group !== STATIC) change > 0 ? this.movables.add(entry) : this.movables.delete(entry);
    if (entry.settings.parent !== null) this.trackChild(entry, entry.settings.parent, change);
    if (entry.carries) this.carriers += change;
    if (entry.isVolume) this.volumes += change;
    if (entry.settings.water) this.waters += change;
    this.mark(entry, Change.Waking | (change > 0 && entry.settings.solid ? Change.Enclosing : 0));
    // The running tick has read the map already.
    if (this.isTicking()) this.tick.wakeAll();
  }

  private trackChild(entry: ColliderInstance, parent: number, change: number): void {
    const siblings = this.children.get(parent) ?? new Set();
    if (change > 0) siblings.add(entry);
    else siblings.delete(entry);
    if (siblings.size > 0) this.children.set(parent, siblings);
    else this.children.delete(parent);
  }

  private mark({ handle }: ColliderInstance, change: number): void {
    if (!handle) return;
    this.level.findSweptBounds(handle, bounds);
    this.changes.mark(bounds, change);
  }

  private describe(id: number): object {
    const entry = this.entries.get(id);
    return entry ? { shapeOf: id, ...poseSettings(entry, false) } : {};
  }
}

/** The settings that keep a shape where it is now: relative to its parent, unless it has none or is `detaching`. */
function poseSettings(
  { settings, pose }: ColliderInstance,
  detaching: boolean,
): Pick<Settings, 'position' | 'rotation'> {
  if (settings.parent === null || detaching)
    return { position: pose.position.toArray(), rotation: pose.rotation.toArray() };
  return { position: Array.from(settings.position), rotation: Array.from(settings.rotation) };
}
