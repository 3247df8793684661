// Sweeps one agent's capsule against the others, as they move through the tick.
import {
  AGENT_BYTES,
  DRIVE,
  FAST,
  HALF_AXIS,
  PUSHES,
  PUSHING_MASS,
  RADIUS,
  SKIN,
  TRUSTED,
  WISH,
} from '../../agent-layout';
import { AXIS, ENTITY, NORMAL, POINT, TIME_OR_DISTANCE } from '../../query-layout';
import {
  centreFrom,
  frameAxis,
  isFrameTurned,
  readF32,
  readMove,
  selectSlot,
  toWorld,
  writeF32,
  writeI32,
  writeVector,
} from '../query-slot';
import { CROWD_WORK, scratch } from '../scratch';
import { add, dot, larger, pmax, pmin, scaled, smaller, splat, sub, upright, vector } from '../simd';
import { agentAt, centreXYOf, centreZOf, has, numberOf, offsetBetween, setNumber, upOf, vectorOf } from './agent';
import { isSupport, sharePile } from './contacts';
import { BODIES, centreInUnits, DRIFTERS, extentsInUnits, extentsOf, PATHS } from './grid';
import { axisDistance, blockEachOther, closestOnAxis, GRAZING, MISS, normal, timeOfImpact, widthOf } from './pair';
import { search } from './search';

// The sweep that is running. `start` is relative to the agent's centre at the start of the tick.
let self: u32 = 0;
let start: v128 = f32x4(0, 0, 0, 0);
let move: v128 = f32x4(0, 0, 0, 0);
let began: f32 = 0;
let ends: f32 = 0;
let soonest: f32 = 0;
let struck: u32 = 0;

/**
 * Runs the first slot's sweep for an agent, which makes the move from one share of the tick to another.
 * The result is the time of impact, the other agent, and the normal and point of the contact.
 */
export function sweepAgents(id: u32, from: f32, until: f32): void {
  selectSlot(0);
  // A copy, since the capsule may have been resized since the snapshot.
  const capsule = scratch + CROWD_WORK;
  memory.copy(capsule, agentAt(id), AGENT_BYTES);
  setNumber(capsule, HALF_AXIS, readF32(AXIS) / 2);
  self = id;
  start = add(centreFrom(centreXYOf(capsule), centreZOf(capsule)), toWorld(upright(readF32(AXIS) / 2)));
  move = toWorld(f32x4.replace_lane(readMove(), 3, 0));
  began = from;
  ends = until;
  soonest = MISS;
  struck = 0;

  // The others are in the grid where the tick began, so the box reaches back to where this agent was then.
  const low = pmin(pmin(start, add(start, move)), splat(0));
  const high = pmax(pmax(start, add(start, move)), splat(0));
  const centre = centreInUnits(capsule, scaled(add(low, high), 0.5));
  const extents = extentsInUnits(add(extentsOf(capsule, 0, 0), scaled(sub(high, low), 0.5)));
  search(id, centre, extents, BODIES | DRIFTERS, false, testSlow);
  search(id, centre, extents, PATHS, false, testFast);
  writeI32(ENTITY, struck);
}

function testSlow(first: usize, end: usize): bool {
  for (let at = first; at < end; at += 4) if (!has(agentAt(load<u32>(at)), FAST)) test(load<u32>(at));
  return true;
}

function testFast(first: usize, end: usize): bool {
  for (let at = first; at < end; at += 4) test(load<u32>(at));
  return true;
}

function test(id: u32): void {
  const capsule = scratch + CROWD_WORK;
  const other = agentAt(id);
  // A rider goes along with a move, but not with standing up, which comes after the tick's moves.
  if (!blockEachOther(capsule, other) || sharePile(capsule, other) || (began < 1 && isSupport(other, self))) return;
  // A fast agent's trusted motion ends where the level stops it.
  let theirs = has(other, FAST) ? vectorOf(other, TRUSTED) : solvedMotionOf(other);
  const from = add(offsetBetween(capsule, other), start);
  let time = timeAgainst(other, from, theirs);
  let stop = time;
  // Whoever stands up has to allow for a fast agent's being held up, too.
  if (!has(other, FAST) || began >= 1) {
    // A slow agent does not see a fast one coming, so the fast one stops short by as far as the other has yet to come.
    const toCome = dot(normal, theirs) * (f32(1) - began - time * (ends - began));
    const closing = -dot(normal, move);
    if (time !== MISS && toCome > 0 && closing > 0) stop = larger(time - toCome / closing, 0);
    // The fast agent may not end where the other would be if held up, either.
    if (endsInside(other, from, smaller(stop, 1))) {
      if (time === MISS) theirs = vectorOf(other, DRIVE);
      stop = smaller(stop, timeAgainst(other, from, vectorOf(other, DRIVE)));
    }
    // Repeating the test leaves `normal` as the hit's.
    if (stop !== MISS) time = timeAgainst(other, from, theirs);
  }
  if (time === MISS || time > soonest || (time === soonest && id > struck)) return;
  soonest = time;
  struck = id;

  writeF32(TIME_OR_DISTANCE, stop);
  writeVector(NORMAL, toFrame(normal));
  const up = upOf(capsule);
  const offset = sub(add(from, scaled(move, time)), scaled(theirs, began + time * (ends - began)));
  const height = closestOnAxis(capsule, other, offset) + numberOf(capsule, HALF_AXIS);
  const radius = numberOf(capsule, RADIUS) + numberOf(capsule, SKIN);
  writeVector(POINT, toFrame(sub(add(scaled(move, time), scaled(up, height)), scaled(normal, radius))));
}

/** A slow agent's drive and wish. The drive of one that is pushing has taken in its wish. */
function solvedMotionOf(agent: usize): v128 {
  const drive = vectorOf(agent, DRIVE);
  return has(agent, PUSHES) && numberOf(agent, PUSHING_MASS) > 0 ? drive : add(drive, vectorOf(agent, WISH));
}

/** The time of impact with an agent that moves by `theirs` in the tick. The move begins `from` that agent's first place. */
function timeAgainst(other: usize, from: v128, theirs: v128): f32 {
  const capsule = scratch + CROWD_WORK;
  const relative = sub(move, scaled(theirs, ends - began));
  const time = timeOfImpact(capsule, other, sub(from, scaled(theirs, began)), relative, widthOf(capsule, other));
  // An agent that closes in from the side or from behind stops at its own plane.
  // Stopping too would leave this agent stuck.
  const leaves = -dot(normal, move) <= GRAZING * sqrt(dot(move, move));
  return leaves && (time === 0 || !has(other, FAST)) ? MISS : time;
}

/** Whether a share of the move ends in an agent that has made only its drive. */
function endsInside(other: usize, from: v128, share: f32): bool {
  const capsule = scratch + CROWD_WORK;
  const offset = sub(add(from, scaled(move, share)), scaled(vectorOf(other, DRIVE), began + share * (ends - began)));
  return axisDistance(capsule, other, offset) < widthOf(capsule, other) - numberOf(capsule, SKIN);
}

function toFrame(v: v128): v128 {
  return isFrameTurned() ? vector(dot(frameAxis(0), v), dot(frameAxis(1), v), dot(frameAxis(2), v)) : v;
}
