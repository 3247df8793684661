// Starts the tick: jumps, and turns held and pending input into the direction that the modes accelerate in.
import { Vec3 } from '../collision/vec3';
import type { Components } from '../components';
import { Mode } from '../components/movement-mode';
import type { Mover } from './motion/mover';
import { startFalling } from './motion/transitions';
import type { Simulation } from './simulation';

/** Input shorter than this is none. It also keeps its square from vanishing. */
const LEAST_INPUT = 1e-9;

const input = new Vec3();

export function inputSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c, mover: m } = sim;
  const { Input, Pending, MovementMode, Step } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    m.select(id);
    Step.timeLeft[id] = sim.seconds;

    const heeded = Input.ignored[id] === 0;
    if (!heeded || Input.jumpHeld[id] === 0) MovementMode.holdLeft[id] = 0;
    if (heeded && (Input.jump[id] !== 0 || MovementMode.bufferLeft[id] > 0)) tryJump(m);
    Input.jump[id] = 0;

    input.load(Input, id);
    if (!heeded || !Number.isFinite(input.x * input.x + input.y * input.y + input.z * input.z)) input.clear();
    if (Pending.any[id] !== 0) takePending(c, id);
    Input.consumedX[id] = input.x;
    Input.consumedY[id] = input.y;
    Input.consumedZ[id] = input.z;

    shapeInput(m);
    Step.inputX[id] = input.x;
    Step.inputY[id] = input.y;
    Step.inputZ[id] = input.z;
  }
}

function takePending({ Input, Pending }: Components, id: number): void {
  const heed = Input.ignored[id] === 0 ? 1 : 0;
  input.x += Pending.x[id] * heed + Pending.forcedX[id];
  input.y += Pending.y[id] * heed + Pending.forcedY[id];
  input.z += Pending.z[id] * heed + Pending.forcedZ[id];
  clearPending(Pending, id);
}

export function clearPending(Pending: Components['Pending'], id: number): void {
  Pending.x[id] = Pending.y[id] = Pending.z[id] = 0;
  Pending.forcedX[id] = Pending.forcedY[id] = Pending.forcedZ[id] = 0;
  Pending.any[id] = 0;
}

/** Shortens but never stretches: diagonals are no faster, and a half-tilted stick stays half. */
function shapeInput(m: Mover): void {
  input.y = 0;
  m.constrainOnGround(input);
  if (m.profile.forceAcceleration) forceInput(m);
  const squared = input.x * input.x + input.y * input.y + input.z * input.z;
  if (squared > 1) input.normalize();
  else if (squared < LEAST_INPUT * LEAST_INPUT) input.clear();
}

/** Full input along the input, else the velocity, else the facing. */
function forceInput(m: Mover): void {
  const { id } = m;
  const { Velocity, Rotation } = m.components;
  if (input.normalize()) return;
  input.x = Velocity.x[id];
  input.z = Velocity.z[id];
  if (input.normalize()) return;
  const x = Rotation.x[id];
  const y = Rotation.y[id];
  input.x = 2 * (x * Rotation.z[id] + y * Rotation.w[id]);
  input.z = 1 - 2 * (x * x + y * y);
  m.constrainOnGround(input);
  if (!Number.isFinite(input.x * input.x + input.z * input.z) || !input.normalize()) input.clear();
}

function tryJump({ components: c, profile, id }: Mover): void {
  const { Input, MovementMode, Velocity } = c;
  const walking = MovementMode.mode[id] === Mode.Walking;
  // A character that fell without jumping has lost its first jump.
  const used = walking || MovementMode.coyoteLeft[id] > 0 ? 0 : Math.max(MovementMode.jumps[id], 1);
  if (used >= profile.maxJumps) {
    if (walking) MovementMode.bufferLeft[id] = 0;
    else if (Input.jump[id] !== 0) MovementMode.bufferLeft[id] = profile.jumpBufferTime;
    return;
  }
  Velocity.y[id] = walking ? profile.jumpSpeed : Math.max(Velocity.y[id], profile.jumpSpeed);
  MovementMode.jumps[id] = used + 1;
  MovementMode.holdLeft[id] = Input.jumpHeld[id] !== 0 ? profile.jumpHoldTime : 0;
  MovementMode.coyoteLeft[id] = 0;
  MovementMode.bufferLeft[id] = 0;
  startFalling(c, id);
}
