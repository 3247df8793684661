// Takes in whatever a game wrote between ticks, so that the other systems can trust every column.

import type { Components } from '../../components';
import type { EventBuffer } from '../../components/events';
import {
  isPossibleCapsule,
  isPossiblePlace,
  MAX_COORDINATE,
  MAX_HEIGHT,
  MAX_SCALE,
  MAX_SPEED,
} from '../../components/limits';
import { FIRST_CUSTOM_MODE, isOnGround } from '../../components/movement-mode';
import { FORCE_REQUESTS, OVERRIDE_REQUESTS } from '../../components/pending';
import { CROUCHED_SHARE } from '../../components/profile';
import type { Simulation } from './simulation';
import { wake } from './sleep';
import { endMovesTo } from './sources';
import { Feature } from './tick';

export function sanitizeCharacter(sim: Simulation, id: number): void {
  sanitizePosition(sim, id, sim.events);
  sanitizeSettings(sim, id);
}

/** `events` is told of the motion sources that a teleport ends. */
export function sanitizePosition(sim: Simulation, id: number, events: EventBuffer): void {
  const { Position, Last } = sim.components;
  if (Position.x[id] !== Last.x[id] || Position.y[id] !== Last.y[id] || Position.z[id] !== Last.z[id])
    takePosition(sim, id, events);
}

/** Sanitizes everything but the position. */
export function sanitizeSettings(sim: Simulation, id: number): void {
  const { components: c } = sim;
  const { Velocity, Capsule, MovementMode, FloorState, Last } = c;
  if (!(Math.abs(Velocity.x[id]) + Math.abs(Velocity.y[id]) + Math.abs(Velocity.z[id]) <= MAX_SPEED))
    sanitizeVelocity(c, id);
  if (!isSound(c, id)) sanitizeNumbers(c, id);
  if (MovementMode.timeScale[id] !== 1 || MovementMode.gravityScale[id] !== 1 || MovementMode.frictionScale[id] !== 1)
    sanitizeScales(c, id);
  if (Capsule.radius[id] !== Last.radius[id] || Capsule.height[id] !== Last.height[id]) takeCapsule(c, id);
  if (MovementMode.profile[id] !== Last.profile[id]) takeProfile(sim, id);
  const mode = MovementMode.mode[id];
  if (mode !== Last.mode[id] || isOnGround(mode) !== (FloorState.grounded[id] !== 0)) takeMode(sim, id);
}

function sanitizeVelocity({ Velocity }: Components, id: number): void {
  sanitizeSpeed(Velocity.x, id);
  sanitizeSpeed(Velocity.y, id);
  sanitizeSpeed(Velocity.z, id);
}

function sanitizeSpeed(column: Float64Array, id: number): void {
  column[id] = Number.isFinite(column[id]) ? Math.min(Math.max(column[id], -MAX_SPEED), MAX_SPEED) : 0;
}

function sanitizeScales({ MovementMode }: Components, id: number): void {
  sanitizeScale(MovementMode.timeScale, id);
  sanitizeScale(MovementMode.gravityScale, id);
  sanitizeScale(MovementMode.frictionScale, id);
}

function sanitizeScale(column: Float64Array, id: number): void {
  column[id] = Number.isFinite(column[id]) ? Math.min(Math.max(column[id], 0), MAX_SCALE) : 1;
}

/** Whether the speed scale, the timers and the floor are usable. One sum tests many numbers at once. */
function isSound({ MovementMode, FloorState }: Components, id: number): boolean {
  const scale = MovementMode.speedScale[id];
  const timers =
    MovementMode.holdLeft[id] +
    MovementMode.coyoteLeft[id] +
    MovementMode.bufferLeft[id] +
    MovementMode.standingHeight[id];
  const floor =
    FloorState.pointX[id] +
    FloorState.pointY[id] +
    FloorState.pointZ[id] +
    FloorState.slopeX[id] +
    FloorState.slopeZ[id];
  const known = FloorState.collider[id] < FloorState.collider.length;
  return known && scale >= 0 && scale <= MAX_SCALE && Math.abs(timers + floor) < MAX_COORDINATE * MAX_COORDINATE;
}

function sanitizeNumbers({ MovementMode, FloorState, Last }: Components, id: number): void {
  if (!(Math.abs(MovementMode.standingHeight[id]) <= MAX_HEIGHT))
    MovementMode.standingHeight[id] = Last.height[id] / CROUCHED_SHARE;
  sanitizeScale(MovementMode.speedScale, id);
  MovementMode.holdLeft[id] = MovementMode.coyoteLeft[id] = MovementMode.bufferLeft[id] = 0;
  FloorState.pointX[id] = FloorState.pointY[id] = FloorState.pointZ[id] = 0;
  FloorState.slopeX[id] = FloorState.slopeZ[id] = FloorState.collider[id] = 0;
  Last.placed[id] = 0;
}

/** A written position is a teleport. An impossible one is undone. */
function takePosition(sim: Simulation, id: number, events: EventBuffer): void {
  const { Position, Last } = sim.components;
  const from = isPossiblePlace(Position, id) ? Position : Last;
  const to = from === Position ? Last : Position;
  to.x[id] = from.x[id];
  to.y[id] = from.y[id];
  to.z[id] = from.z[id];
  if (to !== Last) return;
  Last.placed[id] = 0;
  endMovesTo(sim, id, events);
}

function takeCapsule({ Capsule, Last }: Components, id: number): void {
  if (isPossibleCapsule(Capsule, id)) {
    Last.radius[id] = Capsule.radius[id];
    Last.height[id] = Capsule.height[id];
    Last.placed[id] = 0;
  } else {
    Capsule.radius[id] = Last.radius[id];
    Capsule.height[id] = Last.height[id];
  }
}

function takeProfile({ components, profiles }: Simulation, id: number): void {
  const { MovementMode, Last } = components;
  const profile = MovementMode.profile[id];
  if (profile >= 0 && profile < profiles.length) Last.profile[id] = profile;
  else MovementMode.profile[id] = Last.profile[id];
  wake(components, id);
}

/** Undoes an impossible mode. The mode entry system starts a possible one. */
function takeMode({ components: { MovementMode, FloorState, Last }, tick }: Simulation, id: number): void {
  if (!tick.hasMode(MovementMode.mode[id])) MovementMode.mode[id] = Last.mode[id];
  // A floor that the mode does not agree with has to be found anew.
  if (isOnGround(Last.mode[id]) !== (FloorState.grounded[id] !== 0)) Last.placed[id] = 0;
}

/** Notes in `sim.features` which passes a character's pending requests and input call for. */
export function noteRequests(sim: Simulation, id: number): void {
  const { Input, MovementMode, Pending, Last, Drop } = sim.components;
  const requests = Pending.requests[id];
  if (Last.placed[id] === 0 || MovementMode.mode[id] !== Last.mode[id]) sim.features |= Feature.ModeEntries;
  if (MovementMode.mode[id] >= FIRST_CUSTOM_MODE) sim.features |= Feature.CustomModes;
  if ((Input.crouch[id] | MovementMode.crouched[id]) !== 0) sim.features |= Feature.Crouching;
  if ((Input.drop[id] | Drop.active[id]) !== 0) sim.features |= Feature.Drops;
  if (requests === 0) return;
  if ((requests & FORCE_REQUESTS) !== 0) sim.features |= Feature.Forces;
  if ((requests & OVERRIDE_REQUESTS) !== 0) sim.features |= Feature.Overrides;
}
