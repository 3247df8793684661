// Reads the `Vicinity` cache, with which a character far from every trigger, pool and lift makes no query about them.
import type { VectorColumns } from '../../math/vec3';
import type { Simulation } from './simulation';

/** Whether no shape of these `Near` kinds can touch the character at a place, or be its floor there. */
export function isFarFrom(sim: Simulation, id: number, kinds: number, place: VectorColumns): boolean {
  const { Vicinity, Capsule } = sim.components;
  if ((Vicinity.near[id] & kinds) !== 0 || Vicinity.version[id] !== sim.tick.version) return false;
  const x = place.x[id];
  const y = place.y[id];
  const z = place.z[id];
  const { skin, snapLength } = sim.profileOf(id);
  const radius = Capsule.radius[id] + skin;
  return (
    x - radius > Vicinity.lowX[id] &&
    x + radius < Vicinity.highX[id] &&
    z - radius > Vicinity.lowZ[id] &&
    z + radius < Vicinity.highZ[id] &&
    y - radius - snapLength > Vicinity.lowY[id] &&
    y + radius + Capsule.height[id] < Vicinity.highY[id]
  );
}
