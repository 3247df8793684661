// What a game's own mode moves a character with. Every vector here is in the world's axes.
import type { ReadonlyVec3 } from 'gl-matrix';
import { Hit } from '../../collision/shapes';
import { MAX_ACCELERATION, MAX_SPEED } from '../../components/limits';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../../systems/context/mover';
import { calcVelocity, VelocityRules } from '../../systems/motion/calc-velocity';
import { safeAdvance } from '../../systems/motion/depenetrate';
import { probeGround } from '../../systems/motion/floor/ground';
import { glide } from '../../systems/motion/glide';
import { reportObstacle } from '../../systems/motion/report';
import { enterMode } from '../../systems/prepare/mode-entry';
import { between, checkOptions, flag, type Optional, vector } from '../options/checks';
import type { Runtime } from '../runtime/runtime';
import { type ModeRef, modeNumber } from './modes';
import type { QueryHit } from './queries';

type DriveOptions = Optional<{ maxSpeed: number; acceleration: number; friction: number; deceleration: number }>;

const rate = between(0, MAX_ACCELERATION);
const DRIVE_CHECKS = { maxSpeed: between(0, MAX_SPEED), acceleration: rate, friction: rate, deceleration: rate };

const custom = new VelocityRules();
const v = new Vec3();
const hit = new Hit();

/** One object serves every character in turn, so keep nothing from it. */
export class ModeTools {
  eid = 0;
  /** The length of this sub-step. */
  seconds = 0;
  /** Whether jump was pressed for this tick. */
  jumped = false;
  /** To read. The tools move it. */
  readonly position = new Float64Array(3);
  /** To read and to write. */
  readonly velocity = new Float64Array(3);
  /** Held and pending input together, no longer than 1. */
  readonly input = new Float64Array(3);
  readonly up = new Float64Array(3);

  #runtime: Runtime;
  #mover: Mover;
  #next: { mode: number; secondsLeft: number } | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#mover = runtime.sim.mover;
  }

  /** Changes the velocity by the input, as the built-in modes do. What is not given is the profile's, for walking. */
  drive(options: DriveOptions = {}): void {
    checkOptions('drive', options, DRIVE_CHECKS);
    const m = this.#take();
    custom.speedLimit = options.maxSpeed ?? m.profile.maxSpeed;
    custom.maxAcceleration = options.acceleration ?? m.profile.acceleration;
    custom.friction = options.friction ?? m.profile.groundFriction;
    custom.deceleration = options.deceleration ?? m.profile.brakingDeceleration;
    custom.takeInput(m);
    calcVelocity(m, custom);
    this.#show();
  }

  /** What would stop a displacement, without making it. */
  sweep(displacement: ReadonlyVec3): QueryHit | null {
    const m = this.#aim(displacement);
    return m.sweepCapsule(m.move, hit) ? this.#describeSwept(hit) : null;
  }

  /** Makes a displacement as far as the first thing in the way, and returns that. */
  move(displacement: ReadonlyVec3): QueryHit | null {
    const m = this.#aim(displacement);
    const blocked = safeAdvance(m, m.move);
    if (blocked) reportObstacle(m);
    this.#show();
    return blocked ? this.#describeSwept(m.hit) : null;
  }

  /** Makes a displacement, sliding along what is in the way. If anything is, the velocity becomes what was achieved. */
  slide(displacement: ReadonlyVec3, options: Optional<{ steps: boolean }> = {}): void {
    checkOptions('slide', options, { steps: flag });
    glide(this.#aim(displacement), options.steps ?? false);
    this.#show();
  }

  /** Walkable ground within `reach` below the foot, with the normal of its face. */
  findFloor(reach: number): QueryHit | null {
    between(0, 1e4)('reach', reach);
    const m = this.#mover;
    m.limits.reach = reach;
    m.floor.point.y = Infinity;
    if (!probeGround(m, hit)) return null;
    hit.normal.copy(hit.face);
    return this.#describe(hit, hit.fraction);
  }

  /** Ends this mode when the step returns, and hands the next the seconds of this sub-step that were not used. */
  switchTo(mode: ModeRef, secondsLeft = 0): void {
    between(0, this.seconds)('secondsLeft', secondsLeft);
    this.#next = { mode: modeNumber(this.#runtime, mode), secondsLeft };
  }

  /** @internal Runs one sub-step of a game's mode for the character in the mover. */
  run(step: () => void): void {
    const m = this.#mover;
    const { ShapedInput, TickState, Last } = m.components;
    this.eid = m.id;
    this.seconds = m.seconds;
    this.jumped = TickState.jumped[m.id] !== 0;
    TickState.jumped[m.id] = 0;
    v.load(ShapedInput, m.id);
    this.#inWorld(v).write(this.input, 0);
    m.frame.up.write(this.up, 0);
    this.#show();
    this.#next = undefined;
    const mode = Last.mode[m.id];
    this.#runtime.inMode = m.id;
    step();
    this.#take();
    if (this.#runtime.inMode === m.id) this.#handOver();
    else this.#takePlace(Last.mode[m.id] !== mode);
  }

  /** The step has teleported its character, or started it afresh. That outranks what the tools did. */
  #takePlace(afresh: boolean): void {
    const m = this.#mover;
    const { Velocity, VolumePathStart } = m.components;
    m.load(m.id);
    m.frame.toLocal(m.position);
    m.position.store(VolumePathStart, m.id);
    if (afresh) m.velocity.load(Velocity, m.id);
    m.left = 0;
    m.endEarly();
    if (!afresh) this.#handOver();
  }

  #handOver(): void {
    const m = this.#mover;
    if (!this.#next) return;
    m.left = this.#next.secondsLeft / m.seconds;
    enterMode(m, this.#next.mode, false);
    m.endEarly();
  }

  #take(): Mover {
    const m = this.#mover;
    vector('velocity', this.velocity);
    m.frame.toLocal(m.velocity.from(this.velocity));
    return m;
  }

  #aim(displacement: ReadonlyVec3): Mover {
    vector('displacement', displacement);
    const m = this.#take();
    m.frame.toLocal(m.move.from(displacement));
    return m;
  }

  #show(): void {
    this.#inWorld(this.#mover.position).write(this.position, 0);
    this.#inWorld(this.#mover.velocity).write(this.velocity, 0);
  }

  /** The result lasts until the next call. */
  #inWorld(local: Vec3): Vec3 {
    v.copy(local);
    this.#mover.frame.toWorld(v);
    return v;
  }

  /** For a hit whose measure is a share of the move. */
  #describeSwept(found: Hit): QueryHit {
    const { x, y, z } = this.#mover.move;
    return this.#describe(found, found.fraction * Math.sqrt(x * x + y * y + z * z));
  }

  #describe({ entity, point, normal }: Hit, distance: number): QueryHit {
    return {
      collider: entity,
      distance,
      point: this.#inWorld(point).toArray(),
      normal: this.#inWorld(normal).toArray(),
    };
  }
}
