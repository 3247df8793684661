// Takes in whatever a game wrote between ticks, so that the other systems can trust every column.
import type { Components } from '../components';
import { MAX_COORDINATE, MAX_HEIGHT, MAX_SPEED, MAX_SPEED_SCALE, MIN_RADIUS } from '../components/limits';
import { Mode } from '../components/movement-mode';
import { findFloor, findLanding } from './motion/find-floor';
import type { Mover } from './motion/mover';
import { recover } from './motion/recover';
import { startFalling, startWalking } from './motion/transitions';
import type { Simulation } from './simulation';

export function placementSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c } = sim;
  const { Position, Velocity, Capsule, MovementMode, FloorState, Contacts, Last } = c;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    Contacts.onWall[id] = Contacts.onCeiling[id] = Contacts.stuck[id] = Contacts.hitCount[id] = 0;

    if (!(Math.abs(Velocity.x[id]) + Math.abs(Velocity.y[id]) + Math.abs(Velocity.z[id]) <= MAX_SPEED))
      mendVelocity(c, id);
    if (!isSound(c, id)) mendNumbers(c, id);
    if (Position.x[id] !== Last.x[id] || Position.y[id] !== Last.y[id] || Position.z[id] !== Last.z[id])
      takePosition(c, id);
    if (Capsule.radius[id] !== Last.radius[id] || Capsule.height[id] !== Last.height[id]) takeCapsule(c, id);
    if (MovementMode.profile[id] !== Last.profile[id]) takeProfile(sim, id);
    if (MovementMode.mode[id] !== (FloorState.grounded[id] ? Mode.Walking : Mode.Falling)) takeMode(c, id);
    if (Last.placed[id] === 0) place(sim.mover, id);
  }
}

function mendVelocity({ Velocity }: Components, id: number): void {
  mendSpeed(Velocity.x, id);
  mendSpeed(Velocity.y, id);
  mendSpeed(Velocity.z, id);
}

function mendSpeed(column: Float64Array, id: number): void {
  column[id] = Number.isFinite(column[id]) ? Math.min(Math.max(column[id], -MAX_SPEED), MAX_SPEED) : 0;
}

/** Checks the other numbers that feed the next tick, all at once. */
function isSound({ MovementMode, FloorState }: Components, id: number): boolean {
  const scale = MovementMode.speedScale[id];
  const timers = MovementMode.holdLeft[id] + MovementMode.coyoteLeft[id] + MovementMode.bufferLeft[id];
  const floor = Math.abs(FloorState.pointY[id]) + Math.abs(FloorState.slopeX[id]) + Math.abs(FloorState.slopeZ[id]);
  return scale >= 0 && scale <= MAX_SPEED_SCALE && Math.abs(timers) + floor < MAX_COORDINATE * MAX_COORDINATE;
}

function mendNumbers({ MovementMode, FloorState, Last }: Components, id: number): void {
  const scale = MovementMode.speedScale[id];
  MovementMode.speedScale[id] = Number.isFinite(scale) ? Math.min(Math.max(scale, 0), MAX_SPEED_SCALE) : 1;
  MovementMode.holdLeft[id] = MovementMode.coyoteLeft[id] = MovementMode.bufferLeft[id] = 0;
  FloorState.pointY[id] = FloorState.slopeX[id] = FloorState.slopeZ[id] = 0;
  Last.placed[id] = 0;
}

/** A written position is a teleport. An impossible one is undone. */
function takePosition({ Position, Last }: Components, id: number): void {
  const furthest = Math.max(Math.abs(Position.x[id]), Math.abs(Position.y[id]), Math.abs(Position.z[id]));
  const from = furthest <= MAX_COORDINATE ? Position : Last;
  const to = furthest <= MAX_COORDINATE ? Last : Position;
  to.x[id] = from.x[id];
  to.y[id] = from.y[id];
  to.z[id] = from.z[id];
  if (to === Last) Last.placed[id] = 0;
}

function takeCapsule({ Capsule, Last }: Components, id: number): void {
  const radius = Capsule.radius[id];
  const height = Capsule.height[id];
  if (radius >= MIN_RADIUS && height >= 2 * radius && height <= MAX_HEIGHT) {
    Last.radius[id] = radius;
    Last.height[id] = height;
    Last.placed[id] = 0;
  } else {
    Capsule.radius[id] = Last.radius[id];
    Capsule.height[id] = Last.height[id];
  }
}

function takeProfile({ components: { MovementMode, Last }, profiles }: Simulation, id: number): void {
  const profile = MovementMode.profile[id];
  if (profile >= 0 && profile < profiles.length) Last.profile[id] = profile;
  else MovementMode.profile[id] = Last.profile[id];
  Last.settledIn[id] = 0;
}

function takeMode(c: Components, id: number): void {
  if (c.MovementMode.mode[id] === Mode.Falling) {
    startFalling(c, id);
  } else {
    c.MovementMode.mode[id] = Mode.Walking;
    c.Last.placed[id] = 0;
  }
}

/** Frees a character that has just arrived, and gives it its floor. */
function place(m: Mover, id: number): void {
  const { Position, Velocity, MovementMode, Last } = m.components;
  Last.placed[id] = 1;
  Last.settledIn[id] = 0;
  m.load(id);
  m.velocity.load(Velocity, id);
  const walking = MovementMode.mode[id] === Mode.Walking;
  m.move.clear();
  if (!walking) m.move.y = m.velocity.y;
  recover(m);
  if (findLanding(m) || (walking && snapDown(m))) startWalking(m);
  else startFalling(m.components, id);
  m.position.store(Position, id);
  m.position.store(Last, id);
  m.velocity.store(Velocity, id);
}

/** A walker that arrives just above the ground is snapped to it. With no floor before, steps count from its feet. */
function snapDown(m: Mover): boolean {
  const { floor, profile } = m;
  floor.point.copy(m.position);
  floor.normal.clear();
  floor.normal.y = 1;
  floor.onEdge = false;
  floor.collider = 0;
  m.limits.reach = profile.snapLength + profile.skin;
  return findFloor(m);
}
