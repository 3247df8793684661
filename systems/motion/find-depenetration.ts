// Finds the minimum translation that frees a capsule, from a plane for each surface that the capsule overlaps.

import { BLOCKING, Filter } from '../../collision/filter';
import { STATIC } from '../../collision/query-layout';
import { Hit, Shape } from '../../collision/shapes';
import { MAX_PLANES } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { isBlockedAtEnd, meetNeighbour } from '../context/neighbours';
import { findEnclosure, findExit, WAYS_OUT } from './enclosure';

/** The margins to try, in skins. A place too tight for the whole skin may still have room for the capsule. */
const MARGINS = [1, 0.25, 0];

/** The distances, up to the capsule's height, at which a stuck capsule is tried. */
const LIFT_STEPS = 8;

const otherStatic = new Filter(STATIC);
const otherBlocking = new Filter(BLOCKING.groups);
const clear = new Shape();
const core = new Shape();
const overlap = new Hit();
/** Where the push that is being looked for begins. */
const origin = new Vec3();
const exit = new Vec3();
const push = new Vec3();
const candidate = new Vec3();
const normal = new Vec3();

/**
 * Sets `out` to the least move that leaves the capsule clear, without crossing anything but the surface of a solid mesh
 * that it is in. False if there is none. Without `heedsNeighbours`, the move may go into other characters.
 */
export function findDepenetration(m: Mover, filter: Filter, out: Vec3, heedsNeighbours = true): boolean {
  const enclosure = findEnclosure(m, filter);
  exit.clear();
  if (enclosure !== 0 && !findExit(m, filter, enclosure, exit)) return false;
  origin.copy(m.position);
  origin.add(exit);
  for (let margin = 0; margin < MARGINS.length; margin++) {
    fitShapes(m, margin);
    if (!findPush(m, filter, heedsNeighbours && filter.groups !== STATIC)) continue;
    out.copy(push);
    out.add(exit);
    return true;
  }
  return false;
}

/** Sets `out` to a move of at most a skin that leaves the capsule and its skin clear at `place`. False if there is none. */
export function findNudge(m: Mover, place: Vec3, out: Vec3): boolean {
  origin.copy(place);
  fitShapes(m, 0);
  if (!findPush(m, BLOCKING, true)) return false;
  out.copy(push);
  return Math.sqrt(push.x * push.x + push.y * push.y + push.z * push.z) <= m.profile.skin + m.capsule.slop;
}

/**
 * Sets `out` to the least rise that frees a capsule between upright faces, whose planes cannot tell where they end.
 * From inside a solid shape whose nearest face is shut, the way out may be sideways too.
 */
export function findLiftOut(m: Mover, filter: Filter, out: Vec3): boolean {
  fitShapes(m, 0);
  if (m.probe.findDeepest(filter, core, m.position, overlap) && overlap.distance < 0)
    return findSideOfSolid(m, filter, overlap.entity, out);
  for (let step = 1; step <= LIFT_STEPS; step++) {
    setTrial(m, WAYS_OUT[0], step, out);
    if (m.probe.sweep(filter, core, m.position, out, overlap)) return false;
    if (trimToClear(m, filter, out)) return true;
  }
  return false;
}

/** Sets `out` to the shortest move along an axis that frees the capsule, and crosses nothing but the solid that it is in. */
function findSideOfSolid(m: Mover, filter: Filter, solid: number, out: Vec3): boolean {
  const others = filter.groups === STATIC ? otherStatic : otherBlocking;
  others.layers = filter.layers;
  others.only = -solid;
  for (let step = 1; step <= LIFT_STEPS; step++) {
    for (let way = 0; way < WAYS_OUT.length; way++) {
      setTrial(m, WAYS_OUT[way], step, out);
      if (!m.probe.sweep(others, core, m.position, out, overlap) && trimToClear(m, filter, out)) return true;
    }
  }
  return false;
}

function setTrial(m: Mover, way: Vec3, step: number, out: Vec3): void {
  out.x = (way.x * m.height * step) / LIFT_STEPS;
  out.y = (way.y * m.height * step) / LIFT_STEPS;
  out.z = (way.z * m.height * step) / LIFT_STEPS;
  m.constrain(out);
}

/** Shortens a move to where the capsule comes clear. False if it is not clear even at the end. */
function trimToClear({ position, probe, capsule }: Mover, filter: Filter, move: Vec3): boolean {
  candidate.copy(position);
  candidate.add(move);
  if (probe.findDeepest(filter, clear, candidate, overlap)) return false;
  push.copy(move);
  push.negate();
  const kept = probe.sweep(filter, capsule, candidate, push, overlap) ? 1 - overlap.fraction : 1;
  move.x *= kept;
  move.y *= kept;
  move.z *= kept;
  return true;
}

function fitShapes({ capsule, radius, profile }: Mover, margin: number): void {
  clear.axis = core.axis = capsule.axis;
  clear.lift = core.lift = capsule.lift;
  core.radius = capsule.slop;
  // A little short, so that a push which ends exactly at the margin counts as clear.
  clear.radius = radius + MARGINS[margin] * profile.skin - capsule.slop / 2;
}

/** Collects a plane from each surface that is in the way, until the least push beyond them all is clear. */
function findPush(m: Mover, filter: Filter, heedsNeighbours: boolean): boolean {
  const { planes, probe } = m;
  planes.count = 0;
  push.clear();
  let detours = false;
  while (planes.count < MAX_PLANES) {
    candidate.copy(origin);
    candidate.add(push);
    // A surface that the axis would cross comes first: seen from beyond, its normal would point the wrong way.
    if (probe.sweep(filter, core, origin, push, overlap) || probe.findDeepest(filter, clear, candidate, overlap)) {
      if (!addPlane(m)) return false;
    } else if (heedsNeighbours && m.hasNeighbours && meetNeighbour(m, origin, push, overlap, false)) {
      addNeighbourPlane(m);
      detours = true;
    } else {
      // A long way round one neighbour may go through another, who is too far off to have a plane.
      const isLong = push.x * push.x + push.y * push.y + push.z * push.z > m.radius * m.radius;
      return !(detours && isLong && isBlockedAtEnd(m, origin, push));
    }
    push.clear();
    if (!planes.project(push)) return false;
    // A push longer than the capsule would look like a teleport.
    if (push.x * push.x + push.y * push.y + push.z * push.z > m.height * m.height) return false;
  }
  return false;
}

/**
 * Requires the push to stop at a neighbour, so that a character without room is crushed and not merged with the next.
 */
function addNeighbourPlane({ planes }: Mover): void {
  const { normal: away, fraction } = overlap;
  planes.add(away);
  planes.offsets[planes.count - 1] = (away.x * push.x + away.y * push.y + away.z * push.z) * fraction;
}

/** Requires the push to take the whole capsule in front of the overlapped surface. */
function addPlane(m: Mover): boolean {
  const { planes, capsule } = m;
  const { point, normal: away } = overlap;
  const nearestY = origin.y + capsule.lift + (away.y < 0 ? capsule.axis : 0);
  const gap = away.x * (origin.x - point.x) + away.y * (nearestY - point.y) + away.z * (origin.z - point.z);
  normal.copy(away);
  m.constrain(normal);
  if (!normal.normalize()) return false;
  planes.add(normal);
  const effect = normal.x * away.x + normal.y * away.y + normal.z * away.z;
  planes.offsets[planes.count - 1] = (clear.radius + capsule.slop / 2 - gap) / effect;
  return true;
}
