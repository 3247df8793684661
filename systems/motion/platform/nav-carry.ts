// Carries a nav-walker, which has no real floor of its own, with a platform or a conveyor under it.
import { BLOCKING, MOVING_ONLY, STATIC_ONLY } from '../../../collision/filter';
import { Hit } from '../../../collision/shapes';
import { CARRIES, ColliderFlag } from '../../../components/collider-state';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { depenetrate } from '../depenetrate';
import { placeOnFloor } from '../floor/place';
import { isGentle } from '../floor/slopes';
import { carriedPosition, drag, ride, turnWithBase } from './carry';

/** Metres. A nav-walker that ends further than this from where its base took it has lost the navmesh. */
const KEEPS_UP = 1e-4;

const above = new Vec3();
const start = new Vec3();
const target = new Vec3();
const ground = new Hit();
const overlap = new Hit();

/** Makes `m.floor.collider` the platform or conveyor under a nav-walker, if there is one, and returns it. */
export function findNavBase(m: Mover): number {
  const { flags } = m.components.ColliderState;
  const { floor } = m;
  const found = castUnderfoot(m, m.position, ground);
  // A walker would be put off a platform's side or rim, back on to the navmesh, and so change its mode in every tick.
  const isOn = found && isGentle(ground) && (!ground.onEdge || (flags[floor.collider] & CARRIES) !== 0);
  const base = isOn && (flags[ground.entity] & CARRIES) !== 0 && hasRoomOn(m) ? ground.entity : 0;
  if (base !== 0 || (flags[floor.collider] & CARRIES) !== 0) {
    floor.collider = base;
    floor.material = m.components.ColliderState.material[base];
  }
  return base;
}

/** Looks for ground from a step above `feet`, which `above` is set to, down to a snap below. */
export function castUnderfoot({ probe, capsule, limits, profile }: Mover, feet: Vec3, out: Hit): boolean {
  const lift = Math.min(profile.stepHeight, capsule.axis);
  above.copy(feet);
  above.y += lift;
  limits.reach = lift + profile.snapLength + profile.skin;
  limits.highestEdge = above.y;
  return probe.castGround(BLOCKING, capsule, above, limits, out) && out.distance >= 0;
}

/** Whether a walker could stand on `ground`. A nav-walker that is inside a platform finds the platform's underside. */
function hasRoomOn({ components: { ColliderState }, probe, capsule, radius }: Mover): boolean {
  if ((ColliderState.flags[ground.entity] & ColliderFlag.Moved) === 0) return true;
  above.y -= ground.distance;
  return !(probe.findDeepest(MOVING_ONLY, capsule, above, overlap) && overlap.distance < radius);
}

/**
 * Carries a nav-walker with its base.
 * A base that rises, sinks or crosses the navmesh's border makes the rider a walker until the base stops.
 */
export function rideOnNavMesh(m: Mover, base: number): void {
  const { position, move } = m;
  start.copy(position);
  carriedPosition(m, base, start, target);
  move.copy(target);
  move.subtract(start);
  drag(m, STATIC_ONLY);
  target.subtract(position);
  if (Math.abs(target.x) + Math.abs(target.y) + Math.abs(target.z) < KEEPS_UP) {
    turnWithBase(m, base);
    return;
  }
  position.copy(start);
  ride(m, base);
  // One that is stuck in the level would miss the base, and rejoin the navmesh in every tick.
  if (depenetrate(m, BLOCKING)) placeOnFloor(m, true);
  else position.copy(start);
}
