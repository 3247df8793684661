// Fences each character off from its neighbours for the tick, and has it give way to them.

import { Mode } from '../../components/movement-mode';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { EXTENT, SNAPSHOT_STRIDE, TRAITS, Trait } from '../context/snapshot';
import { isPropped } from '../motion/floor/find-floor';
import { giveWay } from './give-way';
import { Pair } from './pair';
import { joinPile } from './pile';
import { addFence } from './share';

const pair = new Pair();

export function neighboursSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { grid, profiles } = sim;
  const { MovementMode, Crowding } = sim.components;
  sim.chunkFences.clear(begin);
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (!profiles[MovementMode.profile[id]].characterCollision || MovementMode.mode[id] === Mode.None) continue;
    grid.extent.read(grid.rows, id * SNAPSHOT_STRIDE + EXTENT);
    if (sleepsAmongSleepers(sim, id)) continue;
    grid.search(id);
    if (grid.count > 0 || grid.foundPile) fenceIn(sim, id);
    else if (Crowding.drift[id] !== 0) Crowding.drift[id] = 0;
  }
}

/** Nobody settles while a neighbour is moving it, so sleepers have nothing to do with one another. */
function sleepsAmongSleepers(sim: Simulation, id: number): boolean {
  const { grid } = sim;
  if ((grid.rows[id * SNAPSHOT_STRIDE + TRAITS] & Trait.Asleep) === 0) return false;
  if (isPropped(sim.select(id))) return false;
  grid.search(id, true);
  return grid.count === 0 && !grid.foundPile;
}

function fenceIn(sim: Simulation, id: number): void {
  const { grid, profiles, components: c } = sim;
  const m = sim.load(id);
  const { fences } = m;
  fences.open();
  for (let i = 0; i < grid.count; i++) {
    const other = grid.found[i];
    if (!sim.blockEachOther(id, other)) continue;
    pair.measure(grid.rows, id, other);
    addFence(m, grid.rows, other, profiles[c.MovementMode.profile[other]], pair);
  }
  fences.close(c.TickState, id);
  if (isPropped(m)) wake(c, id);
  if (grid.foundPile) joinPile(m);
  else if (c.Crowding.drift[id] !== 0 && fences.isNearlyClear(m)) c.Crowding.drift[id] = 0;
  giveWay(m);
}
