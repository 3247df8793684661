// Steers walkers round one another, by reciprocal velocity obstacles: each neighbour rules out a half-plane of
// velocities, and the walker takes the nearest that is left.

import { isOnGround } from '../../components/movement-mode';
import { Planes } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Character } from '../context/mover';
import type { Simulation } from '../context/simulation';
import {
  CENTRE,
  HALF_AXIS,
  INTENT,
  LANE_BIAS,
  RADIUS,
  SNAPSHOT_STRIDE,
  TRAITS,
  Trait,
  VELOCITY,
} from '../context/snapshot';
import { course, updateLaneBias } from './lane-bias';

const MAX_NEIGHBOURS = 6;
/** How much wider than they are, as a share, two count each other. */
const MARGIN = 0.15;
/** The sine of the angle by which a pair that is nearly head-on favours passing on the right. */
const KEEP_RIGHT = 0.2;

/** A walker with less than this share of the speed that it wants is held up. */
const HELD_UP = 0.3;
/** Per second: how much of the gap to a neighbour it may then close. */
const CREEP = 30;

/** The cosine of the angle within which another is ahead. */
const AHEAD = 0.5;
/** The gap, in widths, to keep behind a leader that is veering fully, and per second how much of an error in it to undo. */
const SPACING = 0.6;
const SPACING_RATE = 5;
const nearest = new Int32Array(MAX_NEIGHBOURS + 1);
/** For each of those: its squared distance, then where it is, seen from above. */
const places = new Float64Array(3 * (MAX_NEIGHBOURS + 1));
const planes = new Planes();
const offset = new Vec3();
const mine = new Vec3();
const theirs = new Vec3();
const normal = new Vec3();
const chosen = new Vec3();

export function avoidanceSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { grid } = sim;
  const { Velocity, MovementMode, TickState, ProposedMove } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if ((grid.rows[id * SNAPSHOT_STRIDE + TRAITS] & Trait.Avoids) === 0 || !isOnGround(MovementMode.mode[id])) continue;
    const m = sim.select(id);
    const count = findNearest(sim, m);
    updateLaneBias(m, grid.rows, nearest, places, count);
    planes.count = 0;
    for (let k = 0; k < count; k++) addObstacle(sim, m, k);
    if (planes.count === 0) continue;
    choose(m, grid.rows);
    const seconds = TickState.seconds[id];
    ProposedMove.x[id] += (chosen.x - m.velocity.x) * seconds;
    ProposedMove.z[id] += (chosen.z - m.velocity.z) * seconds;
    chosen.store(Velocity, id);
  }
}

/** Fills `nearest` and `places`, nearest first, and returns how many there are. */
function findNearest({ grid, profiles, components }: Simulation, m: Character): number {
  const { rows, extent } = grid;
  const { id, frame } = m;
  const { avoidanceRange, avoidanceMask } = m.profile;
  const a = id * SNAPSHOT_STRIDE;
  const range = avoidanceRange + rows[a + RADIUS];
  const half = rows[a + HALF_AXIS] + rows[a + RADIUS];
  extent.x = extent.z = frame.turned ? range + half : range;
  extent.y = frame.turned ? range + half : half;
  grid.search(id);
  let count = 0;
  for (let i = 0; i < grid.count; i++) {
    const other = grid.found[i];
    const b = other * SNAPSHOT_STRIDE;
    offset.x = rows[b + CENTRE] - rows[a + CENTRE];
    offset.y = rows[b + CENTRE + 1] - rows[a + CENTRE + 1];
    offset.z = rows[b + CENTRE + 2] - rows[a + CENTRE + 2];
    frame.toLocal(offset);
    const squared = offset.x * offset.x + offset.z * offset.z;
    const furthest = range + rows[b + RADIUS];
    if (squared > furthest * furthest || squared === 0 || Math.abs(offset.y) > half + rows[b + HALF_AXIS]) continue;
    if ((avoidanceMask & profiles[components.MovementMode.profile[other]].characterLayers) === 0) continue;
    places[3 * count] = squared;
    places[3 * count + 1] = offset.x;
    places[3 * count + 2] = offset.z;
    nearest[count] = other;
    sortLast(count);
    if (count < MAX_NEIGHBOURS) count++;
  }
  return count;
}

/** Ties go by place and not by id, so that the order of entities cannot matter. */
function sortLast(last: number): void {
  for (let k = last; k > 0; k--) {
    const at = 3 * k;
    const order = places[at] - places[at - 3] || places[at + 1] - places[at - 2] || places[at + 2] - places[at - 1];
    if (order >= 0) return;
    for (let i = at; i < at + 3; i++) {
      const value = places[i];
      places[i] = places[i - 3];
      places[i - 3] = value;
    }
    const other = nearest[k];
    nearest[k] = nearest[k - 1];
    nearest[k - 1] = other;
  }
}

function addObstacle({ grid: { rows }, profiles, components }: Simulation, m: Character, k: number): void {
  const { profile, frame } = m;
  const a = m.id * SNAPSHOT_STRIDE;
  const b = nearest[k] * SNAPSHOT_STRIDE;
  const theirProfile = profiles[components.MovementMode.profile[nearest[k]]];
  const helps = (rows[b + TRAITS] & Trait.Avoids) !== 0 && (theirProfile.avoidanceMask & profile.characterLayers) !== 0;
  const effort = helps ? theirProfile.avoidanceWeight / (profile.avoidanceWeight + theirProfile.avoidanceWeight) : 1;
  mine.read(rows, a + VELOCITY);
  theirs.read(rows, b + VELOCITY);
  frame.toLocal(mine);
  frame.toLocal(theirs);

  const distance = Math.sqrt(places[3 * k]);
  const towardsX = places[3 * k + 1] / distance;
  const towardsZ = places[3 * k + 2] / distance;
  const width = (rows[a + RADIUS] + rows[b + RADIUS]) * (1 + MARGIN);
  const closing = (m.velocity.x - theirs.x) * towardsX + (m.velocity.z - theirs.z) * towardsZ;
  const room = Math.max(distance - rows[a + RADIUS] - rows[b + RADIUS], 0);
  if (rows[b + LANE_BIAS] > 0 && towardsX * course.x + towardsZ * course.z > AHEAD && isAlong(m, rows, b)) {
    // Hanging back leaves the gaps that those ahead need to change lanes.
    normal.x = -towardsX;
    normal.z = -towardsZ;
    planes.add(normal);
    planes.offsets[planes.count - 1] =
      (rows[b + LANE_BIAS] * SPACING * width - room) * SPACING_RATE -
      Math.max(theirs.x * towardsX + theirs.z * towardsZ, 0);
    return;
  }
  if (closing * profile.avoidanceHorizon <= Math.max(distance - width, 0)) return;

  if (isHeldUp(rows, a)) {
    // At a standstill the way round is no better than the way along, and trying both sides in turn would stall it.
    normal.x = -towardsX;
    normal.z = -towardsZ;
    planes.add(normal);
    planes.offsets[planes.count - 1] = -room * CREEP;
    return;
  }

  // The velocities that hit it form a cone. Slowing down within that only puts the meeting off, so it leaves by a side.
  const relativeX = mine.x - theirs.x;
  const relativeZ = mine.z - theirs.z;
  const rightwards = relativeZ * towardsX - relativeX * towardsZ;
  const side =
    rightwards >= -KEEP_RIGHT * Math.abs(relativeX * towardsX + relativeZ * towardsZ) * Math.min(width / distance, 1)
      ? 1
      : -1;
  const sine = Math.min(width / distance, 1);
  const cosine = side * Math.sqrt(1 - sine * sine);
  normal.x = -towardsX * sine - towardsZ * cosine;
  normal.z = -towardsZ * sine + towardsX * cosine;
  planes.add(normal);
  planes.offsets[planes.count - 1] =
    normal.x * (mine.x - effort * relativeX) + normal.z * (mine.z - effort * relativeZ);
}

function isAlong({ frame }: Character, rows: Float64Array, at: number): boolean {
  offset.read(rows, at + INTENT);
  frame.toLocal(offset);
  return !offset.opposes(course);
}

function isHeldUp(rows: Float64Array, at: number): boolean {
  offset.read(rows, at + VELOCITY);
  const speed = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
  offset.read(rows, at + INTENT);
  return speed < HELD_UP * HELD_UP * (offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
}

/** Sets `chosen`. Where no velocity within the speed limit misses everyone, the furthest are forgotten first. */
function choose(m: Character, rows: Float64Array): void {
  const { velocity } = m;
  offset.read(rows, m.id * SNAPSHOT_STRIDE + INTENT);
  const limit = Math.max(
    offset.x * offset.x + offset.y * offset.y + offset.z * offset.z,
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
