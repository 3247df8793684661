// Reads the `Vicinity` cache, with which a character far from every trigger, pool and lift makes no query about them.
import { Bounds } from '../../collision/shapes';
import { Near } from '../../components/vicinity';
import type { VectorColumns } from '../../math/vec3';
import type { Simulation } from './simulation';

/** Metres: more than the kernel pads a query by. */
const PADDING = 1e-3;

const swept = new Bounds();

/** Whether no shape of these `Near` kinds can touch the character, or be its floor, on its way from `from` to `Position`. */
export function isFarFrom(sim: Simulation, id: number, kinds: number, from: VectorColumns): boolean {
  const { Vicinity, VicinityLow, VicinityHigh, OccupiedLow, OccupiedHigh } = sim.components;
  const near = Vicinity.near[id] & kinds;
  if ((near & Near.Conveyors) !== 0 || Vicinity.version[id] !== sim.tick.version) return false;
  findSweptBounds(sim, id, from);
  return (
    swept.isWithin(VicinityLow, VicinityHigh, id) && (near === 0 || swept.isApartFrom(OccupiedLow, OccupiedHigh, id))
  );
}

function findSweptBounds(sim: Simulation, id: number, from: VectorColumns): void {
  const { Position, Capsule } = sim.components;
  const { skin, snapLength } = sim.profileOf(id);
  const { low, high } = swept;
  const x = Position.x[id];
  const y = Position.y[id];
  const z = Position.z[id];
  const radius = Capsule.radius[id] + skin + PADDING;
  // The move is short, so its length is added on both sides, which takes no branch.
  const across = radius + Math.abs(x - from.x[id]) + Math.abs(z - from.z[id]);
  const up = radius + Math.abs(y - from.y[id]);
  low.x = x - across;
  low.y = y - up - snapLength;
  low.z = z - across;
  high.x = x + across;
  high.y = y + up + Capsule.height[id];
  high.z = z + across;
}
