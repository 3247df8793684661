// Tells each character what has changed near it, and keeps its `Vicinity` cache up to date.
import { BLOCKING, STATIC_ONLY } from '../../collision/filter';
import { NO_CACHE, SEES_EVERYTHING } from '../../collision/probe';
import { Bounds, Shape } from '../../collision/shapes';
import { ColliderFlag } from '../../components/collider-state';
import { Mode } from '../../components/movement-mode';
import { Near } from '../../components/vicinity';
import { Vec3 } from '../../math/vec3';
import { Change } from '../context/change-map';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';
import { Feature } from '../context/tick';
import { depenetrate } from '../motion/depenetrate';
import { findEnclosure } from '../motion/enclosure';
import { isPropped } from '../motion/floor/find-floor';

/** Radii. No query of a character that stands still goes further from its axis. */
const REACH = 3;
/** Metres that a character can go before its box is renewed. A larger box lasts longer, and is empty less often. */
const ROOM = new Vec3().from([1.5, 1.5, 1.5]);

const box = new Bounds();
const occupied = new Bounds();
const cube = new Shape();
const bottom = new Vec3();
const rise = new Vec3();

/** @flatten */
export function vicinitySystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { components: c, tick } = sim;
  const { Vicinity, UpFrame } = c;
  const anyChange = (tick.features & Feature.ShapesChanged) !== 0;
  const caches = (sim.features & (Feature.Bases | Feature.Volumes)) !== 0 && !tick.reference;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    // The box is along the world's axes, so a character in a turned frame has none.
    const boxed = UpFrame.turned[id] === 0;
    fitBox(sim, id);
    const renewed = boxed && caches && widenToVicinity(sim, id);
    const changes = !anyChange ? 0 : boxed ? sim.changes.read(box) : Change.Any;
    // Whether an edge is a floor depends on what is above it, which may move in without touching the capsule.
    if ((changes & Change.Waking) !== 0 || (changes !== 0 && isPropped(c, id, sim.profileOf(id)))) wake(c, id);
    if (!boxed || !caches) Vicinity.version[id] = 0;
    else if (renewed || changes !== 0 || Vicinity.version[id] !== tick.version) survey(sim, id);
    if ((changes & Change.Enclosing) !== 0) leaveEnclosure(sim, id, boxed);
  }
}

/** Sets `box` to all that the character can reach while it stands still. */
function fitBox(sim: Simulation, id: number): void {
  const { Position, Capsule } = sim.components;
  const { low, high } = box;
  const { skin, snapLength } = sim.profileOf(id);
  const reach = REACH * Capsule.radius[id] + skin;
  low.x = Position.x[id] - reach;
  low.y = Position.y[id] - reach - snapLength;
  low.z = Position.z[id] - reach;
  high.x = Position.x[id] + reach;
  high.y = Position.y[id] + reach + Capsule.height[id];
  high.z = Position.z[id] + reach;
}

/** Widens `box` to the character's vicinity, which is first recentred if the box has left it. True if recentred. @inline */
function widenToVicinity({ components: { VicinityLow, VicinityHigh } }: Simulation, id: number): boolean {
  const { low, high } = box;
  if (box.isWithin(VicinityLow, VicinityHigh, id)) {
    low.load(VicinityLow, id);
    high.load(VicinityHigh, id);
    return false;
  }
  low.subtract(ROOM);
  high.add(ROOM);
  low.store(VicinityLow, id);
  high.store(VicinityHigh, id);
  return true;
}

/** Finds which kinds of shape are in `box`. */
function survey(sim: Simulation, id: number): void {
  const { Vicinity, OccupiedLow, OccupiedHigh, MovementMode } = sim.components;
  const groups = sim.probe.surveyRegion(box, occupied);
  if (groups !== 0) {
    occupied.low.store(OccupiedLow, id);
    occupied.high.store(OccupiedHigh, id);
  }
  // Only a nav-walker has to look for a conveyor, so the others keep the bit that rules nothing out.
  const conveyed = MovementMode.mode[id] !== Mode.NavWalking || hasConveyor(sim, id);
  Vicinity.near[id] = groups | (conveyed ? Near.Conveyors : 0);
  Vicinity.version[id] = sim.tick.version;
}

function hasConveyor(sim: Simulation, id: number): boolean {
  const { flags } = sim.components.ColliderState;
  const { probe } = sim.load(id);
  probe.assign(SEES_EVERYTHING, NO_CACHE);
  // The broadphase sees a sphere as a cube. This one fills the box as it goes from `bottom` by `rise`.
  cube.radius = (box.high.x - box.low.x) / 2;
  bottom.x = box.low.x + cube.radius;
  bottom.y = box.low.y + cube.radius;
  bottom.z = box.low.z + cube.radius;
  rise.y = box.high.y - cube.radius - bottom.y;
  let entity = 0;
  do entity = probe.nextPassing(STATIC_ONLY, cube, bottom, rise, entity);
  while (entity !== 0 && (flags[entity] & ColliderFlag.Conveyor) === 0);
  return entity !== 0;
}

/** Frees a character from a solid mesh that has appeared round the whole capsule, which no sweep would notice. */
function leaveEnclosure(sim: Simulation, id: number, boxed: boolean): void {
  // The vicinity is a cache, so what is only in that wider box must not count.
  fitBox(sim, id);
  if (boxed && (sim.changes.read(box) & Change.Enclosing) === 0) return;
  const m = sim.load(id);
  const { MovementMode, Crush } = m.components;
  const mode = MovementMode.mode[m.id];
  if (mode === Mode.None || mode === Mode.NavWalking || Crush.collider[m.id] !== 0) return;
  if (findEnclosure(m, BLOCKING) === 0) return;
  depenetrate(m, BLOCKING);
  m.store();
}
