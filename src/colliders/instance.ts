import { type Geometry, type Level, Pose } from '../../collision/level';
import { MOVING, STATIC, VOLUMES, WATER } from '../../collision/query-layout';
import { Bounds, NEVER_WALKABLE } from '../../collision/shapes';
import type { Components } from '../../components';
import { ColliderFlag } from '../../components/collider-state';
import { divideTurn } from '../../math/angle';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import type { Settings } from '../options/colliders';

/** `minWalkableNormalY` for a collider with `walkable: true`: slopes of up to about 88 degrees. */
const ALWAYS_WALKABLE = 0.03;
/** `minWalkableNormalY` for a collider that leaves the slope limit to each character's profile. */
const USE_PROFILE = -1;

const bounds = new Bounds();
const turn = new Quat();
const vector = new Vec3();

export function setPose(pose: Pose, position: ArrayLike<number>, rotation: ArrayLike<number> | undefined): void {
  pose.position.from(position);
  if (rotation) pose.rotation.from(rotation);
}

/** One entity's collider or volume. */
export class ColliderInstance {
  readonly pose = new Pose();
  /** The pose with which the shape entered the level. */
  readonly initial = new Pose();
  /** The pose before the last tick. */
  readonly previous = new Pose();
  /** The pose last given to `moveCollider`. */
  readonly target = new Pose();
  /** Whether the collider is in the list that the next tick advances. */
  scheduled = false;
  /** Whether `target` is due after the next tick, and not at the end of the frame. */
  atOnce = false;
  readonly group: number;
  /** The level's handle. Zero for a prefab or a mesh without triangles, which are not in the level. */
  handle = 0;

  constructor(
    readonly id: number,
    /** Null for a mesh without triangles. */
    readonly geometry: Geometry | null,
    readonly settings: Settings,
    readonly isVolume: boolean,
  ) {
    this.group = isVolume ? (settings.water ? WATER : VOLUMES) : settings.kinematic ? MOVING : STATIC;
    setPose(this.pose, settings.position, settings.rotation);
    this.startAtPose();
  }

  /** Makes `pose` the place where the shape has always been. Only for a shape that has yet to enter the level. */
  startAtPose(): void {
    for (const pose of [this.initial, this.previous, this.target]) pose.copy(this.pose);
  }

  /** Whether the collider can carry a character: true for a kinematic collider or a conveyor. */
  get carries(): boolean {
    return this.group === MOVING || !vector.from(this.settings.conveyor).isZero();
  }

  /** Adds the shape to the level, and writes the entity's surface columns. */
  enter(level: Level, components: Components): void {
    const { id, geometry, group } = this;
    const { layers, walkable, steppable, mass, friction, material, solid, oneWay, parent } = this.settings;
    if (!geometry) return;
    const minWalkableNormalY = walkable === null ? USE_PROFILE : walkable ? ALWAYS_WALKABLE : NEVER_WALKABLE;
    this.handle = level.addCollider(geometry, this.pose, {
      entity: id,
      group,
      layers,
      minWalkableNormalY,
      material,
      oneWay,
    });
    const { ColliderState } = components;
    const conveys = !vector.from(this.settings.conveyor).isZero();
    ColliderState.flags[id] =
      (conveys ? ColliderFlag.Conveyor : 0) |
      (mass === null ? 0 : ColliderFlag.Dynamic) |
      (solid && geometry.mesh ? ColliderFlag.Solid : 0) |
      (oneWay ? ColliderFlag.OneWay : 0) |
      (steppable ? 0 : ColliderFlag.NoStepping);
    ColliderState.friction[id] = friction;
    ColliderState.material[id] = material;
    ColliderState.parent[id] = parent ?? 0;
    ColliderState.mass[id] = mass ?? 0;
    level.findSweptBounds(this.handle, bounds);
    const { low, high } = bounds;
    ColliderState.diameter[id] = high.x - low.x + (high.y - low.y) + (high.z - low.z);
    this.pose.position.store(components.ColliderTo, id);
    this.writeConveyor(components);
  }

  /** Moves the pose `1 / ticks` of the way to `target`. Returns false if the collider did not move. */
  advance(level: Level, components: Components, ticks: number): boolean {
    const { pose, target, id } = this;
    const { ColliderState, ColliderFrom, ColliderTo, ColliderTurn, ColliderSpin } = components;
    this.previous.copy(pose);
    const moves = !pose.position.equals(target.position) || !pose.rotation.equals(target.rotation);
    ColliderState.flags[id] = (ColliderState.flags[id] & ~ColliderFlag.Moved) | (moves ? ColliderFlag.Moved : 0);
    if (!moves || !this.geometry) return false;

    pose.position.store(ColliderFrom, id);
    this.findTurn(ticks);
    if (ticks === 1) {
      pose.copy(target);
    } else {
      pose.position.x += (target.position.x - pose.position.x) / ticks;
      pose.position.y += (target.position.y - pose.position.y) / ticks;
      pose.position.z += (target.position.z - pose.position.z) / ticks;
      pose.rotation.compose(turn, pose.rotation);
    }
    pose.position.store(ColliderTo, id);
    turn.store(ColliderTurn, id);
    vector.store(ColliderSpin, id);
    if (this.handle) level.moveCollider(this.handle, this.geometry, pose);
    this.writeConveyor(components);
    return true;
  }

  /** Teleports the shape to a `pose` that was written directly. A teleport carries and pushes no character. */
  teleport(level: Level, components: Components): void {
    this.previous.copy(this.pose);
    this.pose.spin = 0;
    this.pose.position.store(components.ColliderTo, this.id);
    components.ColliderState.flags[this.id] &= ~ColliderFlag.Moved;
    if (this.handle && this.geometry) level.moveCollider(this.handle, this.geometry, this.pose);
    this.writeConveyor(components);
  }

  /** Sets `turn` to this tick's rotation, and `vector` to the same rotation as axis times angle. */
  private findTurn(ticks: number): void {
    const { pose, target } = this;
    turn.clear();
    vector.clear();
    pose.spin = 0;
    if (pose.rotation.equals(target.rotation)) return;
    turn.copy(pose.rotation);
    turn.invert();
    turn.compose(target.rotation, turn);
    divideTurn(turn, ticks, vector);
    pose.spin = Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
  }

  private writeConveyor({ ColliderState, ColliderConveyor }: Components): void {
    if ((ColliderState.flags[this.id] & ColliderFlag.Conveyor) === 0) return;
    this.pose.rotation.rotate(vector.from(this.settings.conveyor));
    vector.store(ColliderConveyor, this.id);
  }
}
