// The optional rules about leaving the ground: not off a ledge, and always over a sharp crest.

import { BLOCKING } from '../../../collision/filter';
import { GroundLimits, Hit, Shape } from '../../../collision/shapes';
import { Vec3 } from '../../../math/vec3';
import { ADDS_TO_MOVE, MotionOverride } from '../../context/motion-override';
import type { Mover } from '../../context/mover';
import { noteHere, rememberWall } from '../report';
import { castNeedle } from '../step-detection';
import { stepSlideMove } from '../step-slide';
import { findFloor } from './find-floor';
import { isFloor } from './slopes';

/** Radii by which a held walker's axis may be past a ledge in a crowd. Further out, neighbours can prise it off the rim. */
const MAX_OVERHANG = 0.5;
/** Metres. A slide along an edge that ends no further out than this has only been rounded. */
const CREEP = 1e-5;
/** The cosine of 37 degrees. A follower whose heading is this near to straight over a ledge means to go there. */
const MIN_HEADING_COSINE = 0.8;
/** Times its top speed. A follower that is faster has been thrown. */
const THROWN = 1.1;

const widened = new Shape();
const limits = new GroundLimits();
const edge = new Hit();
const outwards = new Vec3();
const inwards = new Vec3();
/** From the edge to the walker, before a slide along that edge. */
const overhang = new Vec3();
const heading = new Vec3();
const down = new Vec3();

/**
 * Whether a move has to be undone at a ledge. In a crowd, a follower of a goal goes over only on purpose or when it is
 * thrown, since the crowd would otherwise squeeze out those on its flanks.
 */
export function isHeldAtLedge(m: Mover, hasFloor: boolean): boolean {
  if ((hasFloor && !m.floor.onEdge) || m.move.isZero()) return false;
  if (!m.profile.walkOffLedges && (!hasFloor || (m.hasNeighbours && leansOverDrop(m)))) return true;
  // Alone, a follower is never held: the way along the edge may be barred, and it would stand there for ever.
  if (m.components.Follower.goal[m.id] === 0 || !m.hasNeighbours || isThrown(m)) return false;
  return (hasFloor ? leansOverDrop(m) : findEdge(m)) && !headsOutwards(m);
}

function isThrown({ components, id, overrides, velocity, profile }: Mover): boolean {
  const limit = THROWN * profile.maxSpeed * components.MovementMode.speedScale[id];
  const isDriven = (overrides & (MotionOverride.Override | MotionOverride.Additive)) !== 0;
  return isDriven || velocity.x * velocity.x + velocity.z * velocity.z > limit * limit;
}

/** Sets `outwards`, for a walker that stands on an edge. True if it is moving too far out, with no floor below. */
function leansOverDrop(m: Mover): boolean {
  const { position, floor, move } = m;
  return move.x * (position.x - floor.point.x) + move.z * (position.z - floor.point.z) > 0 && hangsOverDrop(m);
}

function hangsOverDrop(m: Mover): boolean {
  const { position, floor } = m;
  outwards.x = position.x - floor.point.x;
  outwards.z = position.z - floor.point.z;
  const limit = MAX_OVERHANG * m.radius;
  if (outwards.x * outwards.x + outwards.z * outwards.z <= limit * limit) return false;
  outwards.normalize();
  down.y = -m.limits.reach;
  return !(castNeedle(m, BLOCKING, position, down, edge) && isFloor(edge));
}

function headsOutwards(m: Mover): boolean {
  return loadHeading(m) && heading.x * outwards.x + heading.z * outwards.z > MIN_HEADING_COSINE;
}

/** Sets `heading` to the unit direction that the walker wants to go in. False if there is none. */
function loadHeading({ components: { ShapedInput, PathVelocity }, id, overrides }: Mover): boolean {
  heading.load(ShapedInput, id);
  if (heading.isZero() && (overrides & MotionOverride.Requested) !== 0) heading.load(PathVelocity, id);
  heading.y = 0;
  return heading.normalize();
}

/** Undoes a move from `from` that lost the floor, and tries once along the edge. False if `from` has no floor either. */
export function stayOnLedge(m: Mover, from: Vec3): boolean {
  const { move } = m;
  noteHere(m, 'ledge', move);
  const hasEdge = findEdge(m);
  const isLeaving = !hasEdge || move.x * outwards.x + move.z * outwards.z > 0;
  inwards.copy(outwards);
  inwards.negate();
  if (hasEdge && (slideAlongEdge(m, from) || (m.profile.walkOffLedges && veerFromEdge(m, from)))) return true;
  if (isLeaving) return stopAt(m, from);
  // From the very rim, the first short move inwards finds no floor. The walker keeps its speed, to make a longer one.
  goBack(m, from);
  move.clear();
  return findFloor(m);
}

/** Makes the move from `from` again, less its part over the edge. False if that has not kept the walker on its floor. */
function slideAlongEdge(m: Mover, from: Vec3): boolean {
  const { move, velocity } = m;
  rememberWall(m, inwards);
  // The part of a move that is a source's or a neighbour's must not become the walker's own speed.
  if ((m.overrides & ADDS_TO_MOVE) === 0) {
    velocity.x = move.x / m.seconds;
    velocity.z = move.z / m.seconds;
  }
  if (velocity.opposes(inwards)) velocity.flatten(inwards);
  if (move.opposes(inwards)) move.flatten(inwards);
  return moveAgain(m, from);
}

/** Takes a follower that cannot slide along the rim back towards its floor. It would bar the way there for ever. */
function veerFromEdge(m: Mover, from: Vec3): boolean {
  const { move } = m;
  const length = Math.sqrt(move.x * move.x + move.z * move.z);
  move.x = (move.x + inwards.x * length) * Math.SQRT1_2;
  move.z = (move.z + inwards.z * length) * Math.SQRT1_2;
  return moveAgain(m, from);
}

function moveAgain(m: Mover, from: Vec3): boolean {
  const { reach } = m.limits;
  goBack(m, from);
  overhang.copy(m.position);
  overhang.subtract(m.floor.point);
  stepSlideMove(m, BLOCKING);
  m.limits.reach = reach;
  return findFloor(m) && !(m.hasNeighbours && hasCreptOut(m));
}

/** On a sloping edge `outwards` is askew, so a crowd would work a walker out to the rim, slide by slide. */
function hasCreptOut(m: Mover): boolean {
  const { position, floor } = m;
  const x = position.x - floor.point.x;
  const z = position.z - floor.point.z;
  const before = Math.sqrt(overhang.x * overhang.x + overhang.z * overhang.z);
  if (!floor.onEdge || Math.sqrt(x * x + z * z) <= before + CREEP || !hangsOverDrop(m)) return false;
  // A follower whose way leads across rubble has to get off each stone.
  return !m.profile.walkOffLedges || !loadHeading(m) || heading.opposes(outwards);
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
