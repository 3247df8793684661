// Carries out each proposed move against the level.

import { NOT_FETCHED } from '../collision/probe';
import { Hit } from '../collision/shapes';
import { FastPath } from '../components/fast-paths';
import { FIRST_CUSTOM_MODE, Mode } from '../components/movement-mode';
import { CrowdRole } from '../components/tick-state';
import { Vec3 } from '../math/vec3';
import { Batch, mayTake } from './context/batch';
import { Floor } from './context/floor';
import { firstPlaneCrossed } from './context/neighbours';
import type { Simulation } from './context/simulation';
import { isSettled, wake } from './context/sleep';
import { CHUNK } from './context/tick';
import { carryOut } from './modes';
import { crawl } from './motion/platform/crush';
import { followFloor } from './motion/step-slide';

const batch = new Batch();
/** The displacement of each sweep in the batch. */
const displacements = new Float64Array(3 * CHUNK);
const displacement = new Vec3();
/** The indices in `ids` of the characters that need the general code. */
const pending = new Int32Array(CHUNK);
const floor = new Floor();
const crossing = new Hit();

export function sweepAndSlideSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const count = makeClearMoves(sim, ids, begin, end);
  for (let k = 0; k < count; k++) makeMove(sim, ids[pending[k]], batch.slotOf(pending[k] - begin));
}

/** Fetches the sweeps and takes the fast path. Returns how many characters are left `pending`. @flatten */
function makeClearMoves(sim: Simulation, ids: Uint32Array, begin: number, end: number): number {
  batch.clear();
  for (let i = begin; i < end; i++) fetchSweep(sim, i - begin, ids[i]);
  batch.runSweeps(sim.probe);
  let count = 0;
  for (let i = begin; i < end; i++) if (!commitClearMove(sim, i - begin, ids[i])) pending[count++] = i;
  return count;
}

/** Queues the first sweep of a character that is walking or falling. @inline */
function fetchSweep(sim: Simulation, index: number, id: number): void {
  const { components: c } = sim;
  const mode = c.MovementMode.mode[id];
  const profile = sim.profileOf(id);
  displacement.x = c.ProposedMove.x[id];
  displacement.y = c.ProposedMove.y[id];
  displacement.z = c.ProposedMove.z[id];
  if (mode !== Mode.Walking && mode !== Mode.Falling) return;
  if (displacement.isZero() || !mayTake(FastPath.ClearMove, sim, id, profile)) return;
  if (mode === Mode.Walking) {
    floor.slopeX = c.FloorState.slopeX[id];
    floor.slopeZ = c.FloorState.slopeZ[id];
    followFloor(displacement, floor, profile);
  }
  displacement.write(displacements, 3 * index);
  batch.take(c, id, profile);
  batch.limits.reach = profile.snapLength + profile.skin;
  batch.addSweep(sim.probe, index, id, profile, displacement);
}

/** The fast path: moves a walker whose sweep met nothing. False, with nothing changed, for anyone else. @inline */
function commitClearMove(sim: Simulation, index: number, id: number): boolean {
  const { components: c } = sim;
  const { Position, MovementMode, FloorState, TickState, MoveStart } = c;
  const slot = batch.slotOf(index);
  if (slot === NOT_FETCHED || MovementMode.mode[id] !== Mode.Walking || !sim.probe.slots.isClear(slot)) return false;
  if (c.Crush.collider[id] !== 0) return false;
  const { position } = batch;
  position.x = Position.x[id];
  position.y = Position.y[id];
  position.z = Position.z[id];
  displacement.read(displacements, 3 * index);
  if (TickState.crowd[id] > CrowdRole.Alone && TickState.crowd[id] !== CrowdRole.Fitted && isCrowdedOut(sim, id))
    return false;
  MoveStart.x[id] = position.x;
  MoveStart.y[id] = position.y;
  MoveStart.z[id] = position.z;
  Position.x[id] = position.x + displacement.x;
  Position.y[id] = position.y + displacement.y;
  Position.z[id] = position.z + displacement.z;
  TickState.groundY[id] = FloorState.pointY[id] + (FloorState.onEdge[id] === 0 ? displacement.y : 0);
  wake(c, id);
  return true;
}

/** Whether a neighbour may block `displacement` from the batch's position. */
function isCrowdedOut({ components, probe }: Simulation, id: number): boolean {
  if (components.TickState.crowd[id] === CrowdRole.Sweeps) return true;
  crossing.fraction = 1;
  return firstPlaneCrossed(components, probe.agents, null, id, batch.position, displacement, crossing) >= 0;
}

/** `fetched` is the query slot that may hold the result of the move's first sweep. @flatten */
function makeMove(sim: Simulation, id: number, fetched: number): void {
  const { components: c } = sim;
  const mode = c.MovementMode.mode[id];
  displacement.load(c.ProposedMove, id);
  // A game's own modes are run on the calling thread, after this pass.
  if (mode >= FIRST_CUSTOM_MODE || (isSettled(c, id, sim.tick) && displacement.isZero())) return;
  const m = sim.load(id);
  m.beginMove();
  if (c.Crush.collider[id] !== 0) crawl(m);
  else carryOut(m, mode, fetched);
  m.endMove();
}
