import { NO_CACHE, type Probe } from '../../collision/probe';
import { DropLimits, Hit, Shape } from '../../collision/shapes';
import type { Components } from '../../components';
import { EventBuffer } from '../../components/events';
import type { Profile } from '../../components/profile';
import { FRACTION } from '../../math/double-zero';
import type { Frame } from '../../math/frame';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import { fitBody } from './capsule';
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
  radius = FRACTION;
  height = FRACTION;
  /** Set by `loadGravity`. */
  gravity = FRACTION;
  readonly position = new Vec3();
  readonly velocity = new Vec3();
  /** The move that the mode asks for in this sub-step, and how long that is. */
  readonly move = new Vec3();
  seconds = FRACTION;
  /** Whether the mode may shorten the sub-step. */
  maySplit = false;
  /** `Steering` bits, in the systems that heed them. */
  steering = 0;
  /** The share of the move that is still to make. */
  left = FRACTION;

  /** The capsule with its skin, placed by the character's position. */
  readonly body = new Shape();
  /** What last blocked it. */
  readonly hit = new Hit();
  readonly floor = new Floor();
  /** Where the next search for a floor may look. */
  readonly limits = new DropLimits();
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
    this.shape();
    if (this.fenced) this.fences.select(this.components.Step, id);
  }

  unfence(): void {
    this.fenced = false;
    this.fences.clear();
  }

  /** Makes the body and the probe agree with the radius, the height and the profile. */
  shape(): void {
    const { body, probe, profile } = this;
    body.lift = this.radius;
    body.axis = this.height;
    fitBody(body, profile);
    if (probe.filter !== profile) probe.filter = profile;
  }

  /** Reads the sub-step that the character's mode has proposed. */
  loadMove(id: number): void {
    this.seconds = this.components.Step.seconds[id];
    this.move.load(this.components.StepMove, id);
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
  sweepBody(step: Vec3, hit: Hit): boolean {
    const blocked = this.probe.sweep(this.body, this.position, step, hit);
    return (this.fences.any && this.meetFence(step, hit, blocked)) || blocked;
  }

  /** Whether a neighbour stops a step, and if the level has `blocked` it, sooner. */
  meetFence(step: Vec3, hit: Hit, blocked: boolean): boolean {
    const { position, body } = this;
    if (!this.fences.block(position, step, hit, blocked)) return false;
    const { normal, measure } = hit;
    const height = body.lift + (normal.y > 0 ? 0 : normal.y < 0 ? body.axis : body.axis / 2);
    hit.point.x = position.x + step.x * measure - normal.x * body.radius;
    hit.point.y = position.y + step.y * measure - normal.y * body.radius + height;
    hit.point.z = position.z + step.z * measure - normal.z * body.radius;
    return true;
  }

  /** Notes that the sub-step changed nothing, so that the character may sleep, unless neighbours are moving it. */
  settle(): void {
    const { Last, Crowding } = this.components;
    if (this.tick.reference || this.fences.pressed || Crowding.drift[this.id] !== 0) return;
    Last.settledIn[this.id] = this.tick.version;
    Last.sawVolumes[this.id] = 0;
  }

  /** Ends the sub-step here, and leaves the share `left` of its time to the next. */
  endEarly(): void {
    const { Step, StepFrom, StepMove } = this.components;
    const { id } = this;
    Step.timeLeft[id] += this.left * this.seconds;
    Step.seconds[id] = (1 - this.left) * this.seconds;
    this.position.store(StepFrom, id);
    this.move.clear();
    this.move.store(StepMove, id);
  }

  /** Moves by `step` or until something blocks the way. True, with `hit` set, if something did. */
  advance(step: Vec3): boolean {
    const { position, hit } = this;
    this.constrain(step);
    const blocked = this.sweepBody(step, hit);
    const share = blocked ? hit.measure : 1;
    position.x += step.x * share;
    position.y += step.y * share;
    position.z += step.z * share;
    return blocked;
  }

  /** Moves without a sweep, in a way that is no part of the tick's actual velocity. */
  displace(by: Vec3): void {
    const { Last, StepFrom } = this.components;
    this.position.add(by);
    this.floor.point.add(by);
    // A sub-step that is undone at a ledge must not undo this with it.
    point.load(StepFrom, this.id);
    point.add(by);
    point.store(StepFrom, this.id);
    vector.copy(by);
    this.frame.toWorld(vector);
    point.load(Last, this.id);
    point.add(vector);
    point.store(Last, this.id);
  }
}
