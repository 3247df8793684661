// Moves a character that has no floor to look for: a flyer, a swimmer or a camera.

import { BLOCKING } from '../../collision/filter';
import type { Hit } from '../../collision/shapes';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import { ADDS_TO_MOVE, MotionOverride } from '../context/motion-override';
import type { Character, Mover } from '../context/mover';
import { safeAdvance } from './depenetrate';
import { isGentle } from './floor/slopes';
import { swimsAtSurface } from './immersion';
import { Pursuit } from './platform/collider-motion';
import { reportObstacle, reportWall } from './report';
import { isWithinStep } from './step-detection';
import { stepUp } from './step-up';

/** A move that rises or sinks by less than this for each metre across is level enough to step. */
const ROUGHLY_LEVEL = 0.6;
const MAX_STEPS = 8;

const planes = new Planes();
const pursuit = new Pursuit();
const remainder = new Vec3();
const start = new Vec3();
const normal = new Vec3();

export function proposeSteadyMove(m: Character): void {
  const { velocity, move, seconds } = m;
  m.constrain(velocity);
  move.x = velocity.x * seconds;
  move.y = velocity.y * seconds;
  move.z = velocity.z * seconds;
}

/**
 * Makes `m.move`, sliding, and with `steps` stepping over low obstacles.
 * The velocity becomes what was achieved, less any step's rise.
 */
export function glide(m: Mover, steps: boolean): void {
  const { move, position, hit } = m;
  remainder.copy(move);
  if (!safeAdvance(m, BLOCKING, remainder)) return;
  start.x = position.x - remainder.x * hit.fraction;
  start.y = position.y - remainder.y * hit.fraction;
  start.z = position.z - remainder.z * hit.fraction;
  planes.count = 0;
  pursuit.clear();
  let stepsLeft =
    steps && Math.abs(move.y) < ROUGHLY_LEVEL * Math.sqrt(move.x * move.x + move.z * move.z) ? MAX_STEPS : 0;
  let left = 1;
  do {
    left *= 1 - hit.fraction;
    if (stepsLeft > 0 && tryStep(m)) stepsLeft--;
    else if (!meetSurface(m, steps)) break;
    remainder.x = move.x * left;
    remainder.y = move.y * left;
    remainder.z = move.z * left;
    planes.slide(remainder);
  } while (!remainder.isZero() && m.advance(BLOCKING, remainder));
  if (planes.count > 0) followActual(m);
}

function tryStep(m: Mover): boolean {
  const { y } = m.position;
  m.floor.point.y = y - m.profile.skin;
  m.planes.count = 0;
  if (
    isGentle(m.hit) ||
    !isWithinStep(m, m.hit) ||
    (remainder.x === 0 && remainder.z === 0) ||
    !stepUp(m, BLOCKING, remainder)
  )
    return false;
  start.y += m.position.y - y;
  return true;
}

/** Adds `m.hit` to the planes to slide along. False after more than `maxSlides` surfaces. */
function meetSurface(m: Mover, hasCeilings: boolean): boolean {
  if (hasCeilings) reportObstacle(m);
  else reportWall(m);
  pursuit.meet(m);
  normal.copy(m.hit.normal);
  if (swimsAtSurface(m) && wouldClimb(m.hit)) normal.y = 0;
  m.constrain(normal);
  normal.normalize();
  planes.add(normal);
  return planes.count <= m.profile.maxSlides;
}

/** Whether the rest of the move would slide up a steep surface. */
function wouldClimb(hit: Hit): boolean {
  const { x, y, z } = hit.normal;
  const inwards = -(x * remainder.x + z * remainder.z);
  return y > 0 && !isGentle(hit) && inwards > 0 && inwards * y + remainder.y * (1 - y * y) > 0;
}

function followActual({ velocity, position, seconds, overrides }: Mover): void {
  if ((overrides & (MotionOverride.Override | ADDS_TO_MOVE)) !== 0) {
    planes.slide(velocity);
    return;
  }
  velocity.x = (position.x - start.x) / seconds;
  velocity.y = (position.y - start.y) / seconds;
  velocity.z = (position.z - start.z) / seconds;
  pursuit.restore(velocity);
}
