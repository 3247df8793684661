// Tells the game what the mover has met: in events, in `Contacts` and in the trace.

import type { Hit } from '../../collision/shapes';
import { WallMemory } from '../../components/crowding';
import { EventType } from '../../components/events';
import { isOnGround } from '../../components/movement-mode';
import { TRACE_REASONS, type TraceReason } from '../../components/trace';
import { Vec3 } from '../../math/vec3';
import type { Character, Mover } from '../context/mover';
import { touchesNeighbour } from '../context/neighbours';
import { isGentle } from './floor/slopes';

const point = new Vec3();
const vector = new Vec3();

/** Tells the game of something that happened to this character. */
export function emit(m: Character, type: EventType, other: number, at: Vec3, direction: Vec3): void {
  point.copy(at);
  vector.copy(direction);
  m.frame.toWorld(point);
  m.frame.toWorld(vector);
  m.events.add(type, m.id, other, point, vector);
}

/** Reports a decision about a hit, if this is the character that is being traced. */
export function note(m: Mover, reason: TraceReason, hit: Hit): void {
  if (m.id !== m.tick.traced) return;
  m.events.value = TRACE_REASONS.indexOf(reason);
  emit(m, EventType.Trace, hit.entity, hit.point, hit.normal);
}

/** `note`, for a decision about the mover's position and not about a hit. */
export function noteHere(m: Mover, reason: TraceReason, direction: Vec3): void {
  if (m.id !== m.tick.traced) return;
  m.events.value = TRACE_REASONS.indexOf(reason);
  emit(m, EventType.Trace, 0, m.position, direction);
}

/** Reports `m.hit` as a `Hit` event. */
export function reportHit(m: Mover): void {
  const { hit } = m;
  if (!m.profile.hitEvents) return;
  m.events.value = hit.material;
  emit(m, EventType.Hit, hit.entity, hit.point, hit.normal);
}

/** Reports `m.hit` as a wall or a ceiling, in `Contacts` and as an event. */
export function reportObstacle(m: Mover): void {
  if (!hitCeiling(m)) {
    reportWall(m);
    return;
  }
  if (!reportNormal(m)) return;
  const { Contacts } = m.components;
  Contacts.onCeiling[m.id] = 1;
  Contacts.ceilingNormalX[m.id] = vector.x;
  Contacts.ceilingNormalY[m.id] = vector.y;
  Contacts.ceilingNormalZ[m.id] = vector.z;
}

/** Notes something that the character cannot be pushed through, for the next tick's crowd. */
export function rememberWall({ components: { Crowding, LastWall }, id, profile }: Character, normal: Vec3): void {
  if (!profile.characterCollision) return;
  Crowding.wall[id] = WallMemory.Touched;
  normal.store(LastWall, id);
}

/** @inline */
export function reportWall(m: Mover): void {
  if (!m.hit.isCharacter) rememberWall(m, m.hit.normal);
  if (!reportNormal(m)) return;
  const { Contacts } = m.components;
  Contacts.onWall[m.id] = 1;
  Contacts.wall[m.id] = m.hit.entity;
  Contacts.wallNormalX[m.id] = vector.x;
  Contacts.wallNormalY[m.id] = vector.y;
  Contacts.wallNormalZ[m.id] = vector.z;
}

/** Reports the hit, and leaves its normal in `vector`, in the world's axes. False if nothing was touched. */
function reportNormal(m: Mover): boolean {
  note(m, obstacleReason(m), m.hit);
  if (m.hit.isCharacter && !touchesNeighbour(m, m.hit)) return false;
  reportHit(m);
  vector.copy(m.hit.normal);
  m.frame.toWorld(vector);
  return true;
}

function obstacleReason(m: Mover): TraceReason {
  if (m.hit.isCharacter) return 'neighbour';
  if (hitCeiling(m)) return 'ceiling';
  // Walkable ground stops a walker only as the top of a step that it cannot mount.
  return isGentle(m.hit) && !isOnGround(m.components.MovementMode.mode[m.id]) ? 'floor' : 'wall';
}

export function hitCeiling(m: Mover): boolean {
  return -m.hit.normal.y >= m.profile.minWalkableNormalY;
}
