import { WATER_ONLY } from '../../collision/filter';
import { Hit, Shape } from '../../collision/shapes';
import { Mode } from '../../components/movement-mode';
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';
import type { Character, Mover } from '../context/mover';
import { colliderVelocity } from './platform/collider-motion';

/** Metres: nearly nothing, since a distance of zero has no direction. */
const PROBE_RADIUS = 2e-4;
/** In radii: how far beside the axis `clingToWater` looks. */
const BESIDE = 0.5;

const line = new Shape();
const dot = new Shape();
const end = new Vec3();
const along = new Vec3();
const hit = new Hit();
const measured = { immersion: DOUBLE_ZERO };

/** Sets `MovementMode.immersion`: the share of the height between the lowest water on the axis and the highest. */
export function measureImmersion(m: Mover): void {
  line.radius = dot.radius = PROBE_RADIUS;
  measure(m);
  m.components.MovementMode.immersion[m.id] = measured.immersion;
}

/** Counts the water just beside the axis too, if that makes the immersion at least `share`. True if it does. */
export function clingToWater(m: Mover, share: number): boolean {
  line.radius = dot.radius = BESIDE * m.radius;
  measure(m);
  if (measured.immersion < share) return false;
  m.components.MovementMode.immersion[m.id] = measured.immersion;
  return true;
}

function measure(m: Mover): void {
  const { probe, position, height } = m;
  let dry = 1;
  line.axis = height;
  if (probe.findDeepest(WATER_ONLY, line, position, hit)) {
    dry = 0;
    end.copy(position);
    along.y = height;
    if (isDryEnd(m)) dry += hit.fraction + dot.radius / height;
    end.y += height;
    along.y = -height;
    if (isDryEnd(m)) dry += hit.fraction + dot.radius / height;
  }
  measured.immersion = Math.max(1 - dry, 0);
}

/** Whether `end` is out of the water. If so, `hit.fraction` is the share of `along` at which the water begins. */
function isDryEnd({ probe }: Mover): boolean {
  if (probe.findDeepest(WATER_ONLY, dot, end, hit)) return false;
  // The sweep can miss water that the line only just touches.
  if (!probe.sweep(WATER_ONLY, dot, end, along, hit)) hit.fraction = 1;
  return true;
}

/** Sets `out` to the velocity of the water volume that the character's axis is in. */
export function findWaterVelocity(m: Mover, out: Vec3): void {
  line.radius = BESIDE * m.radius;
  line.axis = m.height;
  colliderVelocity(m, m.probe.findDeepest(WATER_ONLY, line, m.position, hit) ? hit.entity : 0, m.position, out);
}

/** Whether a character swims with its head out. A steep surface would lift it from the water, only for it to fall back. */
export function swimsAtSurface({ components: { MovementMode }, id }: Character): boolean {
  return MovementMode.mode[id] === Mode.Swimming && MovementMode.immersion[id] < 1;
}
