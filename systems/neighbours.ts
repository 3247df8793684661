// Fences each character off from its neighbours for the tick, and moves it out of any that it overlaps.
import { Vec3 } from '../collision/vec3';
import { Mode } from '../components/movement-mode';
import { Pair } from './crowd/pair';
import { addDrift, joinPile, turnIfThwarted } from './crowd/pile';
import { writeFence } from './crowd/share';
import { EXTENT, SEPARATION_SPEED, SNAPSHOT_STRIDE, TRAITS, Trait } from './crowd/snapshot';
import { drag } from './motion/carry';
import { FENCE_STRIDE, GAP, NORMAL, RETREAT, ROOM, SHOVED_ROOM } from './motion/fences';
import { isPropped } from './motion/find-floor';
import type { Mover } from './motion/mover';
import { crossNavMesh } from './motion/nav-cross';
import { shove } from './motion/shove';
import type { Simulation } from './simulation';

/** In its radius. A drifter that overlaps nobody by more has found its place. */
const NEARLY_CLEAR = 0.2;

const pair = new Pair();
const retreat = new Vec3();

export function neighboursSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { mover: m, grid, profiles } = sim;
  const { MovementMode, Crowding, Step } = sim.components;
  const { fences } = m;
  fences.used = 0;
  m.fenced = true;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    Step.firstFence[id] = Step.lastFence[id] = 0;
    if (!profiles[MovementMode.profile[id]].characterCollision || MovementMode.mode[id] === Mode.None) continue;
    grid.extent.read(grid.rows, id * SNAPSHOT_STRIDE + EXTENT);
    if (sleepsAmongSleepers(sim, id)) continue;
    grid.search(id);
    if (grid.count > 0 || grid.foundPile) fenceIn(sim, id);
    else if (Crowding.drift[id] !== 0) Crowding.drift[id] = 0;
  }
}

/** Nobody settles while a neighbour is moving it, so sleepers have nothing to do with one another. */
function sleepsAmongSleepers({ mover: m, grid }: Simulation, id: number): boolean {
  if ((grid.rows[id * SNAPSHOT_STRIDE + TRAITS] & Trait.Asleep) === 0) return false;
  m.select(id);
  if (isPropped(m)) return false;
  grid.search(id, true);
  return grid.count === 0 && !grid.foundPile;
}

function fenceIn(sim: Simulation, id: number): void {
  const { mover: m, grid, profiles, components: c } = sim;
  const { fences } = m;
  const first = fences.used;
  m.select(id);
  for (let i = 0; i < grid.count; i++) {
    const other = grid.found[i];
    if (!sim.blockEachOther(id, other)) continue;
    pair.measure(grid.rows, id, other);
    fences.reserve();
    writeFence(m, grid.rows, other, profiles[c.MovementMode.profile[other]], pair);
    fences.keep(first);
  }
  c.Step.firstFence[id] = first;
  c.Step.lastFence[id] = fences.used;
  m.load(id);
  anchor(m);
  if (c.Last.settledIn[id] !== 0 && isPropped(m)) c.Last.settledIn[id] = 0;
  if (grid.foundPile) joinPile(m);
  else if (c.Crowding.drift[id] !== 0 && isNearlyClear(m)) c.Crowding.drift[id] = 0;
  if (c.Crowding.drift[id] !== 0) drift(m);
  if (!retreat.isZero()) giveWay(m);
}

/** The first fence is the nearest neighbour's. */
function isNearlyClear({ fences, radius }: Mover): boolean {
  return !fences.any || fences.numbers[fences.begin + GAP] > -NEARLY_CLEAR * radius;
}

/** No neighbour stops a drifter. */
function drift(m: Mover): void {
  const { fences } = m;
  addDrift(m, retreat);
  for (let at = fences.begin; at < fences.end; at += FENCE_STRIDE) fences.numbers[at + SHOVED_ROOM] = -Infinity;
}

/** Turns each fence's room into an offset from the origin, and sums the retreats. */
function anchor({ fences, position: p }: Mover): void {
  const { numbers } = fences;
  retreat.clear();
  for (let at = fences.begin; at < fences.end; at += FENCE_STRIDE) {
    const x = numbers[at + NORMAL];
    const y = numbers[at + NORMAL + 1];
    const z = numbers[at + NORMAL + 2];
    const here = x * p.x + y * p.y + z * p.z;
    numbers[at + ROOM] = here - numbers[at + ROOM];
    numbers[at + SHOVED_ROOM] = here - numbers[at + SHOVED_ROOM];
    retreat.x += x * numbers[at + RETREAT];
    retreat.y += y * numbers[at + RETREAT];
    retreat.z += z * numbers[at + RETREAT];
  }
}

/** It goes by the same rules as any move, so nobody is pushed into the level. It adds no velocity. */
function giveWay(m: Mover): void {
  const { components: c, id, fences, move } = m;
  m.seconds = m.tick.seconds;
  const most = Math.max(SEPARATION_SPEED, m.profile.maxSpeed) * m.seconds;
  const shrink = Math.min(most / Math.sqrt(retreat.x * retreat.x + retreat.y * retreat.y + retreat.z * retreat.z), 1);
  move.x = retreat.x * shrink;
  move.y = retreat.y * shrink;
  move.z = retreat.z * shrink;
  m.velocity.load(c.Velocity, id);
  fences.limit = SHOVED_ROOM;
  m.quiet = true;
  displace(m);
  m.quiet = false;
  fences.limit = ROOM;
  if (c.Crowding.drift[id] !== 0) turnIfThwarted(m);
  m.position.store(c.Position, id);
  c.Last.settledIn[id] = 0;
  holdGround(m);
}

function displace(m: Mover): void {
  const { components: c, id } = m;
  const { navMesh } = m.tick;
  const mode = c.MovementMode.mode[id];
  if (mode === Mode.Walking) {
    m.floor.load(c.FloorState, id);
    drag(m);
    m.floor.store(c, id);
  } else if (mode !== Mode.NavWalking) {
    shove(m, m.move);
  } else if (navMesh !== null && c.Nav.triangle[id] > 0) {
    m.move.y = 0;
    m.constrainOnGround(m.move);
    c.Nav.triangle[id] = crossNavMesh(m, navMesh, c.Nav.triangle[id] - 1, false) + 1;
  }
}

/** What it has given up it may not take back in this tick, or it would tremble. */
function holdGround({ fences, position: p }: Mover): void {
  const { numbers } = fences;
  for (let at = fences.begin; at < fences.end; at += FENCE_STRIDE) {
    if (numbers[at + RETREAT] === 0) continue;
    const here = numbers[at + NORMAL] * p.x + numbers[at + NORMAL + 1] * p.y + numbers[at + NORMAL + 2] * p.z;
    numbers[at + ROOM] = Math.max(numbers[at + ROOM], here);
  }
}
