// Starts each character's tick from sound columns, and finds out which of the later passes its chunk needs.
import { MIN_TIME_SCALE } from '../../components/limits';
import { Mode } from '../../components/movement-mode';
import { noteRequests, sanitizeCharacter } from '../context/sanitize';
import type { Simulation } from '../context/simulation';
import { Feature } from '../context/tick';

/** @flatten */
export function beginTickSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { Contacts, Crush, Gravity, UpFrame, MovementMode, TickState } = sim.components;
  const { seconds } = sim.tick;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (Contacts.onWall[id] !== 0) Contacts.wall[id] = 0;
    Contacts.onWall[id] = Contacts.onCeiling[id] = Contacts.stuck[id] = Contacts.crushed[id] = 0;
    TickState.duration[id] = TickState.timeLeft[id] = TickState.seconds[id] = seconds;
    Contacts.turnRate[id] = 0;
    TickState.overrides[id] = TickState.borrows[id] = TickState.pushes[id] = 0;
    TickState.crowd[id] = TickState.carry[id] = 0;
    TickState.present[id] = 1;
    sanitizeCharacter(sim, id);
    noteRequests(sim, id);
    if (MovementMode.timeScale[id] !== 1) scaleTime(sim, id);
    if (MovementMode.immersion[id] !== 0 || MovementMode.mode[id] === Mode.Swimming) takeImmersion(sim, id);
    if (Crush.collider[id] !== 0) sim.features |= Feature.Bases;
    if ((Gravity.custom[id] | UpFrame.turned[id]) !== 0) sim.features |= Feature.Gravity;
  }
}

/** `TickState.seconds` stays the world's until the sub-steps, since conveyors do not slow down with their riders. */
function scaleTime(sim: Simulation, id: number): void {
  const { MovementMode, TickState } = sim.components;
  const scale = MovementMode.timeScale[id];
  TickState.duration[id] = TickState.timeLeft[id] = scale < MIN_TIME_SCALE ? 0 : scale * sim.tick.seconds;
  sim.features |= Feature.TimeScales;
}

function takeImmersion(sim: Simulation, id: number): void {
  const { immersion } = sim.components.MovementMode;
  if (!(immersion[id] >= 0 && immersion[id] <= 1)) immersion[id] = 0;
  sim.features |= Feature.Water;
}
