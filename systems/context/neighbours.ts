// The other characters as obstacles to one character's moves.

import * as agent from '../../collision/agent-layout';
import { type Agents, Plane, rowOf } from '../../collision/agents';
import type { Probe } from '../../collision/probe';
import { Hit, NEVER_WALKABLE, type Shape, TickSpan } from '../../collision/shapes';
import type { Components } from '../../components';
import type { Profile } from '../../components/profile';
import { CrowdRole } from '../../components/tick-state';
import type { Frame } from '../../math/frame';
import { Vec3 } from '../../math/vec3';
import type { Tick } from './tick';
import { isFrozen, toOwnTime } from './time-scale';

/** Metres. A move that ends no further than this through a plane is the rounding of the kernel's f32. */
const THROUGH = 1e-6;
/** In the larger skin. A point this near to a neighbour is on it: the gap that the two keep, and the softness of a crowd. */
const TOUCHING = 4;
/** In skins: a little over a default walker's reach in a tick. So short a move meets each plane close to its capsule. */
const SHORT_REACH = 15;

const plane = new Plane();
const moved = new Vec3();
const motion = new Vec3();
const vector = new Vec3();
const span = new TickSpan();
const struck = new Hit();

/** What the neighbours need to know of the character that is moving. */
interface Obstructed {
  readonly components: Components;
  readonly tick: Tick;
  readonly probe: Probe;
  readonly id: number;
  readonly profile: Profile;
  readonly capsule: Shape;
}

/**
 * The contact whose separating plane a move crosses first, or -1.
 * Only a crossing before `hit.fraction` counts, and replaces that fraction.
 */
export function firstPlaneCrossed(
  { CrowdOrigin }: Components,
  agents: Agents,
  frame: Frame | null,
  id: number,
  from: Vec3,
  move: Vec3,
  hit: Hit,
): number {
  const x = from.x - CrowdOrigin.x[id];
  const y = from.y - CrowdOrigin.y[id];
  const z = from.z - CrowdOrigin.z[id];
  const { normal } = plane;
  let first = -1;
  let steepest = 0;
  for (let contact = 0, count = agents.findingsOf(id) & agent.CONTACT_COUNT; contact < count; contact++) {
    agents.readPlane(id, contact, plane);
    frame?.toLocal(normal);
    const closing = -(normal.x * move.x + normal.y * move.y + normal.z * move.z);
    const room = Math.max(normal.x * x + normal.y * y + normal.z * z - plane.limit, 0);
    if (closing <= room + THROUGH) continue;
    // Of planes that are met at once, the one most opposed to the move is the hit.
    const fraction = room > THROUGH ? room / closing : 0;
    if (fraction > hit.fraction || (fraction === hit.fraction && (first < 0 || closing <= steepest))) continue;
    hit.fraction = fraction;
    steepest = closing;
    first = contact;
  }
  return first;
}

/**
 * Whether a neighbour stops a move, and so becomes `hit`.
 * With `blocked`, `hit` is the level's, and the neighbour has to come sooner.
 */
export function meetNeighbour(m: Obstructed, from: Vec3, move: Vec3, hit: Hit, blocked: boolean): boolean {
  const { components, probe, id } = m;
  if (components.TickState.crowd[id] === CrowdRole.Sweeps) return sweepNeighbours(m, from, move, hit, blocked);
  struck.fraction = blocked ? hit.fraction : 1;
  const contact = firstPlaneCrossed(components, probe.agents, probe.frame, id, from, move, struck);
  if (contact < 0) return false;
  hit.fraction = struck.fraction;
  describeContact(m, contact, from, move, hit);
  return true;
}

/** Fills in `hit`, whose fraction is set, as a move's hit on one of the character's contacts. */
export function describeContact(m: Obstructed, contact: number, from: Vec3, move: Vec3, hit: Hit): void {
  const { capsule, id } = m;
  const { agents, frame, kernel } = m.probe;
  const { normal, point, fraction } = hit;
  hit.entity = agents.otherOf(id, contact);
  agents.readPlane(id, contact, plane);
  normal.copy(plane.normal);
  agents.readCentre(hit.entity, vector);
  frame.toLocal(normal);
  frame.toLocal(vector);
  const foot = from.y + move.y * fraction + capsule.lift;
  // Of two upright capsules, the one's axis is closest to the other's where it is closest to the other's centre.
  if (frame.turned || agents.has(hit.entity, agent.TURNED))
    vector.y = foot + capsule.axis / 2 + kernel.contactHeight(id, hit.entity);
  point.x = from.x + move.x * fraction - normal.x * capsule.radius;
  point.y = Math.min(Math.max(vector.y, foot), foot + capsule.axis) - normal.y * capsule.radius;
  point.z = from.z + move.z * fraction - normal.z * capsule.radius;
  if ((agents.findingsOf(id) & agent.EMBEDDED) !== 0) keepInNeighbour(m, hit);
  markAsCharacter(m, hit);
}

/** Takes a hit's point back to the neighbour's axis, if the neighbour is so deep inside that the point is beyond. */
function keepInNeighbour({ probe, capsule, id }: Obstructed, { entity, normal, point }: Hit): void {
  probe.agents.readCentre(id, moved);
  probe.agents.readCentre(entity, vector);
  moved.subtract(vector);
  probe.frame.toLocal(moved);
  const beyond = Math.max(capsule.radius - (moved.x * normal.x + moved.y * normal.y + moved.z * normal.z), 0);
  point.x += normal.x * beyond;
  point.y += normal.y * beyond;
  point.z += normal.z * beyond;
}

/**
 * Whether a hit on a neighbour is a touch.
 * A plane is wider than the capsule behind it, so a long move that was deflected may stop there without one.
 */
export function touchesNeighbour(m: Obstructed, hit: Hit): boolean {
  if (m.probe.agents.floats[rowOf(m.id) + agent.REACH] <= SHORT_REACH * m.profile.skin) return true;
  return m.components.TickState.crowd[m.id] === CrowdRole.Sweeps || isWithinTheirReach(m, hit);
}

/** Whether the point of a hit is anywhere that the neighbour could be in this tick. */
function isWithinTheirReach({ probe, profile }: Obstructed, { entity, point }: Hit): boolean {
  const { agents, frame } = probe;
  moved.copy(point);
  frame.toWorld(moved);
  const row = rowOf(entity);
  const gap = agents.gapTo(entity, moved) - TOUCHING * Math.max(profile.skin, agents.floats[row + agent.SKIN]);
  if (gap <= agents.floats[row + agent.PACE]) return true;
  agents.read(entity, agent.DRIVE, vector);
  if (gap * gap <= vector.x * vector.x + vector.y * vector.y + vector.z * vector.z) return true;
  readMotion(agents, entity, agent.DRIVE);
  return gap * gap <= motion.x * motion.x + motion.y * motion.y + motion.z * motion.z;
}

function markAsCharacter({ profile }: Obstructed, hit: Hit): void {
  hit.face.copy(hit.normal);
  hit.onEdge = false;
  hit.isCharacter = true;
  hit.material = 0;
  hit.minWalkableNormalY = profile.standsOnCharacters ? profile.minWalkableNormalY : NEVER_WALKABLE;
}

/**
 * `meetNeighbour` for a fast character.
 * The share of its path that is behind it gives the time, and so where the others are.
 */
function sweepNeighbours(m: Obstructed, from: Vec3, move: Vec3, hit: Hit, blocked: boolean): boolean {
  const { probe, id } = m;
  moved.load(m.components.CrowdOrigin, id);
  moved.subtract(from);
  readMotion(probe.agents, id, agent.TRUSTED);
  const length = Math.sqrt(motion.x * motion.x + motion.y * motion.y + motion.z * motion.z);
  span.from = Math.min(Math.sqrt(moved.x * moved.x + moved.y * moved.y + moved.z * moved.z) / length, 1);
  span.until = Math.min(span.from + Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z) / length, 1);
  // A deflected move is shorter, but still lasts until the sub-step's end.
  const { timeLeft, duration } = m.components.TickState;
  span.until = Math.max(span.until, 1 - timeLeft[id] / duration[id]);
  if (!probe.sweepAgents(id, m.capsule, from, move, span, struck) || (blocked && struck.fraction >= hit.fraction))
    return false;
  struck.clearance = hit.clearance;
  hit.copy(struck);
  markAsCharacter(m, hit);
  return true;
}

/** Whether a neighbour is in the way of a move, once everyone has made the tick's own moves. */
export function isBlockedAtEnd(m: Obstructed, from: Vec3, move: Vec3): boolean {
  span.from = span.until = 1;
  return (
    m.components.TickState.crowd[m.id] !== CrowdRole.None &&
    m.probe.sweepAgents(m.id, m.capsule, from, move, span, struck)
  );
}

/** Whether a position is more than a skin from where the character looked for its neighbours in this tick. */
export function hasLeftSnapshot({ components, probe, id, profile, capsule }: Obstructed, position: Vec3): boolean {
  if (components.TickState.crowd[id] === CrowdRole.None) return false;
  probe.agents.readCentre(id, moved);
  probe.frame.toLocal(moved);
  moved.subtract(position);
  return Math.abs(moved.x) + Math.abs(moved.y - capsule.lift - capsule.axis / 2) + Math.abs(moved.z) > profile.skin;
}

/** Sets `motion` to an agent's wish, and its trusted motion or its drive. */
function readMotion(agents: Agents, id: number, base: number): void {
  agents.read(id, base, motion);
  agents.read(id, agent.WISH, vector);
  motion.add(vector);
}

/** Sets `out` to a neighbour's velocity in this tick, by the world's axes and clock. */
export function readWorldVelocity({ probe, tick }: Obstructed, neighbour: number, out: Vec3): void {
  probe.agents.read(neighbour, agent.DRIVE, motion);
  probe.agents.read(neighbour, agent.WISH, vector);
  if (probe.agents.has(neighbour, agent.WALLED)) {
    probe.agents.read(neighbour, agent.WALL, out);
    if (vector.opposes(out)) vector.flatten(out);
  }
  motion.add(vector);
  out.x = motion.x / tick.seconds;
  out.y = motion.y / tick.seconds;
  out.z = motion.z / tick.seconds;
}

/**
 * The velocity of the neighbour that the character has hit, as seen from the character's base.
 * False if the neighbour is giving way to the character's push, and so takes none of its speed.
 */
export function neighbourVelocity(m: Obstructed, hit: Hit, out: Vec3): boolean {
  const { id, tick } = m;
  const { agents, frame } = m.probe;
  if (agents.has(id, agent.PUSHES) && (agents.findingsOf(hit.entity) & agent.PUSHED) !== 0) {
    agents.read(hit.entity, agent.DRIVE, out);
    agents.read(hit.entity, agent.TRUSTED, vector);
    out.subtract(vector);
    frame.toLocal(out);
    if (out.opposes(hit.normal)) return false;
  }
  readMotion(agents, hit.entity, agent.DRIVE);
  if (agents.has(id, agent.BALLISTIC)) vector.clear();
  else agents.read(id, agent.TRUSTED, vector);
  out.x = (motion.x - vector.x) / tick.seconds;
  out.y = (motion.y - vector.y) / tick.seconds;
  out.z = (motion.z - vector.z) / tick.seconds;
  if (!isFrozen(m.components, id)) toOwnTime(m, out);
  frame.toLocal(out);
  return true;
}
