// Each character has its own clock. `Velocity` and the sub-steps go by that clock, and the crowd by the world's.

import type { Components } from '../../components';
import type { Vec3 } from '../../math/vec3';
import type { Tick } from './tick';

interface Clocked {
  readonly components: Components;
  readonly id: number;
  readonly tick: Tick;
}

export function isFrozen({ TickState }: Components, id: number): boolean {
  return TickState.duration[id] === 0;
}

/** Turns one of the character's velocities into the one that others see. */
export function toWorldTime({ components, id, tick }: Clocked, velocity: Vec3): void {
  const duration = components.TickState.duration[id];
  if (duration === tick.seconds) return;
  velocity.x *= duration / tick.seconds;
  velocity.y *= duration / tick.seconds;
  velocity.z *= duration / tick.seconds;
}

/** Turns a velocity that others see into one by the character's clock. Not for a frozen character. */
export function toOwnTime({ components, id, tick }: Clocked, velocity: Vec3): void {
  const duration = components.TickState.duration[id];
  if (duration === tick.seconds) return;
  velocity.x *= tick.seconds / duration;
  velocity.y *= tick.seconds / duration;
  velocity.z *= tick.seconds / duration;
}
