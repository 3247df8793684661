// Ends a walker's sub-step on its floor, or lets it fall.
import { Vec3 } from '../collision/vec3';
import { Mode } from '../components/movement-mode';
import { findFloor } from './motion/find-floor';
import { catchesAir, stayOnLedge } from './motion/ledges';
import type { Mover } from './motion/mover';
import { startFalling } from './motion/transitions';
import type { Simulation } from './simulation';

const from = new Vec3();
const moved = new Vec3();
const previousNormal = new Vec3();

export function floorSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  const { version } = sim.level;
  const { Position, MovementMode, FloorState, Last, Step } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (MovementMode.mode[id] !== Mode.Walking || Last.settledIn[id] === version) continue;
    m.load(id);
    m.loadMove(id);
    m.floor.load(FloorState, id);
    m.floor.point.y = Step.groundY[id];
    // A move up a slope may overshoot its crest, which must not cost it the far side.
    m.limits.reach = m.profile.snapLength + m.profile.skin + Math.max(m.position.y - Step.fromY[id], 0);

    if (m.profile.catchAirCosine > -1 ? findFloorOrCatchAir(m) : findFloor(m) || leaveLedge(m)) {
      if (m.move.isZero() && isUnchanged(m)) Last.settledIn[id] = version;
      m.floor.store(FloorState, id);
    }
    m.position.store(Position, id);
  }
}

/** Whether this sub-step found just what the last one did, as the next one then would. */
function isUnchanged({ components: { FloorState, Contacts, Step }, id, position, floor }: Mover): boolean {
  const inPlace = position.x === Step.fromX[id] && position.y === Step.fromY[id] && position.z === Step.fromZ[id];
  const sameFloor = floor.point.y === FloorState.pointY[id] && floor.onEdge === (FloorState.onEdge[id] !== 0);
  return inPlace && sameFloor && Contacts.stuck[id] === 0;
}

function findFloorOrCatchAir(m: Mover): boolean {
  moved.copy(m.position);
  previousNormal.copy(m.floor.normal);
  if (!findFloor(m)) return leaveLedge(m);
  if (!catchesAir(m, previousNormal)) return true;
  const { Velocity } = m.components;
  const { id } = m;
  m.position.copy(moved);
  // It leaves along the slope that it was on.
  Velocity.y[id] = -(previousNormal.x * Velocity.x[id] + previousNormal.z * Velocity.z[id]) / previousNormal.y;
  takeOff(m);
  return false;
}

/** The move has lost the floor. True if the walker may not fall, and has a floor again. */
function leaveLedge(m: Mover): boolean {
  const { Velocity, Step } = m.components;
  const { id } = m;
  if (!m.profile.walkOffLedges && !m.move.isZero()) {
    from.x = Step.fromX[id];
    from.y = Step.fromY[id];
    from.z = Step.fromZ[id];
    m.velocity.load(Velocity, id);
    const stayed = stayOnLedge(m, from);
    m.velocity.store(Velocity, id);
    if (stayed) return true;
  }
  // One whose floor vanished under it has spent none of the sub-step on walking.
  if (m.move.isZero()) Step.timeLeft[id] += m.seconds;
  takeOff(m);
  return false;
}

function takeOff({ components, id, profile }: Mover): void {
  startFalling(components, id);
  components.MovementMode.coyoteLeft[id] = profile.coyoteTime;
}
