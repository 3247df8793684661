// Tells each character what has changed near it, and keeps its `Vicinity` cache up to date.
import { ALL_VOLUMES, BLOCKING, type Filter, MOVING_ONLY, STATIC_ONLY, WATER_ONLY } from '../../collision/filter';
import { NO_CACHE, SEES_EVERYTHING } from '../../collision/probe';
import { Bounds, Shape } from '../../collision/shapes';
import type { Components } from '../../components';
import { ColliderFlag } from '../../components/collider-state';
import { Mode } from '../../components/movement-mode';
import { Near } from '../../components/vicinity';
import { Vec3 } from '../../math/vec3';
import { Change } from '../context/change-map';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { Feature } from '../context/tick';
import { depenetrate } from '../motion/depenetrate';
import { findEnclosure } from '../motion/enclosure';

/** Radii. No query of a character that stands still goes further from its axis. */
const REACH = 3;
/** Metres that a character can go before its box is renewed. A larger box lasts longer, and is empty less often. */
const ROOM = 1;

const box = new Bounds();
const cube = new Shape();
const bottom = new Vec3();
const rise = new Vec3();

export function vicinitySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c, tick } = sim;
  const { Vicinity, UpFrame } = c;
  const anyChange = (tick.features & Feature.ShapesChanged) !== 0;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    // The box is along the world's axes, so a character in a turned frame has none.
    const boxed = UpFrame.turned[id] === 0;
    const renewed = boxed && placeBox(sim, id);
    const changes = !anyChange ? 0 : boxed ? sim.changes.read(box) : Change.Any;
    if ((changes & Change.Waking) !== 0) wake(c, id);
    if (!boxed || tick.reference) Vicinity.version[id] = 0;
    else if (renewed || changes !== 0 || Vicinity.version[id] !== tick.version) survey(sim, id);
    if ((changes & Change.Enclosing) !== 0) leaveEnclosure(sim.load(id));
  }
}

/** Sets `box` to the character's, which is first renewed if the character has come near its side. True if it was. */
function placeBox(sim: Simulation, id: number): boolean {
  const { Vicinity, Position, Capsule } = sim.components;
  const { low, high } = box;
  const { skin, snapLength } = sim.profileOf(id);
  const reach = REACH * Capsule.radius[id] + skin;
  const x = Position.x[id];
  const z = Position.z[id];
  const below = Position.y[id] - snapLength - Capsule.radius[id];
  const above = Position.y[id] + Capsule.height[id] + Capsule.radius[id];
  low.x = Vicinity.lowX[id];
  low.z = Vicinity.lowZ[id];
  high.x = Vicinity.highX[id];
  high.z = Vicinity.highZ[id];
  const inside = x - reach > low.x && x + reach < high.x && z - reach > low.z && z + reach < high.z;
  if (inside && below > Vicinity.lowY[id] && above < Vicinity.highY[id]) return false;
  Vicinity.lowX[id] = low.x = x - reach - ROOM;
  Vicinity.lowZ[id] = low.z = z - reach - ROOM;
  Vicinity.highX[id] = high.x = x + reach + ROOM;
  Vicinity.highZ[id] = high.z = z + reach + ROOM;
  Vicinity.lowY[id] = below - ROOM;
  Vicinity.highY[id] = above + ROOM;
  return true;
}

/** Finds out which kinds of shape are in the box. */
function survey(sim: Simulation, id: number): void {
  const { Vicinity, MovementMode } = sim.components;
  const { features, version } = sim.tick;
  // This puts the probe into the world's frame.
  sim.select(id);
  sim.probe.assign(SEES_EVERYTHING, NO_CACHE);
  fitCube(sim.components, id);
  let near = 0;
  if ((features & Feature.Volumes) !== 0 && nextInBox(sim, ALL_VOLUMES, 0) !== 0)
    near |= Near.Volumes | (nextInBox(sim, WATER_ONLY, 0) !== 0 ? Near.Water : 0);
  if ((features & Feature.Bases) !== 0) {
    if (nextInBox(sim, MOVING_ONLY, 0) !== 0) near |= Near.Moving;
    // Only a nav-walker has to look for a conveyor, so the others keep the bit that rules nothing out.
    if (MovementMode.mode[id] !== Mode.NavWalking || hasConveyor(sim)) near |= Near.Conveyors;
  }
  Vicinity.near[id] = near;
  Vicinity.version[id] = version;
}

/** The broadphase sees a sphere as a cube. This one fills the box as it goes from `bottom` by `rise`. */
function fitCube({ Vicinity }: Components, id: number): void {
  cube.radius = (box.high.x - box.low.x) / 2;
  bottom.x = box.low.x + cube.radius;
  bottom.y = Vicinity.lowY[id] + cube.radius;
  bottom.z = box.low.z + cube.radius;
  rise.y = Math.max(Vicinity.highY[id] - cube.radius - bottom.y, 0);
}

function nextInBox({ probe }: Simulation, filter: Filter, after: number): number {
  return probe.nextPassing(filter, cube, bottom, rise, after);
}

function hasConveyor(sim: Simulation): boolean {
  const { flags } = sim.components.ColliderState;
  let entity = 0;
  do entity = nextInBox(sim, STATIC_ONLY, entity);
  while (entity !== 0 && (flags[entity] & ColliderFlag.Conveyor) === 0);
  return entity !== 0;
}

/** No sweep would notice a solid mesh that has appeared round the whole capsule. */
function leaveEnclosure(m: Mover): void {
  const { MovementMode, Crush } = m.components;
  const mode = MovementMode.mode[m.id];
  if (mode === Mode.None || mode === Mode.NavWalking || Crush.collider[m.id] !== 0) return;
  if (findEnclosure(m, BLOCKING) === 0) return;
  depenetrate(m, BLOCKING);
  m.store();
}
