// Reads a character's pose between ticks, when a game may have written anything to the columns.

import type { Components } from '../../components';
import { isPossiblePlace } from '../../components/limits';
import { Quat } from '../../math/quat';
import type { Vec3 } from '../../math/vec3';

const frame = new Quat();

/** Reads `Position`, or `Last` if a game has written an impossible position, which the next tick will undo. */
export function readSoundPosition({ Position, Last }: Components, id: number, out: Vec3): void {
  if (isPossiblePlace(Position, id)) out.load(Position, id);
  else out.load(Last, id);
}

/** Whether a character is new, or a game has moved it since the last tick. */
export function wasTeleported({ Position, Last }: Components, id: number): boolean {
  return (
    Last.placed[id] === 0 ||
    Position.x[id] !== Last.x[id] ||
    Position.y[id] !== Last.y[id] ||
    Position.z[id] !== Last.z[id]
  );
}

/** Sets `up` to the unit direction of a character's capsule in the world. */
export function readUp({ UpFrame }: Components, id: number, up: Vec3): void {
  up.clear();
  up.y = 1;
  if (UpFrame.turned[id] === 0) return;
  frame.load(UpFrame, id);
  frame.normalize();
  frame.rotate(up);
}
