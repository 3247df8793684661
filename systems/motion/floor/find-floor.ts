// Keeps a walker on its floor, and decides when a falling character has one.

import { BLOCKING } from '../../../collision/filter';
import { NOT_FETCHED } from '../../../collision/probe';
import { Hit, LEVEL_ENOUGH } from '../../../collision/shapes';
import type { Components } from '../../../components';
import type { Profile } from '../../../components/profile';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { castNeedle, findTop, isTop } from '../step-detection';
import { canPerch, isOnRim, probeGround, probeUnderSole, standOn, supports } from './ground';
import { isFloor } from './slopes';
import { restInWedge } from './wedge';

/** How far below a falling character, in skins, its floor may be. */
const LANDING_REACH = 1;

const ground = new Hit();
const lean = new Hit();
const shift = new Vec3();
const start = new Vec3();

/**
 * Moves a walker on to its floor, if one is within `m.limits.reach`, and sets `m.floor`.
 * On entry `m.floor` is the previous floor. False, without moving the walker, if there is none.
 */
export function findFloor(m: Mover, fetched = NOT_FETCHED): boolean {
  start.copy(m.position);
  if (snap(m, fetched)) return true;
  m.position.copy(start);
  return restInWedge(m);
}

/** Whether `findFloor` has to sweep to keep a walker where it stands, so that neighbours can change what it finds. */
export function isPropped({ FloorState, Crowding }: Components, id: number, profile: Profile): boolean {
  return (
    (FloorState.onEdge[id] | Crowding.onCharacter[id]) !== 0 ||
    Math.abs(FloorState.distance[id] - profile.skin) > LEVEL_ENOUGH
  );
}

function snap(m: Mover, fetched: number): boolean {
  const { position, profile } = m;
  const found = probeGround(m, BLOCKING, ground, fetched);
  const fall = found ? ground.distance : m.limits.reach;
  let blocked = false;
  if (Math.abs(fall) > LEVEL_ENOUGH) {
    shift.clear();
    shift.y = -fall;
    blocked = m.advance(BLOCKING, shift);
  }
  const gap = fall - (start.y - position.y);
  const heldUp = blocked && fall > 0 && (!found || gap > profile.skin);
  // With no ground in reach, a steep face below the last floor is a ledge's side, and leaning would lead on down it.
  if (heldUp && !found && !profile.walkOffLedges && position.y < m.floor.point.y) return false;
  // Ground under a steep surface may be buried, unless the ground is an edge with nothing on top.
  if (heldUp && !(found && ground.onEdge && isTop(m, BLOCKING, ground))) return leanOnSteep(m);
  if (!found || isBeyondLedge(m) || !supports(m, ground)) return false;
  standOn(m.floor, ground);
  m.floor.distance = gap + profile.skin;
  return true;
}

/** A foot that has rolled round a ledge is already low, which must not lengthen the snap to the ground below. */
function isBeyondLedge(m: Mover): boolean {
  const { floor, profile, move } = m;
  if (!floor.onEdge || ground.onEdge || ground.point.y >= floor.point.y - profile.snapLength - profile.skin)
    return false;
  return ground.distance > Math.sqrt(move.x * move.x + move.z * move.z) + profile.skin;
}

/**
 * For a foot that has come down on a steep surface, `m.hit`.
 * True if real ground or a step's top is near enough to support the walker.
 */
function leanOnSteep(m: Mover): boolean {
  const { floor, profile, position } = m;
  shift.clear();
  shift.y = start.y - position.y - m.limits.reach - profile.skin;
  if (castNeedle(m, BLOCKING, position, shift, ground) && isFloor(ground)) {
    ground.distance = position.y - ground.point.y;
    if (!isBeyondLedge(m)) {
      standOn(m.floor, ground);
      floor.distance = ground.distance;
      return true;
    }
  }

  lean.copy(m.hit);
  m.planes.count = 0;
  const steepY = lean.point.y;
  const rescued = profile.perchThreshold > 0 && isOnRim(m, lean) && canPerch(m);
  if (!rescued && !(findTop(m, BLOCKING, lean) && lean.point.y - steepY <= profile.stepHeight)) return false;
  // The floor stays where it was, so that climbing a steep face gains nothing to climb on from.
  floor.level();
  floor.onEdge = true;
  floor.distance = Math.max(position.y - floor.point.y, profile.skin);
  return true;
}

/**
 * Whether a character that touches something is supported there. Sets `m.floor` if so.
 * `heading` is the move, as earlier hits have deflected it.
 */
export function findLanding(m: Mover, heading: Vec3 = m.move): boolean {
  const { floor } = m;
  m.limits.reach = LANDING_REACH * m.profile.skin;
  // No edge is too high to land on.
  floor.point.y = Infinity;
  if (findGroundToLandOn(m)) {
    if (isLeaving(heading, ground.face)) return false;
    standOn(m.floor, ground);
    floor.distance = ground.distance + m.profile.skin;
    return true;
  }
  return m.move.y <= 0 && restInWedge(m);
}

function findGroundToLandOn(m: Mover): boolean {
  // After a failed probe, this says whether an edge was found and refused.
  ground.onEdge = false;
  if (probeGround(m, BLOCKING, ground)) return supports(m, ground);
  return ground.onEdge && probeUnderSole(m, BLOCKING, ground);
}

function isLeaving(move: Vec3, normal: Vec3): boolean {
  return move.x * normal.x + move.y * normal.y + move.z * normal.z > 0;
}
