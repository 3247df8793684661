// The two optional rules about leaving the ground: never off a ledge, and always over a sharp crest.

import { BLOCKING } from '../../../collision/filter';
import { GroundLimits, Hit, Shape } from '../../../collision/shapes';
import { Vec3 } from '../../../math/vec3';
import type { Mover } from '../../context/mover';
import { noteHere, rememberWall } from '../report';
import { stepSlideMove } from '../step-slide';
import { findFloor } from './find-floor';

const widened = new Shape();
const limits = new GroundLimits();
const edge = new Hit();
const outwards = new Vec3();

/** Undoes a move from `from` that lost the floor, and tries once along the edge. False if `from` has no floor either. */
export function stayOnLedge(m: Mover, from: Vec3): boolean {
  const { move, velocity } = m;
  const reach = m.limits.reach;
  noteHere(m, 'ledge', move);
  if (findEdge(m)) {
    goBack(m, from);
    outwards.negate();
    rememberWall(m, outwards);
    outwards.negate();
    if (move.x * outwards.x + move.z * outwards.z > 0) move.flatten(outwards);
    velocity.x = move.x / m.seconds;
    velocity.z = move.z / m.seconds;
    stepSlideMove(m, BLOCKING);
    m.limits.reach = reach;
    if (findFloor(m)) return true;
  }
  return stopAt(m, from);
}

/**
 * Undoes a step up from `from` that has ended with no floor. The walker would fall back and try again
 * for ever. False if the move was no such step, or if `from` has no floor either.
 */
export function undoBlockedStep(m: Mover, from: Vec3): boolean {
  const { position, profile } = m;
  const x = position.x - from.x;
  const z = position.z - from.z;
  const rise = position.y - from.y - m.capsule.slop;
  const cosine = profile.minWalkableNormalY;
  return rise * cosine > Math.sqrt((x * x + z * z) * (1 - cosine * cosine)) && stopAt(m, from);
}

function stopAt(m: Mover, from: Vec3): boolean {
  goBack(m, from);
  m.move.clear();
  m.velocity.clear();
  return findFloor(m);
}

function goBack(m: Mover, from: Vec3): void {
  m.position.copy(from);
  m.floor.load(m.components, m.id);
}

/** Sets `outwards`, from the ground that a foot widened by the length of the move would still rest on. */
function findEdge(m: Mover): boolean {
  const { move, position, profile, capsule } = m;
  widened.radius = 2 * capsule.radius + Math.sqrt(move.x * move.x + move.z * move.z);
  widened.lift = widened.radius + capsule.radius;
  limits.reach = widened.lift;
  limits.highestEdge = m.floor.point.y + profile.stepHeight;
  if (!m.probe.castGround(BLOCKING, widened, position, limits, edge)) return false;
  outwards.x = position.x - edge.point.x;
  outwards.z = position.z - edge.point.z;
  m.constrainOnGround(outwards);
  return outwards.normalize();
}

/** Whether the new floor turns down from the one with normal `previous` by more than the profile allows. */
export function catchesAir({ move, floor, profile }: Mover, previous: Vec3): boolean {
  const length = Math.sqrt(move.x * move.x + move.z * move.z);
  const before = -(previous.x * move.x + previous.z * move.z) / (previous.y * length);
  const after = -(floor.normal.x * move.x + floor.normal.z * move.z) / (floor.normal.y * length);
  const cosine = (1 + before * after) / Math.sqrt((1 + before * before) * (1 + after * after));
  return after < before && cosine < profile.catchAirCosine;
}
