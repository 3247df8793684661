// The floor of a walker that is moving within one face, and is at the right height above it already.
import { SINGLE } from '../../collision/probe';
import { Hit } from '../../collision/shapes';
import { Mode } from '../../components/movement-mode';
import type { Mover } from '../context/mover';
import { LEVEL_ENOUGH } from '../motion/floor/find-floor';
import { isGentle } from '../motion/floor/slopes';
import { answerFloors, askFloor, at, body, FINISHED, floors, takeUp } from './batch';

const ground = new Hit();

/** Asks about the floor of each walker whose sweep has not. */
export function askFloors({ probe, components: c, profiles, tick }: Mover, ids: Uint32Array, count: number): void {
  const { MovementMode, UpFrame, Last } = c;
  for (let i = 0; i < count; i++) {
    if (floors[i] !== SINGLE) continue;
    const id = ids[i];
    if (MovementMode.mode[id] !== Mode.Walking || Last.sleepVersion[id] === tick.version || UpFrame.turned[id] !== 0)
      continue;
    const profile = profiles[MovementMode.profile[id]];
    takeUp(c, id, profile);
    floors[i] = askFloor(probe, c, id, profile);
  }
  answerFloors(probe);
}

/** Puts a walker `at` the end of its move. Returns its entry in `floors`: the record, if the floor system has yet to read it. */
export function endMove(m: Mover, id: number, record: number): number {
  const { Position, Last } = m.components;
  Position.x[id] = at.x;
  Position.y[id] = at.y;
  Position.z[id] = at.z;
  Last.sleepVersion[id] = 0;
  return takePlainFloor(m, id, record) ? FINISHED : record;
}

/** Does what the floor system would for a moving walker that is `at` its place. False, with nothing changed, for any other floor. */
function takePlainFloor({ probe, components, profiles }: Mover, id: number, record: number): boolean {
  const { Capsule, MovementMode, FloorState, ColliderState } = components;
  const profile = profiles[MovementMode.profile[id]];
  body.lift = Capsule.radius[id];
  if (!probe.slots.readResult(record, body, at, ground) || !isGentle(ground)) return false;
  const { point, normal, face, fraction, entity } = ground;
  if (
    ground.onEdge === true ||
    FloorState.onEdge[id] !== 0 ||
    Math.abs(fraction) > LEVEL_ENOUGH ||
    profile.catchAirCosine > -1
  )
    return false;

  FloorState.pointX[id] = point.x;
  FloorState.pointY[id] = point.y;
  FloorState.pointZ[id] = point.z;
  FloorState.normalX[id] = face.x;
  FloorState.normalY[id] = face.y;
  FloorState.normalZ[id] = face.z;
  FloorState.slopeX[id] = -normal.x / normal.y;
  FloorState.slopeZ[id] = -normal.z / normal.y;
  FloorState.distance[id] = fraction + profile.skin;
  FloorState.collider[id] = entity;
  FloorState.material[id] = ColliderState.material[entity];
  return true;
}
