import type { Filter } from '../../collision/filter';
import { NO_CACHE, type Probe, SEES_EVERYTHING } from '../../collision/probe';
import { GroundLimits, Hit, Shape } from '../../collision/shapes';
import type { Components } from '../../components';
import type { EventBuffer } from '../../components/events';
import type { Impulses } from '../../components/impulses';
import type { Profile } from '../../components/profile';
import { CrowdRole } from '../../components/tick-state';
import { DOUBLE_ZERO } from '../../math/double-zero';
import type { Frame } from '../../math/frame';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import { fitCapsule } from './capsule';
import { Floor } from './floor';
import { meetNeighbour } from './neighbours';
import { wake } from './sleep';
import type { Tick } from './tick';

/** The numbers that one of a game's own modes keeps for each character. */
export type ModeState = readonly { readonly column: Float64Array; readonly initial: number }[];

/** What all of a thread's movers share. */
export interface MoverContext {
  readonly components: Components;
  readonly profiles: readonly Profile[];
  readonly events: EventBuffer;
  readonly tick: Tick;
  readonly impulses: Impulses;
  readonly counts: Int32Array;
  readonly modeStates: readonly ModeState[];
}

/** The part of a mover that `select` loads: enough for the rules that do not collide. */
export type Character = Pick<
  Mover,
  | 'components'
  | 'events'
  | 'tick'
  | 'id'
  | 'profile'
  | 'frame'
  | 'gravity'
  | 'velocity'
  | 'move'
  | 'seconds'
  | 'maySplit'
  | 'overrides'
  | 'constrain'
  | 'constrainOnGround'
  | 'toMover'
>;

const point = new Vec3();
const vector = new Vec3();

/**
 * The character that a system is moving just now. Each thread has one, and uses it for every character in turn.
 * Its vectors are in the character's own frame, where Y is up.
 */
export class Mover {
  id = 0;
  profile: Profile;
  readonly frame: Frame;
  radius = DOUBLE_ZERO;
  height = DOUBLE_ZERO;
  /** Metres a second squared, down the frame's Y. */
  gravity = DOUBLE_ZERO;
  readonly position = new Vec3();
  readonly velocity = new Vec3();
  /** The move that the mode proposes for this sub-step. */
  readonly move = new Vec3();
  /** How long the sub-step lasts. */
  seconds = DOUBLE_ZERO;
  /** Whether the mode may shorten the sub-step. */
  maySplit = false;
  /** `MotionOverride` bits. */
  overrides = 0;
  /** The share of the move that is still to make. */
  left = DOUBLE_ZERO;

  /** The capsule with its skin, placed by the character's position. */
  readonly capsule = new Shape();
  /** The hit that last blocked a move. */
  readonly hit = new Hit();
  readonly floor = new Floor();
  /** Where the next search for a floor may look. */
  readonly limits = new GroundLimits();
  readonly planes = new Planes();
  /** Whether other characters can block the character's moves. */
  hasNeighbours = false;
  /** Indexed by `Count`. */
  readonly counts: Int32Array;

  readonly components: Components;
  readonly events: EventBuffer;
  readonly tick: Tick;
  readonly impulses: Impulses;
  readonly modeStates: readonly ModeState[];
  private readonly profiles: readonly Profile[];

  /** Whether the character has a turned frame or a `planeNormal`, which most have not. */
  private unusual = false;
  private constrained = false;
  private readonly plane = new Vec3();
  private readonly groundPlane = new Vec3();

  constructor(
    readonly probe: Probe,
    context: MoverContext,
  ) {
    this.components = context.components;
    this.profiles = context.profiles;
    this.events = context.events;
    this.tick = context.tick;
    this.impulses = context.impulses;
    this.counts = context.counts;
    this.modeStates = context.modeStates;
    this.profile = context.profiles[0];
    this.frame = probe.frame;
  }

  /** Selects a character for rules that do not collide. `move` is not loaded, since those rules propose it. */
  select(id: number): Character {
    const { MovementMode, Velocity, Gravity, UpFrame, TickState } = this.components;
    const profile = this.profiles[MovementMode.profile[id]];
    this.id = id;
    if (profile !== this.profile) this.profile = profile;
    this.gravity = profile.gravity * MovementMode.gravityScale[id];
    this.velocity.load(Velocity, id);
    this.seconds = TickState.seconds[id];
    this.overrides = TickState.overrides[id];
    if (this.unusual || (UpFrame.turned[id] | Gravity.custom[id]) !== 0 || profile.plane !== null) this.selectUnusual();
    return this;
  }

  /**
   * Loads what the selected character needs in order to collide, and keeps any changes to the velocity and the move.
   */
  toMover(): Mover {
    const { id, components: c } = this;
    this.radius = c.Capsule.radius[id];
    this.height = c.Capsule.height[id];
    this.position.load(c.Position, id);
    this.floor.load(c, id);
    this.fitCapsule();
    this.probe.assign(this.profile, this.tick.reference ? NO_CACHE : id);
    this.hasNeighbours = c.TickState.crowd[id] > CrowdRole.Alone;
    return this;
  }

  /** Loads all of a character, with the move that its mode last proposed. */
  load(id: number): Mover {
    this.select(id);
    this.move.load(this.components.ProposedMove, id);
    return this.toMover();
  }

  /** Loads a capsule that belongs to no character, with the default profile's skin. */
  loadCapsule({ radius, height }: { radius: number; height: number }, up: Vec3): Mover {
    this.id = 0;
    this.hasNeighbours = false;
    this.profile = this.profiles[0];
    this.radius = radius;
    this.height = height;
    this.frame.standOn(up);
    this.updatePlane();
    this.unusual = true;
    this.fitCapsule();
    this.probe.assign(SEES_EVERYTHING, NO_CACHE);
    return this;
  }

  /** Writes the position and the velocity back to the columns. */
  store(): void {
    this.position.store(this.components.Position, this.id);
    this.velocity.store(this.components.Velocity, this.id);
  }

  /** Notes where the sub-step's move begins. */
  beginMove(): void {
    wake(this.components, this.id);
    this.position.store(this.components.MoveStart, this.id);
  }

  /** Leaves the result of the move for the floor system. */
  endMove(): void {
    this.components.TickState.groundY[this.id] = this.floor.point.y;
    this.store();
  }

  private selectUnusual(): void {
    const { frame, id } = this;
    const { Gravity, UpFrame, MovementMode } = this.components;
    if (UpFrame.turned[id] !== 0) {
      frame.rotation.load(UpFrame, id);
      frame.update();
    } else if (frame.turned) {
      frame.reset();
    }
    this.updatePlane();
    if (Gravity.custom[id] === 0) return;
    vector.load(Gravity, id);
    this.gravity =
      Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z) * MovementMode.gravityScale[id];
  }

  /** Turns the profile's plane into the frame. Call this after each change to `profile` or `frame`. */
  updatePlane(): void {
    const { plane, groundPlane, profile } = this;
    this.constrained = profile.plane !== null;
    this.unusual = this.constrained || this.frame.turned;
    if (profile.plane === null) return;
    plane.copy(profile.plane);
    this.frame.toLocal(plane);
    groundPlane.copy(plane);
    groundPlane.y = 0;
    if (!groundPlane.normalize()) groundPlane.clear();
  }

  /** Makes `capsule` agree with the radius, the height and the profile's skin. */
  fitCapsule(): void {
    const { capsule } = this;
    capsule.lift = this.radius;
    capsule.axis = this.height;
    fitCapsule(capsule, this.profile);
  }

  /** Keeps a move or a velocity within the profile's plane. */
  constrain(v: Vec3): void {
    if (this.constrained) v.flatten(this.plane);
  }

  /** `constrain`, for a walker's horizontal vector, which stays horizontal. */
  constrainOnGround(v: Vec3): void {
    if (this.constrained) v.flatten(this.groundPlane);
  }

  /** Whether the level or a neighbour would block a displacement from here. */
  sweepCapsule(filter: Filter, displacement: Vec3, hit: Hit): boolean {
    return this.sweepFrom(filter, this.position, displacement, hit);
  }

  sweepFrom(filter: Filter, from: Vec3, displacement: Vec3, hit: Hit): boolean {
    const blocked = this.probe.sweep(filter, this.capsule, from, displacement, hit);
    return (this.hasNeighbours && meetNeighbour(this, from, displacement, hit, blocked)) || blocked;
  }

  /** Ends the sub-step here, and leaves the share `left` of its time to the next. */
  endEarly(): void {
    const { TickState, MoveStart, ProposedMove } = this.components;
    const { id } = this;
    TickState.timeLeft[id] += this.left * this.seconds;
    TickState.seconds[id] = (1 - this.left) * this.seconds;
    this.position.store(MoveStart, id);
    this.move.clear();
    this.move.store(ProposedMove, id);
  }

  /** Moves by a displacement, up to the first obstacle. True, with `hit` set, if there was one. */
  advance(filter: Filter, displacement: Vec3): boolean {
    this.constrain(displacement);
    return this.commit(displacement, this.sweepCapsule(filter, displacement, this.hit));
  }

  /** `advance`, for the first sweep of a move. `fetched` is the slot of a batch that may hold the sweep's result. */
  advanceFirst(filter: Filter, displacement: Vec3, fetched: number): boolean {
    const { hit, limits, profile } = this;
    this.constrain(displacement);
    limits.reach = profile.snapLength + profile.skin;
    const blocked = this.probe.leadingSweep(filter, this.capsule, this.position, displacement, limits, fetched, hit);
    return this.commit(
      displacement,
      (this.hasNeighbours && meetNeighbour(this, this.position, displacement, hit, blocked)) || blocked,
    );
  }

  private commit(displacement: Vec3, blocked: boolean): boolean {
    const { position } = this;
    const share = blocked ? this.hit.fraction : 1;
    position.x += displacement.x * share;
    position.y += displacement.y * share;
    position.z += displacement.z * share;
    return blocked;
  }

  /** Moves without a sweep. The displacement is no part of the tick's actual velocity in `Contacts`. */
  displace(by: Vec3): void {
    const { Last, MoveStart } = this.components;
    this.position.add(by);
    this.floor.point.add(by);
    // A sub-step that is undone at a ledge must not undo this with it.
    point.load(MoveStart, this.id);
    point.add(by);
    point.store(MoveStart, this.id);
    vector.copy(by);
    this.frame.toWorld(vector);
    point.load(Last, this.id);
    point.add(vector);
    point.store(Last, this.id);
  }
}
