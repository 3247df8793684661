// What changes when a character leaves the ground or arrives on it.
import type { Components } from '../../components';
import { Mode } from '../../components/movement-mode';
import type { Mover } from './mover';

export function startFalling({ MovementMode, FloorState, Last }: Components, id: number): void {
  MovementMode.mode[id] = Mode.Falling;
  FloorState.grounded[id] = FloorState.hit[id] = FloorState.walkable[id] = 0;
  FloorState.collider[id] = 0;
  Last.settledIn[id] = 0;
}

/** Starts walking on `m.floor`. */
export function startWalking(m: Mover): void {
  const { MovementMode, FloorState } = m.components;
  const { id } = m;
  MovementMode.mode[id] = Mode.Walking;
  MovementMode.jumps[id] = 0;
  MovementMode.holdLeft[id] = 0;
  MovementMode.coyoteLeft[id] = 0;
  FloorState.grounded[id] = FloorState.hit[id] = FloorState.walkable[id] = 1;
  m.floor.store(FloorState, id);
  m.velocity.y = 0;
}
