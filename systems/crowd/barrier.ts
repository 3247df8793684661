// Idlers that stand too close together for a walker to pass between them are one obstacle, a barrier.
// With a cone each, two of them would both steer the walker into the notch between them.

import { NO_GOAL } from '../../components/pending';
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';
import { MotionOverride } from '../context/motion-override';
import type { Character } from '../context/mover';
import { course } from './lane-bias';
import type { Nearby, Neighbour } from './nearby';
import { coneSine, isShut, MARGIN } from './passing';

/** In skins: the room beyond its own width that a walker needs between two idlers. */
const CLEARANCE = 3;
/** Metres a second along its course that a walker is taken to have, so that from rest it picks the smaller turn. */
const NUDGE = 0.01;
/** In the sum of two radii. A walker that is slow further than this from an idler may be at its destination. */
const CLOSE = 1.1;
/** Seconds for which a walker is held up before it goes round. One that stops or turns at a barrier is slow for less. */
const PATIENCE = 0.3;

const candidate = new Vec3();

/** One end of a barrier, as the walker sees it. */
class End {
  /** The unit direction that just clears the barrier. */
  readonly tangent = new Vec3();
  /** The index of the neighbour that the tangent touches. */
  member = 0;
  /** A pseudo-angle from the course to the tangent, from 0 to 4 for a whole turn. */
  private turn = DOUBLE_ZERO;

  /** `side` is 1 for the right end, and -1 for the left. */
  constructor(readonly side: number) {}

  find({ neighbours, count }: Nearby, members: number): void {
    this.turn = -1;
    for (let k = 0; k < count; k++) if ((members & (1 << k)) !== 0) this.widen(neighbours[k], k);
  }

  private widen(neighbour: Neighbour, index: number): void {
    const { towards } = neighbour;
    const sine = coneSine(neighbour);
    const cosine = Math.sqrt(1 - sine * sine);
    candidate.x = towards.x * cosine - towards.z * sine * this.side;
    candidate.z = towards.z * cosine + towards.x * sine * this.side;
    const isPastHalfTurn = !this.isOnSide(candidate);
    if (isPastHalfTurn && !this.isOnSide(towards)) return;
    const along = candidate.x * course.x + candidate.z * course.z;
    const turn = isPastHalfTurn ? 3 + along : 1 - along;
    if (turn <= this.turn) return;
    this.turn = turn;
    this.member = index;
    this.tangent.copy(candidate);
  }

  private isOnSide(direction: Vec3): boolean {
    return (direction.z * course.x - direction.x * course.z) * this.side >= 0;
  }
}

const right = new End(1);
const left = new End(-1);

export class Barrier {
  /** The index of the nearest neighbour that is a member. */
  nearest = 0;
  /** The end to go round. */
  end = right;

  /** Returns a bit for each neighbour in a barrier that the walker is to go round in this tick, or 0. */
  find(m: Character, nearby: Nearby, heldUp: boolean): number {
    const { impatience } = m.components.Crowding;
    const members = findMembers(m, nearby);
    if (!hasSeveral(members)) {
      impatience[m.id] = 0;
      return 0;
    }
    this.nearest = 31 - Math.clz32(members & -members);
    if (impatience[m.id] < 1) updateImpatience(m, nearby.self, nearby.neighbours[this.nearest], heldUp);
    return impatience[m.id] === 1 && this.chooseEnd(m, nearby, members) ? members : 0;
  }

  /** False if neither end is open. */
  private chooseEnd(m: Character, nearby: Nearby, members: number): boolean {
    right.find(nearby, members);
    left.find(nearby, members);
    // Keeping to the end that it is heading for takes the walker along a barrier whose ends are out of range.
    this.end = isHeadingRight(nearby.self) ? right : left;
    if (this.isOpen(m, nearby)) return true;
    this.end = this.end === right ? left : right;
    return this.isOpen(m, nearby);
  }

  private isOpen(m: Character, { neighbours }: Nearby): boolean {
    return !isShut(m.toMover(), neighbours[this.end.member], this.end.side);
  }
}

function hasSeveral(bits: number): boolean {
  return (bits & (bits - 1)) !== 0;
}

/** A bit for the idler in the walker's way, and for each that is joined to that one. */
function findMembers(m: Character, nearby: Nearby): number {
  const idlers = findIdlers(nearby);
  const first = hasSeveral(idlers) ? findFirstInTheWay(m, nearby, idlers) : -1;
  return first < 0 ? 0 : findJoined(m, nearby, idlers, first);
}

/** A bit for each neighbour that stands still and means to. */
function findIdlers({ neighbours, count }: Nearby): number {
  let idlers = 0;
  for (let k = 0; k < count; k++)
    if (neighbours[k].intent.isZero() && neighbours[k].velocity.isZero()) idlers |= 1 << k;
  return idlers;
}

/** The nearest idler on the walker's course, if the walker has to get past that one. Otherwise -1. */
function findFirstInTheWay(m: Character, { neighbours, count }: Nearby, idlers: number): number {
  for (let k = 0; k < count; k++) {
    const { towards, distance, radii } = neighbours[k];
    const ahead = (towards.x * course.x + towards.z * course.z) * distance;
    const aside = Math.abs(towards.z * course.x - towards.x * course.z) * distance;
    if ((idlers & (1 << k)) === 0 || ahead <= 0 || aside >= radii * (1 + MARGIN)) continue;
    // Latecomers would circle for ever round those who have arrived at the same place.
    return hasDestination(m) && m.components.PendingPath.distance[m.id] <= ahead + radii ? -1 : k;
  }
  return -1;
}

/** A bit for each idler that is joined to the first by gaps too narrow for the walker: a flood fill. */
function findJoined(m: Character, { neighbours, count }: Nearby, idlers: number, first: number): number {
  let members = 1 << first;
  for (let open = members; open !== 0; ) {
    const from = 31 - Math.clz32(open);
    open ^= 1 << from;
    for (let k = 0; k < count; k++) {
      if ((idlers & ~members & (1 << k)) === 0 || fitsBetween(m, neighbours[from], neighbours[k])) continue;
      members |= 1 << k;
      open |= 1 << k;
    }
  }
  return members;
}

function fitsBetween({ profile }: Character, a: Neighbour, b: Neighbour): boolean {
  const x = a.towards.x * a.distance - b.towards.x * b.distance;
  const z = a.towards.z * a.distance - b.towards.z * b.distance;
  const needed = a.radii + b.radii + CLEARANCE * profile.skin;
  return x * x + z * z >= needed * needed;
}

/** Whether the walker follows a path that says where to stop. */
function hasDestination({ components: { PendingPath, ShapedInput }, id, overrides }: Character): boolean {
  const followsPath =
    (overrides & MotionOverride.Requested) !== 0 && ShapedInput.x[id] === 0 && ShapedInput.z[id] === 0;
  // The distance of a path without an end is counted down too.
  return followsPath && PendingPath.distance[id] < NO_GOAL / 2;
}

/** A walker whose destination is unknown may mean to stop short of the barrier, so it goes on until it is held up there. */
function updateImpatience(m: Character, { intent }: Neighbour, { distance, radii }: Neighbour, heldUp: boolean): void {
  const { impatience } = m.components.Crowding;
  const speed = Math.sqrt(intent.x * intent.x + intent.z * intent.z) / m.tick.seconds;
  const foresees = hasDestination(m) && distance - radii * (1 + MARGIN) < speed * m.profile.avoidanceHorizon;
  const change = (heldUp && distance < CLOSE * radii ? m.seconds : -m.seconds) / PATIENCE;
  impatience[m.id] = foresees ? 1 : Math.min(Math.max(impatience[m.id] + change, 0), 1);
}

function isHeadingRight({ velocity }: Neighbour): boolean {
  const x = velocity.x + NUDGE * course.x;
  const z = velocity.z + NUDGE * course.z;
  return x * (right.tangent.x - left.tangent.x) + z * (right.tangent.z - left.tangent.z) >= 0;
}
