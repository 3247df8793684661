// Carries out each proposed move against the level.
import { SINGLE } from '../collision/probe';
import { Mode } from '../components/movement-mode';
import type { Simulation } from './context/simulation';
import { CHUNK, Feature } from './context/tick';
import { walkOnFloor } from './modes/walking';
import { answerSweeps, firstSweeps, secondSweeps } from './plain/batch';
import { askSlide, graze } from './plain/graze';
import { askFirstSweeps, stride } from './plain/stride';

/** The places, in the batch, of the characters that have yet to move. */
const waiting = new Int16Array(CHUNK);

/** A round's characters always begin at the start of `ids`. */
export function sweepAndSlideSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m } = sim;
  if ((sim.features & Feature.GameCode) !== 0) {
    for (let i = begin; i < end; i++) carryOut(sim, ids[i], SINGLE, SINGLE);
    return;
  }
  askFirstSweeps(m, ids, end);
  let count = 0;
  for (let i = 0; i < end; i++) if (firstSweeps[i] === SINGLE || !stride(m, i, ids[i])) waiting[count++] = i;

  const steered = (sim.features & Feature.Overrides) !== 0;
  for (let k = 0; k < count; k++) {
    const i = waiting[k];
    if (firstSweeps[i] !== SINGLE && (!steered || sim.components.TickState.overrides[ids[i]] === 0))
      askSlide(m, i, ids[i]);
  }
  answerSweeps(m.probe);
  for (let k = 0; k < count; k++) {
    const i = waiting[k];
    if (!graze(m, i, ids[i])) carryOut(sim, ids[i], firstSweeps[i], secondSweeps[i]);
  }
}

/** The two records have the answers to its first two sweeps, where those were asked ahead. */
function carryOut(
  { mover: m, components, behaviours, features, tick }: Simulation,
  id: number,
  first: number,
  second: number,
): void {
  const { Position, Velocity, MovementMode, Last, TickState, MoveStart } = components;
  m.loadMove(id);
  if (Last.sleepVersion[id] === tick.version && m.move.isZero()) return;
  Last.sleepVersion[id] = 0;

  m.load(id);
  m.velocity.load(Velocity, id);
  m.position.store(MoveStart, id);
  m.overrides = (features & Feature.Overrides) !== 0 ? TickState.overrides[id] : 0;
  m.probe.expect(first, second);
  const mode = MovementMode.mode[id];
  if (mode === Mode.Walking) walkOnFloor(m);
  else behaviours[mode].carryOut(m);
  m.overrides = 0;
  TickState.groundY[id] = m.floor.point.y;
  m.position.store(Position, id);
  m.velocity.store(Velocity, id);
}
