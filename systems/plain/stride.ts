// A walker's move along its floor, when nothing is in the way.
import { SINGLE } from '../../collision/probe';
import { Mode } from '../../components/movement-mode';
import type { Mover } from '../context/mover';
import { answerSweeps, askSweep, at, beginBatches, firstSweeps, floors, secondSweeps, step, takeUp } from './batch';
import { endMove } from './footing';

/** Asks about the first sweep of each character that is walking or falling in the usual way. */
export function askFirstSweeps({ probe, components: c, profiles }: Mover, ids: Uint32Array, count: number): void {
  const { MovementMode, FloorState, UpFrame, ProposedMove, MoveStart } = c;
  beginBatches();
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const walking = MovementMode.mode[id] === Mode.Walking;
    const profile = profiles[MovementMode.profile[id]];
    const x = ProposedMove.x[id];
    const z = ProposedMove.z[id];
    firstSweeps[i] = secondSweeps[i] = floors[i] = SINGLE;
    if (walking ? x === 0 && z === 0 : MovementMode.mode[id] !== Mode.Falling) continue;
    if (UpFrame.turned[id] !== 0 || profile.plane !== null || profile.constantSpeedOnSlopes === true) continue;
    takeUp(c, id, profile);
    MoveStart.x[id] = at.x;
    MoveStart.y[id] = at.y;
    MoveStart.z[id] = at.z;
    step.x = x;
    step.y = walking ? FloorState.slopeX[id] * x + FloorState.slopeZ[id] * z : ProposedMove.y[id];
    step.z = z;
    firstSweeps[i] = askSweep(probe, c, id, profile, walking);
  }
  answerSweeps(probe);
}

/** Does what `walk` would. False, with nothing changed, unless the first sweep was clear and no neighbour is in the way. */
export function stride(m: Mover, i: number, id: number): boolean {
  const record = firstSweeps[i];
  if (!m.probe.slots.hasDropped(record)) return false;
  const { Position, FloorState, TickState, ProposedMove } = m.components;
  at.x = Position.x[id];
  at.y = Position.y[id];
  at.z = Position.z[id];
  step.x = ProposedMove.x[id];
  step.z = ProposedMove.z[id];
  step.y = FloorState.slopeX[id] * step.x + FloorState.slopeZ[id] * step.z;
  if (m.fenced === true) {
    m.fences.select(TickState, id);
    if (m.fences.wouldBlock(at, step)) return false;
  }

  at.add(step);
  TickState.groundY[id] = FloorState.pointY[id] + (FloorState.onEdge[id] === 0 ? step.y : 0);
  floors[i] = endMove(m, id, record);
  return true;
}
