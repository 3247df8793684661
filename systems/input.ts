// Starts the tick: jumps, and turns held and pending input into the direction that the modes accelerate in.

import { EventType } from '../components/events';
import { FIRST_CUSTOM_MODE, isOnFoot, isOnGround, Mode } from '../components/movement-mode';
import { OVERRIDE_REQUESTS, Request } from '../components/pending';
import { Quat } from '../math/quat';
import { Vec3 } from '../math/vec3';
import type { Character, Mover } from './context/mover';
import type { Simulation } from './context/simulation';
import { Feature } from './context/tick';
import { takeOff } from './motion/change-mode';
import { jumpFromGround } from './motion/jump';
import { emit, noteHere } from './motion/report';

/** Input shorter than this counts as none, which keeps its square from underflowing. */
const MIN_INPUT = 1e-9;

/** A squared length. A unit vector is below this despite rounding, and needs no shortening. */
const FULL_INPUT = 1 + 1e-14;

const input = new Vec3();
const pending = new Vec3();
const facing = new Quat();

/** @flatten */
export function inputSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c } = sim;
  const { Input, Pending, MovementMode, TickState, ShapedInput } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    const m = sim.select(id);

    if (m.profile.characterCollision) sim.features |= Feature.Crowd;
    const heeded = Input.ignored[id] === 0;
    if (!heeded || Input.jumpHeld[id] === 0) MovementMode.holdLeft[id] = 0;
    const mode = MovementMode.mode[id];
    if (mode >= FIRST_CUSTOM_MODE) TickState.jumped[id] = heeded ? Input.jump[id] : 0;
    else if (heeded && (Input.jump[id] !== 0 || MovementMode.bufferLeft[id] > 0) && isOnFoot(mode)) tryJump(m);
    Input.jump[id] = 0;

    input.load(Input, id);
    if (!heeded || !Number.isFinite(input.x * input.x + input.y * input.y + input.z * input.z)) input.clear();
    if (Pending.requests[id] !== 0) takePending(sim, id);
    Input.consumedX[id] = input.x;
    Input.consumedY[id] = input.y;
    Input.consumedZ[id] = input.z;

    shapeInput(m, mode);
    input.store(ShapedInput, id);
    if (id === sim.tick.traced && input.isZero()) noteNoInput(m.toMover(), mode);
  }
}

function noteNoInput(m: Mover, mode: number): void {
  const { Input, Pending } = m.components;
  if (mode !== Mode.None && (Pending.requests[m.id] & OVERRIDE_REQUESTS) !== 0) return;
  noteHere(m, mode === Mode.None ? 'modeNone' : Input.ignored[m.id] !== 0 ? 'inputIgnored' : 'noInput', input);
}

function takePending(sim: Simulation, id: number): void {
  const { Input, Pending, PendingInput, PendingForcedInput } = sim.components;
  const requests = Pending.requests[id];
  Pending.requests[id] &= ~(Request.Input | Request.HeldOver);
  if ((requests & Request.Input) === 0) return;
  pending.load(PendingForcedInput, id);
  input.add(pending);
  pending.load(PendingInput, id);
  if (Input.ignored[id] === 0) input.add(pending);
}

/** Shortens but never stretches: diagonals are no faster, and a half-tilted stick stays half. */
function shapeInput(m: Character, mode: number): void {
  m.frame.toLocal(input);
  confine(m, mode);
  if (m.profile.forceAcceleration) forceInput(m, mode);
  const squared = input.x * input.x + input.y * input.y + input.z * input.z;
  if (squared > FULL_INPUT) input.normalize();
  else if (squared < MIN_INPUT * MIN_INPUT) input.clear();
  if (mode === Mode.None || mode === Mode.Projectile) input.clear();
}

function confine(m: Character, mode: number): void {
  if (isOnFoot(mode)) {
    input.y = 0;
    m.constrainOnGround(input);
  } else {
    m.constrain(input);
  }
}

/** Full input along the input, else the velocity, else the facing. */
function forceInput(m: Character, mode: number): void {
  const { Rotation } = m.components;
  if (input.normalize()) return;
  input.copy(m.velocity);
  confine(m, mode);
  if (input.normalize()) return;
  facing.load(Rotation, m.id);
  facing.normalize();
  input.clear();
  input.z = 1;
  facing.rotate(input);
  m.frame.toLocal(input);
  confine(m, mode);
  if (!input.normalize()) input.clear();
}

function tryJump(m: Character): void {
  const { profile, id, velocity } = m;
  const { Input, MovementMode, Velocity, FloorState, JumpArc } = m.components;
  const walking = isOnGround(MovementMode.mode[id]);
  // A character that fell without jumping has lost its first jump.
  const used = walking || MovementMode.coyoteLeft[id] > 0 ? 0 : Math.max(MovementMode.jumps[id], 1);
  if (used >= profile.maxJumps) {
    if (walking) MovementMode.bufferLeft[id] = 0;
    else if (Input.jump[id] !== 0) MovementMode.bufferLeft[id] = profile.jumpBufferTime;
    return;
  }
  if (walking) jumpFromGround(m);
  else velocity.y = Math.max(velocity.y, profile.jumpSpeed + m.components.Inherited.y[id]);
  const floor = walking ? FloorState.collider[id] : 0;
  const mover = m.toMover();
  takeOff(mover, Mode.Falling);
  m.events.value = used + 1;
  emit(m, EventType.Jumped, floor, mover.position, velocity);
  JumpArc.rising[id] = 1;
  velocity.store(Velocity, id);
  MovementMode.jumps[id] = used + 1;
  MovementMode.holdLeft[id] = Input.jumpHeld[id] !== 0 ? profile.jumpHoldTime : 0;
  MovementMode.coyoteLeft[id] = 0;
  MovementMode.bufferLeft[id] = 0;
}
