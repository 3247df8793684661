// The passes on either side of a game's own code, which sees the world's axes and may write anything.
import type { Components } from '../../components';
import { isPossiblePlace } from '../../components/limits';
import { Vec3 } from '../../math/vec3';
import { noteRequests, sanitizeSettings } from '../context/sanitize';
import type { Simulation } from '../context/simulation';
import { wake } from '../context/sleep';

const now = new Vec3();
const held = new Vec3();

/** Copies the position and the velocity, so that the next pass can tell what the game changed. */
export function handOverSystem({ components }: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) handOver(components, ids[i]);
}

export function handOver({ Position, Velocity, HeldPosition, HeldVelocity }: Components, id: number): void {
  HeldPosition.x[id] = Position.x[id];
  HeldPosition.y[id] = Position.y[id];
  HeldPosition.z[id] = Position.z[id];
  HeldVelocity.x[id] = Velocity.x[id];
  HeldVelocity.y[id] = Velocity.y[id];
  HeldVelocity.z[id] = Velocity.z[id];
}

export function takeBackSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  takeBack(sim, ids, begin, end, false);
}

/**
 * `takeBackSystem` for a move that has been proposed and not yet made, which a change of velocity has to change too.
 */
export function takeBackMidMoveSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  takeBack(sim, ids, begin, end, true);
}

/** @flatten */
function takeBack(sim: Simulation, ids: Uint32Array, begin: number, end: number, midMove: boolean): void {
  const { Position, Velocity, HeldPosition, HeldVelocity } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (
      Position.x[id] !== HeldPosition.x[id] ||
      Position.y[id] !== HeldPosition.y[id] ||
      Position.z[id] !== HeldPosition.z[id]
    )
      takePosition(sim, id);
    sanitizeSettings(sim, id);
    noteRequests(sim, id);
    if (
      Velocity.x[id] !== HeldVelocity.x[id] ||
      Velocity.y[id] !== HeldVelocity.y[id] ||
      Velocity.z[id] !== HeldVelocity.z[id]
    )
      takeVelocity(sim, id, midMove);
  }
}

function takePosition({ components: c }: Simulation, id: number): void {
  const possible = c.UpFrame.turned[id] !== 0 || isPossiblePlace(c.Position, id);
  now.load(possible ? c.Position : c.HeldPosition, id);
  now.store(c.Position, id);
  if (!possible) return;
  // The character has not crossed the volumes between there and here.
  now.store(c.VolumePathStart, id);
  wake(c, id);
}

function takeVelocity({ components: c }: Simulation, id: number, midMove: boolean): void {
  wake(c, id);
  if (!midMove) return;
  const seconds = c.TickState.seconds[id];
  now.load(c.Velocity, id);
  held.load(c.HeldVelocity, id);
  c.ProposedMove.x[id] += (now.x - held.x) * seconds;
  c.ProposedMove.y[id] += c.FloorState.grounded[id] !== 0 ? 0 : (now.y - held.y) * seconds;
  c.ProposedMove.z[id] += (now.z - held.z) * seconds;
}
