// A shot, straight ahead from the chest. A client uses it to draw its beam, and the server to decide who is hit.
import { raycast } from 'bitecs-character';

/** The bit in `client.buttons`. */
export const FIRE = 1;
/** Ticks between two shots. */
export const RELOAD = 20;
/** Metres. */
const REACH = 15;
const CHEST = 1.2;

/** The beam, along the shooter's `Input.yaw`, and the character that stops it or null. */
export function traceShot(world, eid) {
  const { Position, Input } = world.characters;
  const origin = [Position.x[eid], Position.y[eid] + CHEST, Position.z[eid]];
  const direction = [Math.sin(Input.yaw[eid]), 0, Math.cos(Input.yaw[eid])];
  const hit = raycast(world, origin, direction, REACH, { characters: -1, ignore: eid });
  return { origin, direction, length: hit?.distance ?? REACH, victim: hit?.isCharacter ? hit.collider : null };
}
