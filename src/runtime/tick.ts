// Runs one tick of a world.
import { FIRST_CUSTOM_MODE } from '../../components/movement-mode';
import { Feature, IN_GRID } from '../../systems/context/tick';
import { chunksFor, Phase } from '../schedule/chunks';
import { Slot } from '../schedule/passes';
import type { State } from './runtime';

/** `ticksLeft` is the time from the start of this tick to the end of the frame, in ticks. */
export function runTick(state: State, ticksLeft: number): void {
  const { sim, roster, colliders, runner } = state;
  runner.meter?.start();
  state.departures.settle(roster, colliders.removed);
  sim.tick.features = colliders.advance(ticksLeft) | state.profileFeatures | (sim.tick.navMesh ? Feature.NavMesh : 0);
  arrange(state, roster.ids, roster.count);
  runner.meter?.lap(Slot.Colliders);
  runPhases(state);
}

/** Runs the characters that have been arranged. `between` may add to the snapshot before anyone reads it. */
export function runPhases(state: State, between?: () => void): void {
  state.ticking = true;
  try {
    runPhase(state, Phase.Prepare);
    linkGrid(state);
    between?.();
    runPhase(state, Phase.Move);
  } finally {
    state.ticking = false;
    state.departures.endTick(state.roster);
  }
}

/** Sets the order of the tick. Those that need the game's code come last, and stay on this thread. */
export function arrange(state: State, ids: Uint32Array, count: number): void {
  const { runner, gameSystems, customModes } = state;
  const { order } = state.sim.store;
  for (let i = 0; i < gameSystems.length; i++) gameSystems[i].match();
  const anyGameCode = gameSystems.length > 0 || customModes.length > 0;
  let placed = 0;
  for (let i = 0; i < count; i++) if (!anyGameCode || !needsGameCode(state, ids[i])) order[placed++] = ids[i];
  runner.portable = placed;
  for (let i = 0; placed < count; i++) if (needsGameCode(state, ids[i])) order[placed++] = ids[i];
  runner.count = count;
}

function needsGameCode({ components: { MovementMode, Last }, gameSystems }: State, id: number): boolean {
  if (MovementMode.mode[id] >= FIRST_CUSTOM_MODE || Last.mode[id] >= FIRST_CUSTOM_MODE) return true;
  for (let i = 0; i < gameSystems.length; i++) if (gameSystems[i].matches[id] !== 0) return true;
  return false;
}

/** The game's code runs only when the workers are done, so it may do anything to the level. */
function runPhase({ runner, pool }: State, phase: number): void {
  const portable = chunksFor(runner.portable);
  const shared = pool !== null && portable > 1;
  if (shared) pool.run(phase, portable);
  for (let chunk = shared ? portable : 0; chunk < runner.chunks; chunk++) runner.run(phase, chunk);
}

function linkGrid({ runner, sim: { grid, store } }: State): void {
  runner.meter?.start();
  let features = 0;
  for (let chunk = 0; chunk < runner.chunks; chunk++) features |= store.chunkFeatures[chunk];
  if ((features & IN_GRID) === 0) return;
  grid.clear(runner.count);
  for (let chunk = 0; chunk < runner.chunks; chunk++) {
    if ((store.chunkFeatures[chunk] & IN_GRID) !== 0)
      grid.link(store.order, runner.beginOf(chunk), runner.endOf(chunk));
  }
  runner.meter?.lap(Slot.Grid);
}
