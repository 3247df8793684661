// Ends a walker's sub-step on its floor, or lets it fall.

import { NOT_FETCHED } from '../collision/probe';
import { EventType } from '../components/events';
import { FastPath } from '../components/fast-paths';
import { Mode } from '../components/movement-mode';
import { Vec3 } from '../math/vec3';
import { Batch, mayTake } from './context/batch';
import { setReach } from './context/capsule';
import { completeFace } from './context/floor';
import type { Mover } from './context/mover';
import type { Simulation } from './context/simulation';
import { isSettled } from './context/sleep';
import { CHUNK } from './context/tick';
import { takeOff } from './motion/change-mode';
import { findFloor, isPropped } from './motion/floor/find-floor';
import { catchesAir, isHeldAtLedge, stayOnLedge, undoBlockedStep, wouldLand } from './motion/floor/ledges';
import { noteHeadVelocity } from './motion/platform/head';
import { boardOnFoot, isBoarding } from './motion/platform/rider';
import { emit } from './motion/report';
import { settle } from './motion/settle';

/** Metres. Turning a floor into a character's own frame and back changes it by less than this. */
const SAME_HEIGHT = 1e-8;
/** In radii. A jostled head sinks away under the foot, so a walker follows one this far down, whatever its `snapLength`. */
const HEAD_REACH = 0.25;

const batch = new Batch();
/** The indices in `ids` of the characters that need the general code. */
const pending = new Int32Array(CHUNK);
const from = new Vec3();
const moved = new Vec3();
const previousNormal = new Vec3();

export function floorSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const count = keepSteadyFloors(sim, ids, begin, end);
  for (let k = 0; k < count; k++) endOnFloor(sim.load(ids[pending[k]]), batch.slotOf(pending[k] - begin));
}

/** Fetches the ground and takes the fast path. Returns how many characters are left `pending`. @flatten */
function keepSteadyFloors(sim: Simulation, ids: Uint32Array, begin: number, end: number): number {
  batch.clear();
  for (let i = begin; i < end; i++) if (needsFloor(sim, ids[i])) fetchGround(sim, i - begin, ids[i]);
  batch.runGroundCasts(sim.probe);
  let count = 0;
  for (let i = begin; i < end; i++) {
    const slot = batch.slotOf(i - begin);
    if (slot === NOT_FETCHED ? needsFloor(sim, ids[i]) : !commitSteadyFloor(sim, slot, ids[i])) pending[count++] = i;
  }
  return count;
}

function needsFloor({ components, tick }: Simulation, id: number): boolean {
  return components.MovementMode.mode[id] === Mode.Walking && !isSettled(components, id, tick);
}

/** @inline */
function fetchGround(sim: Simulation, index: number, id: number): void {
  const profile = sim.profileOf(id);
  if (!mayTake(FastPath.SteadyFloor, sim, id, profile)) return;
  batch.take(sim.components, id, profile);
  setReach(batch.limits, batch.position, sim.components.MoveStart.y, id, profile);
  batch.addGroundCast(sim.probe, index, id, profile);
}

/**
 * The fast path: takes the floor of a moving walker that has stayed within one face, at the right height above it.
 * False, with nothing changed, for any other.
 * @inline */
function commitSteadyFloor(sim: Simulation, slot: number, id: number): boolean {
  const { components: c } = sim;
  const { FloorState, ProposedMove } = c;
  const { slots } = sim.probe;
  if (
    FloorState.onEdge[id] !== 0 ||
    (ProposedMove.x[id] === 0 && ProposedMove.z[id] === 0) ||
    !slots.isLevelWithFace(slot) ||
    isBoarding(c, id, slots.entityOf(slot))
  )
    return false;
  slots.storeFace(slot, FloorState, id);
  FloorState.distance[id] += sim.profileOf(id).skin;
  completeFace(c, id);
  return true;
}

/** `fetched` is the query slot that may hold the result of the first ground cast. */
function endOnFloor(m: Mover, fetched: number): void {
  const { TickState, MoveStart, Crush } = m.components;
  const { id } = m;
  // A pinned walker, whose move has been cleared, would take the far side of its crusher for a floor.
  if (Crush.collider[id] !== 0 && m.move.isZero()) return;
  m.floor.point.y = TickState.groundY[id];
  setReach(m.limits, m.position, MoveStart.y, id, m.profile);
  if (m.floor.onCharacter) m.limits.reach = Math.max(m.limits.reach, HEAD_REACH * m.radius);
  moved.copy(m.position);
  previousNormal.copy(m.floor.normal);

  const hasFloor = findFloor(m, fetched);
  const isHeld = isHeldAtLedge(m, hasFloor);
  if (hasFloor && !isHeld ? !catchAir(m) : loseFloor(m, isHeld)) {
    const still = m.move.isZero() && isUnchanged(m);
    boardOnFoot(m);
    if (m.floor.onCharacter) noteHeadVelocity(m);
    m.floor.store(m.components, id);
    if (still && !(m.hasNeighbours && isPropped(m.components, id, m.profile))) settle(m);
  }
  m.store();
}

/** Whether this sub-step found just what the last one did, as the next one then would. */
function isUnchanged({ components: { FloorState, Contacts, MoveStart }, id, position, floor }: Mover): boolean {
  const inPlace = position.x === MoveStart.x[id] && position.y === MoveStart.y[id] && position.z === MoveStart.z[id];
  const sameFloor =
    Math.abs(floor.point.y - FloorState.pointY[id]) < SAME_HEIGHT && floor.onEdge === (FloorState.onEdge[id] !== 0);
  return inPlace && sameFloor && Contacts.stuck[id] === 0 && Contacts.crushed[id] === 0;
}

/** Lets a walker take off over a crest that is too sharp for its profile. True if it did. */
function catchAir(m: Mover): boolean {
  if (m.profile.catchAirCosine === -1 || !catchesAir(m, previousNormal)) return false;
  const { velocity } = m;
  m.position.copy(moved);
  // The walker takes off along the slope that it was on.
  velocity.y = -(previousNormal.x * velocity.x + previousNormal.z * velocity.z) / previousNormal.y;
  leaveLedge(m);
  return true;
}

/** Handles a walker that has found no floor, or is held at a ledge. True if the walker has been put back on a floor. */
function loseFloor(m: Mover, isHeld: boolean): boolean {
  const { TickState, MoveStart } = m.components;
  if (!m.move.isZero()) {
    from.load(MoveStart, m.id);
    if (isHeld ? stayOnLedge(m, from) : undoBlockedStep(m, from)) return true;
  }
  // One that has been pushed down round an edge finds that edge above its last floor.
  if (m.floor.onEdge && wouldLand(m)) return true;
  // A walker whose floor has vanished has spent none of the sub-step on walking.
  if (m.move.isZero()) TickState.timeLeft[m.id] += m.seconds;
  leaveLedge(m);
  return false;
}

function leaveLedge(m: Mover): void {
  const { MovementMode, FloorState } = m.components;
  emit(m, EventType.LeftLedge, FloorState.collider[m.id], m.position, m.velocity);
  takeOff(m, Mode.Falling);
  MovementMode.coyoteLeft[m.id] = m.profile.coyoteTime;
}
