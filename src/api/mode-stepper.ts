// Runs the sub-steps of a game's own mode, and implements the tools that the mode is handed.

import type { ReadonlyVec3 } from 'gl-matrix';
import { BLOCKING } from '../../collision/filter';
import { Hit } from '../../collision/shapes';
import { MAX_ACCELERATION, MAX_SPEED } from '../../components/limits';
import { lengthOf, Vec3 } from '../../math/vec3';
import { Mover } from '../../systems/context/mover';
import { calcVelocity, VelocityRules } from '../../systems/motion/calc-velocity';
import { safeAdvance } from '../../systems/motion/depenetrate';
import { probeGround } from '../../systems/motion/floor/ground';
import { glide } from '../../systems/motion/glide';
import { reportObstacle } from '../../systems/motion/report';
import { handOver } from '../../systems/prepare/hand-over';
import { enterMode } from '../../systems/prepare/mode-entry';
import { between, checkOptions, flag, type Optional, vector } from '../options/checks';
import type { Runtime } from '../runtime/runtime';
import type { DriveOptions, ModeTools } from './mode-tools';
import { type ModeRef, modeNumber } from './modes';
import type { QueryHit } from './queries';

const rate = between(0, MAX_ACCELERATION);
const DRIVE_CHECKS = { maxSpeed: between(0, MAX_SPEED), acceleration: rate, friction: rate, deceleration: rate };

const custom = new VelocityRules();
const v = new Vec3();
const hit = new Hit();

export class ModeStepper implements ModeTools {
  eid = 0;
  seconds = 0;
  jumped = false;
  readonly position = new Float64Array(3);
  readonly velocity = new Float64Array(3);
  readonly input = new Float64Array(3);
  readonly up = new Float64Array(3);

  readonly #runtime: Runtime;
  /** A mover for this mode alone, since the game may make queries from within a step. */
  readonly #mover: Mover;
  readonly #run: (tools: ModeTools) => void;
  #next: { mode: number; secondsLeft: number } | undefined;

  constructor(runtime: Runtime, run: (tools: ModeTools) => void) {
    this.#runtime = runtime;
    this.#mover = new Mover(runtime.level.createProbe(), runtime.sim);
    this.#run = run;
  }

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

  sweep(displacement: ReadonlyVec3): QueryHit | null {
    const m = this.#aim(displacement);
    return m.sweepCapsule(BLOCKING, m.move, hit) ? this.#describeSwept(hit) : null;
  }

  move(displacement: ReadonlyVec3): QueryHit | null {
    const m = this.#aim(displacement);
    const blocked = safeAdvance(m, BLOCKING, m.move);
    if (blocked) reportObstacle(m);
    this.#show();
    return blocked ? this.#describeSwept(m.hit) : null;
  }

  slide(displacement: ReadonlyVec3, options: Optional<{ steps: boolean }> = {}): void {
    checkOptions('slide', options, { steps: flag });
    glide(this.#aim(displacement), options.steps ?? false);
    this.#show();
  }

  findFloor(reach: number): QueryHit | null {
    between(0, 1e4)('reach', reach);
    const m = this.#mover;
    m.limits.reach = reach;
    m.floor.point.y = Infinity;
    if (!probeGround(m, BLOCKING, hit)) return null;
    hit.normal.copy(hit.face);
    return this.#describe(hit, hit.distance);
  }

  switchTo(mode: ModeRef, secondsLeft = 0): void {
    between(0, this.seconds)('secondsLeft', secondsLeft);
    this.#next = { mode: modeNumber(this.#runtime, mode), secondsLeft };
  }

  /** Runs one sub-step. The character's columns are in the world's axes before and after, and while the game's code runs. */
  step(id: number): void {
    const { frames, components } = this.#runtime.sim;
    frames.resume(id);
    this.#mover.load(id).beginMove();
    frames.leave(id);
    const ran = this.#runGame();
    if (components.TickState.present[id] === 0) return;
    frames.resume(id);
    if (ran) this.#finish();
    handOver(components, id);
    frames.leave(id);
  }

  /**
   * Runs the game's step. False if that threw:
   * the move is then dropped and the tick goes on, so that the world is whole when the error reaches the game.
   */
  #runGame(): boolean {
    const m = this.#mover;
    const { ShapedInput, TickState } = m.components;
    this.eid = m.id;
    this.seconds = m.seconds;
    this.jumped = TickState.jumped[m.id] !== 0;
    TickState.jumped[m.id] = 0;
    v.load(ShapedInput, m.id);
    this.#inWorld(v).write(this.input, 0);
    m.frame.up.write(this.up, 0);
    this.#show();
    this.#next = undefined;
    try {
      this.#run(this);
      this.#take();
      return true;
    } catch (error) {
      this.#runtime.failures.push(error);
      return false;
    }
  }

  #finish(): void {
    const m = this.#mover;
    const { Position, Last, VolumePathStart } = m.components;
    // A teleport from within the step outranks what the tools did.
    if (Last.placed[m.id] === 0) {
      m.position.load(Position, m.id);
      m.position.store(VolumePathStart, m.id);
      m.left = 0;
      m.endEarly();
    }
    this.#switchMode();
    m.endMove();
  }

  #switchMode(): void {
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

  /** A vector of the mover's, in the world's axes. The result lasts until the next call. */
  #inWorld(local: Vec3): Vec3 {
    v.copy(local);
    this.#mover.frame.toWorld(v);
    return v;
  }

  /** Describes the hit of a sweep along `move`. */
  #describeSwept(found: Hit): QueryHit {
    return this.#describe(found, found.fraction * lengthOf(this.#mover.move));
  }

  #describe({ entity, material, point, normal, isCharacter }: Hit, distance: number): QueryHit {
    return {
      collider: entity,
      isCharacter,
      material,
      distance,
      point: this.#inWorld(point).toArray(),
      normal: this.#inWorld(normal).toArray(),
    };
  }
}
