import { NO_CACHE, type Probe } from '../../collision/probe';
import { GroundLimits, Hit, Shape } from '../../collision/shapes';
import type { Components } from '../../components';
import { EventBuffer } from '../../components/events';
import type { Profile } from '../../components/profile';
import { DOUBLE_ZERO } from '../../math/double-zero';
import type { Frame } from '../../math/frame';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import { fitCapsule } from './capsule';
import { COUNTERS } from './counts';
import { Fences } from './fences';
import { Floor } from './floor';
import type { Tick } from './tick';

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
  /** Set by `loadGravity`. */
  gravity = DOUBLE_ZERO;
  readonly position = new Vec3();
  readonly velocity = new Vec3();
  /** The move that the mode asks for in this sub-step, and how long that is. */
  readonly move = new Vec3();
  seconds = DOUBLE_ZERO;
  /** Whether the mode may shorten the sub-step. */
  maySplit = false;
  /** `Steering` bits, in the systems that heed them. */
  overrides = 0;
  /** The share of the move that is still to make. */
  left = DOUBLE_ZERO;

  /** The capsule with its skin, placed by the character's position. */
  readonly capsule = new Shape();
  /** What last blocked it. */
  readonly hit = new Hit();
  readonly floor = new Floor();
  /** Where the next search for a floor may look. */
  readonly limits = new GroundLimits();
  readonly planes = new Planes();
  readonly fences = new Fences();
  /** Whether the characters in this chunk have fences. */
  fenced = false;
  /** While it is set, a move is no doing of the character's, and reports nothing. */
  quiet = false;
  /** Indexed by `Count`. */
  readonly counts = new Int32Array(COUNTERS.length);
  /** This chunk's impulses so far. They are events too, but no limit on those may change what happens. */
  readonly pushes = new EventBuffer(new Float64Array(0), Infinity);

  /** Told when a character enters one of the game's own modes. */
  onCustomMode: ((mode: number, id: number) => void) | null = null;

  /** Whether it has a frame or a plane, which most characters have not. */
  private unusual = false;
  private constrained = false;
  private readonly plane = new Vec3();
  private readonly groundPlane = new Vec3();

  constructor(
    readonly probe: Probe,
    readonly components: Components,
    readonly profiles: readonly Profile[],
    readonly events: EventBuffer,
    readonly tick: Tick,
  ) {
    this.profile = profiles[0];
    this.frame = probe.frame;
  }

  /** Takes up a character, with only its profile and its frame. */
  select(id: number): void {
    const { MovementMode, UpFrame } = this.components;
    const profile = this.profiles[MovementMode.profile[id]];
    this.id = id;
    if (profile !== this.profile) this.profile = profile;
    if (this.unusual || UpFrame.turned[id] !== 0 || profile.plane !== null) this.selectUnusual();
  }

  private selectUnusual(): void {
    const { frame, id } = this;
    const { UpFrame } = this.components;
    if (UpFrame.turned[id] !== 0) {
      frame.rotation.load(UpFrame, id);
      frame.update();
    } else if (frame.turned) {
      frame.reset();
    }
    this.updatePlane();
  }

  /** Call it after changing the profile or the frame by hand. */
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

  /** Takes up a character, ready to collide. */
  load(id: number): void {
    this.select(id);
    const { Capsule, Position } = this.components;
    this.radius = Capsule.radius[id];
    this.height = Capsule.height[id];
    this.position.load(Position, id);
    this.probe.cache = this.tick.reference ? NO_CACHE : id;
    this.fitCapsule();
    if (this.fenced) this.fences.select(this.components.TickState, id);
  }

  unfence(): void {
    this.fenced = false;
    this.fences.clear();
  }

  /** Makes the body and the probe agree with the radius, the height and the profile. */
  fitCapsule(): void {
    const { capsule, probe, profile } = this;
    capsule.lift = this.radius;
    capsule.axis = this.height;
    fitCapsule(capsule, profile);
    if (probe.filter !== profile) probe.filter = profile;
  }

  /** Reads the sub-step that the character's mode has proposed. */
  loadMove(id: number): void {
    this.seconds = this.components.TickState.seconds[id];
    this.move.load(this.components.ProposedMove, id);
  }

  loadGravity(): void {
    const { Gravity } = this.components;
    const { id } = this;
    this.gravity = this.profile.gravity;
    if (Gravity.custom[id] === 0) return;
    vector.load(Gravity, id);
    this.gravity = Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
  }

  /** Keeps a move or a velocity within the profile's plane. */
  constrain(v: Vec3): void {
    if (this.constrained) v.flatten(this.plane);
  }

  /** The same for a walker's horizontal vector, which stays horizontal. */
  constrainOnGround(v: Vec3): void {
    if (this.constrained) v.flatten(this.groundPlane);
  }

  /** Whether anything would block a step from here. */
  sweepCapsule(step: Vec3, hit: Hit): boolean {
    const blocked = this.probe.sweep(this.capsule, this.position, step, hit);
    return (this.fences.any && this.meetFence(step, hit, blocked)) || blocked;
  }

  /** Whether a neighbour stops a step, and if the level has `blocked` it, sooner. */
  meetFence(step: Vec3, hit: Hit, blocked: boolean): boolean {
    const { position, capsule } = this;
    if (!this.fences.block(position, step, hit, blocked)) return false;
    const { normal, fraction } = hit;
    const height = capsule.lift + (normal.y > 0 ? 0 : normal.y < 0 ? capsule.axis : capsule.axis / 2);
    hit.point.x = position.x + step.x * fraction - normal.x * capsule.radius;
    hit.point.y = position.y + step.y * fraction - normal.y * capsule.radius + height;
    hit.point.z = position.z + step.z * fraction - normal.z * capsule.radius;
    return true;
  }

  /** Notes that the sub-step changed nothing, so that the character may sleep, unless neighbours are moving it. */
  settle(): void {
    const { Last, Crowding } = this.components;
    if (this.tick.reference || this.fences.pressed || Crowding.drift[this.id] !== 0) return;
    Last.sleepVersion[this.id] = this.tick.version;
    Last.sawVolumes[this.id] = 0;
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

  /** Moves by `step` or until something blocks the way. True, with `hit` set, if something did. */
  advance(step: Vec3): boolean {
    const { position, hit } = this;
    this.constrain(step);
    const blocked = this.sweepCapsule(step, hit);
    const share = blocked ? hit.fraction : 1;
    position.x += step.x * share;
    position.y += step.y * share;
    position.z += step.z * share;
    return blocked;
  }

  /** Moves without a sweep, in a way that is no part of the tick's actual velocity. */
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
