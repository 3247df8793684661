import { Mode } from '../../components/movement-mode';
import type { Vec3 } from '../../math/vec3';
import type { Character } from '../context/mover';
import { loadBorrowed } from './platform/borrow';

/** Sets `out` to what is left of the tick's move under gravity alone, for a falling character or a projectile. */
export function predictFall(m: Character, out: Vec3): void {
  const { velocity, profile, id } = m;
  const { MovementMode, TickState } = m.components;
  const seconds = TickState.duration[id];
  const gravity = m.gravity * (MovementMode.mode[id] === Mode.Projectile ? profile.projectileGravityScale : 1);
  loadBorrowed(m, out);
  out.x = velocity.x * seconds - out.x;
  out.y = (velocity.y - (gravity * seconds) / 2) * seconds - out.y;
  out.z = velocity.z * seconds - out.z;
}
