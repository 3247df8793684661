// Ends a walker's sub-step on its floor, or lets it fall.
import { SINGLE } from '../collision/probe';
import { EventType } from '../components/events';
import { Mode } from '../components/movement-mode';
import { Vec3 } from '../math/vec3';
import { setReach } from './context/capsule';
import type { Mover } from './context/mover';
import type { Simulation } from './context/simulation';
import { Feature } from './context/tick';
import { takeOff } from './motion/change-mode';
import { findFloor, isPropped } from './motion/floor/find-floor';
import { catchesAir, stayOnLedge } from './motion/floor/ledges';
import { emit } from './motion/report';
import { FINISHED, floors } from './plain/batch';
import { askFloors } from './plain/footing';

/** Metres. Turning a floor into a character's own frame and back changes it by less than this. */
const SAME_HEIGHT = 1e-8;

const from = new Vec3();
const moved = new Vec3();
const previousNormal = new Vec3();

/** A round's characters always begin at the start of `ids`. */
export function floorSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  if ((sim.features & Feature.GameCode) !== 0) {
    for (let i = begin; i < end; i++) endOnFloor(m, ids[i], SINGLE);
    return;
  }
  askFloors(m, ids, end);
  for (let i = 0; i < end; i++) if (floors[i] !== FINISHED) endOnFloor(m, ids[i], floors[i]);
}

/** The record has the answer to its first probe, where that was asked ahead. */
function endOnFloor(m: Mover, id: number, record: number): void {
  const { Position, MovementMode, FloorState, Last, TickState, MoveStart } = m.components;
  if (MovementMode.mode[id] !== Mode.Walking || Last.sleepVersion[id] === m.tick.version) return;
  m.load(id);
  m.loadMove(id);
  m.floor.load(FloorState, id);
  m.floor.point.y = TickState.groundY[id];
  setReach(m.limits, m.position, MoveStart.y, id, m.profile);
  m.probe.expect(record, SINGLE);

  if (m.profile.catchAirCosine > -1 ? findFloorOrCatchAir(m) : findFloor(m) || loseFloor(m)) {
    const still = m.move.isZero() && isUnchanged(m);
    m.floor.store(m.components, id);
    if (still && !(m.fences.any && isPropped(m))) m.settle();
  }
  m.position.store(Position, id);
}

/** Whether this sub-step found just what the last one did, as the next one then would. */
function isUnchanged({ components: { FloorState, Contacts, MoveStart }, id, position, floor }: Mover): boolean {
  const inPlace = position.x === MoveStart.x[id] && position.y === MoveStart.y[id] && position.z === MoveStart.z[id];
  const sameFloor =
    Math.abs(floor.point.y - FloorState.pointY[id]) < SAME_HEIGHT && floor.onEdge === (FloorState.onEdge[id] !== 0);
  return inPlace && sameFloor && Contacts.stuck[id] === 0 && Contacts.crushed[id] === 0;
}

function findFloorOrCatchAir(m: Mover): boolean {
  moved.copy(m.position);
  previousNormal.copy(m.floor.normal);
  if (!findFloor(m)) return loseFloor(m);
  if (!catchesAir(m, previousNormal)) return true;
  const { velocity } = m;
  m.position.copy(moved);
  // It leaves along the slope that it was on.
  velocity.load(m.components.Velocity, m.id);
  velocity.y = -(previousNormal.x * velocity.x + previousNormal.z * velocity.z) / previousNormal.y;
  leaveLedge(m);
  return false;
}

/** True if the walker may not fall, and has a floor again. */
function loseFloor(m: Mover): boolean {
  const { Velocity, TickState, MoveStart } = m.components;
  const { id } = m;
  m.velocity.load(Velocity, id);
  if (!m.profile.walkOffLedges && !m.move.isZero()) {
    from.load(MoveStart, id);
    if (stayOnLedge(m, from)) {
      m.velocity.store(Velocity, id);
      return true;
    }
  }
  // One whose floor vanished under it has spent none of the sub-step on walking.
  if (m.move.isZero()) TickState.timeLeft[id] += m.seconds;
  leaveLedge(m);
  return false;
}

function leaveLedge(m: Mover): void {
  const { Velocity, MovementMode, FloorState } = m.components;
  const { id } = m;
  emit(m, EventType.LeftLedge, FloorState.collider[id], m.position, m.velocity);
  takeOff(m, Mode.Falling);
  m.velocity.store(Velocity, id);
  MovementMode.coyoteLeft[id] = m.profile.coyoteTime;
}
