// Steers walkers round one another, by reciprocal velocity obstacles: each neighbour rules out a half-plane of
// velocities, and the walker takes the nearest that is left.

import { AVOIDS } from '../../collision/agent-layout';
import { isOnGround } from '../../components/movement-mode';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Character } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { toOwnTime, toWorldTime } from '../context/time-scale';
import { Barrier } from './barrier';
import { noteHindrance } from './hindrance';
import { course, updateLaneBias } from './lane-bias';
import type { Neighbour } from './nearby';
import { Nearby } from './nearby';
import { coneSine, isShut, MARGIN } from './passing';

/** The sine of the angle by which a pair that is nearly head-on favours passing on the right. */
const KEEP_RIGHT = 0.2;

/** A walker with less than this share of the speed that it wants is held up. */
const HELD_UP = 0.3;
/** Per second: how much of the gap to a neighbour a walker that is held up may close. */
const CREEP = 30;

/** The cosine of the angle within which another is ahead. */
const AHEAD = 0.5;
/** The gap, in widths, to keep behind a leader whose lane bias is full, and per second how much of an error in it to undo. */
const SPACING = 0.6;
const SPACING_RATE = 5;
/** The share of its speed at which a walker rounds a barrier, or an idle neighbour by the far side. */
const ROUNDING_PACE = 0.5;

const nearby = new Nearby();
const barrier = new Barrier();
const planes = new Planes();
const normal = new Vec3();
const chosen = new Vec3();

export function avoidanceSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { agents } = sim.probe;
  const { Velocity, MovementMode, ProposedMove } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (!agents.has(id, AVOIDS) || !isOnGround(MovementMode.mode[id])) continue;
    const m = sim.select(id);
    toWorldTime(m, m.velocity);
    nearby.self.load(agents, m.frame, id);
    const heldUp = isHeldUp(m);
    nearby.find(sim.probe, m);
    updateLaneBias(m, nearby);
    planes.count = 0;
    const members = barrier.find(m, nearby, heldUp);
    for (let k = 0; k < nearby.count; k++) {
      if ((members & (1 << k)) === 0) addObstacle(sim, m, nearby.neighbours[k], heldUp);
      else if (k === barrier.nearest) addBarrier(m);
    }
    if (planes.count === 0) continue;
    noteHindrance(m);
    choose(m);
    toOwnTime(m, chosen);
    m.velocity.load(Velocity, id);
    ProposedMove.x[id] += (chosen.x - m.velocity.x) * m.seconds;
    ProposedMove.z[id] += (chosen.z - m.velocity.z) * m.seconds;
    chosen.store(Velocity, id);
  }
}

function isHeldUp({ tick: { seconds } }: Character): boolean {
  const { velocity: v, intent } = nearby.self;
  return (v.x * v.x + v.z * v.z) * seconds * seconds < HELD_UP * HELD_UP * (intent.x * intent.x + intent.z * intent.z);
}

function addObstacle(sim: Simulation, m: Character, neighbour: Neighbour, heldUp: boolean): void {
  const { towards, velocity: theirs, distance, radii, laneBias } = neighbour;
  const width = radii * (1 + MARGIN);
  const room = Math.max(distance - radii, 0);
  normal.x = -towards.x;
  normal.z = -towards.z;
  if (laneBias > 0 && towards.x * course.x + towards.z * course.z > AHEAD && !neighbour.intent.opposes(course)) {
    // Hanging back leaves the gaps that those ahead need to change lanes.
    planes.add(normal);
    planes.offsets[planes.count - 1] =
      (laneBias * SPACING * width - room) * SPACING_RATE - Math.max(theirs.x * towards.x + theirs.z * towards.z, 0);
    return;
  }
  const closing = (m.velocity.x - theirs.x) * towards.x + (m.velocity.z - theirs.z) * towards.z;
  if (closing * m.profile.avoidanceHorizon <= Math.max(distance - width, 0)) return;
  if (heldUp && !neighbour.intent.isZero()) {
    // At a standstill no side is better than waiting, and trying both sides in turn would stall the walker.
    planes.add(normal);
    planes.offsets[planes.count - 1] = -room * CREEP;
  } else {
    addCone(sim, m, neighbour, heldUp);
  }
}

/**
 * Adds a side of the velocity obstacle, the cone of velocities that hit a neighbour.
 * Slowing down within the cone would only put the meeting off.
 */
function addCone(sim: Simulation, m: Character, neighbour: Neighbour, heldUp: boolean): void {
  const { towards, velocity: theirs, distance, radii } = neighbour;
  const mine = nearby.self.velocity;
  const { profile } = m;
  const relativeX = mine.x - theirs.x;
  const relativeZ = mine.z - theirs.z;
  const sine = coneSine(neighbour);
  const rightwards = relativeZ * towards.x - relativeX * towards.z;
  let side = rightwards >= -KEEP_RIGHT * Math.abs(relativeX * towards.x + relativeZ * towards.z) * sine ? 1 : -1;
  if (neighbour.intent.isZero() && isShut(m.toMover(), neighbour, side) && !isShut(m.toMover(), neighbour, -side)) {
    side = -side;
    headRound(m, neighbour, side);
  } else if (heldUp) {
    planes.add(normal);
    planes.offsets[planes.count - 1] = -Math.max(distance - radii, 0) * CREEP;
    return;
  }
  const cosine = side * Math.sqrt(1 - sine * sine);
  normal.x = -towards.x * sine - towards.z * cosine;
  normal.z = -towards.z * sine + towards.x * cosine;

  const theirProfile = sim.profileOf(neighbour.id);
  const helps =
    sim.probe.agents.has(neighbour.id, AVOIDS) && (theirProfile.avoidanceMask & profile.characterLayers) !== 0;
  const effort = helps ? theirProfile.avoidanceWeight / (profile.avoidanceWeight + theirProfile.avoidanceWeight) : 1;
  planes.add(normal);
  planes.offsets[planes.count - 1] =
    normal.x * (mine.x - effort * relativeX) + normal.z * (mine.z - effort * relativeZ);
}

/** Makes a walker that is already beside an idle neighbour go round by one side, though its goal pulls it to the other. */
function headRound(m: Character, { towards, distance, radii }: Neighbour, side: number): void {
  if (distance > radii * (1 + 2 * MARGIN)) return;
  normal.x = -towards.z * side;
  normal.z = towards.x * side;
  keepPace(m, normal);
}

/** Adds the side of the one cone that covers a whole barrier. */
function addBarrier(m: Character): void {
  const { side, tangent } = barrier.end;
  normal.x = -tangent.z * side;
  normal.z = tangent.x * side;
  planes.add(normal);
  // The goal pulls a walker back towards the middle of the barrier.
  keepPace(m, tangent);
}

/** Keeps the walker going in a unit direction, at its rounding pace or more. */
function keepPace(m: Character, direction: Vec3): void {
  const { intent } = nearby.self;
  planes.add(direction);
  planes.offsets[planes.count - 1] =
    (ROUNDING_PACE * Math.sqrt(intent.x * intent.x + intent.z * intent.z)) / m.tick.seconds;
}

/**
 * Sets `chosen` to the nearest velocity within every half-plane.
 * While none is within the speed limit, the furthest neighbour is dropped.
 */
function choose(m: Character): void {
  const { velocity, tick } = m;
  const { intent } = nearby.self;
  const limit = Math.max(
    (intent.x * intent.x + intent.z * intent.z) / (tick.seconds * tick.seconds),
    velocity.x * velocity.x + velocity.z * velocity.z,
  );
  for (; ; planes.count--) {
    chosen.copy(velocity);
    const possible = planes.project(chosen);
    if (planes.count === 1 || (possible && chosen.x * chosen.x + chosen.z * chosen.z <= 2 * limit)) break;
  }
  m.constrainOnGround(chosen);
  const shrink = Math.min(Math.sqrt(limit / (chosen.x * chosen.x + chosen.z * chosen.z)), 1);
  chosen.x *= shrink;
  chosen.z *= shrink;
}
