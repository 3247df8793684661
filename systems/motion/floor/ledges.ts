// The optional rules about leaving the ground: not off a ledge, and always over a sharp crest.

import { BLOCKING } from '../../../collision/filter';
import { GroundLimits, Hit, Shape } from '../../../collision/shapes';
import { Vec3 } from '../../../math/vec3';
import { ADDS_TO_MOVE } from '../../context/motion-override';
import type { Mover } from '../../context/mover';
import { noteHere, rememberWall } from '../report';
import { castNeedle } from '../step-detection';
import { stepSlideMove } from '../step-slide';
import { findFloor, findLanding } from './find-floor';
import { isFloor } from './slopes';
import { isStraying } from './stray';

/** Radii by which a held walker's axis may be past a ledge in a crowd. Further out, neighbours can prise it off the rim. */
const MAX_OVERHANG = 0.5;
/** Metres. A slide along an edge that ends no further out than this has only been rounded. */
const CREEP = 1e-5;

const widened = new Shape();
const limits = new GroundLimits();
const edge = new Hit();
const outwards = new Vec3();
const inwards = new Vec3();
/** From the edge to the walker, before a slide along that edge. */
const overhang = new Vec3();
const down = new Vec3();

/**
 * Whether a move has to be undone at a ledge. If so, `outwards` is the way over the ledge, or zero if that is unknown.
 * A follower of a goal is held where it strays from its navmesh, since a crowd would squeeze out those on its flanks.
 */
export function isHeldAtLedge(m: Mover, foundFloor: boolean): boolean {
  const hasFloor = foundFloor && !hasSunkOnToNeighbour(m);
  if ((hasFloor && !m.floor.onEdge) || m.move.isZero()) return false;
  if (!m.profile.walkOffLedges && (!hasFloor || (m.hasNeighbours && leansOverDrop(m)))) {
    if (!findEdge(m)) outwards.clear();
    return true;
  }
  return m.components.Follower.goal[m.id] !== 0 && (!hasFloor || hangsOverDrop(m)) && isStraying(m, outwards);
}

/** Whether a walker that keeps off ledges has gone over one to rest on a neighbour, who may walk away. */
function hasSunkOnToNeighbour({ components: c, id, floor, position, profile }: Mover): boolean {
  if (!floor.onCharacter || profile.walkOffLedges || c.Crowding.onCharacter[id] !== 0) return false;
  return c.FloorState.onEdge[id] !== 0 || position.y < c.MoveStart.y[id];
}

/** Whether a walker that stands on an edge is moving too far out, with no floor below. */
function leansOverDrop(m: Mover): boolean {
  const { position, floor, move } = m;
  return move.x * (position.x - floor.point.x) + move.z * (position.z - floor.point.z) > 0 && hangsOverDrop(m);
}

function hangsOverDrop(m: Mover): boolean {
  const { position, floor } = m;
  const x = position.x - floor.point.x;
  const z = position.z - floor.point.z;
  const limit = MAX_OVERHANG * m.radius;
  if (x * x + z * z <= limit * limit) return false;
  down.y = -m.limits.reach;
  return !(castNeedle(m, BLOCKING, position, down, edge) && isFloor(edge));
}

/** Undoes a move from `from` that lost the floor, and tries once along the edge. False if `from` has no floor either. */
export function stayOnLedge(m: Mover, from: Vec3): boolean {
  const { move } = m;
  noteHere(m, 'ledge', move);
  const hasEdge = !outwards.isZero();
  inwards.copy(outwards);
  inwards.negate();
  const isLeaving = !hasEdge || move.opposes(inwards);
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
  return findFloor(m) && !(m.hasNeighbours && (hasSunkOnToNeighbour(m) || hasCreptOut(m)));
}

/** On a sloping edge `outwards` is askew, so a crowd would work a walker out to the rim, slide by slide. */
function hasCreptOut(m: Mover): boolean {
  const { position, floor } = m;
  const x = position.x - floor.point.x;
  const z = position.z - floor.point.z;
  const before = Math.sqrt(overhang.x * overhang.x + overhang.z * overhang.z);
  return floor.onEdge && Math.sqrt(x * x + z * z) > before + CREEP && hangsOverDrop(m);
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
  const isSteep = rise * cosine > Math.sqrt((x * x + z * z) * (1 - cosine * cosine));
  return (isSteep || (position.y > from.y && wouldLand(m))) && stopAt(m, from);
}

/** Whether a fall from here would end at once, as it does on an edge that a walker may not mount. If so, sets `m.floor`. */
export function wouldLand(m: Mover): boolean {
  const { limits, floor } = m;
  const { reach } = limits;
  const { y } = floor.point;
  const lands = findLanding(m);
  limits.reach = reach;
  if (!lands) floor.point.y = y;
  return lands;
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
