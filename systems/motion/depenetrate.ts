// Pushes a capsule out of the level by the least translation.

import type { Filter } from '../../collision/filter';
import { MOVING_ONLY, STATIC_ONLY } from '../../collision/filter';
import { NOT_FETCHED } from '../../collision/probe';
import { STATIC } from '../../collision/query-layout';
import { Hit, Shape } from '../../collision/shapes';
import { EventType } from '../../components/events';
import { MAX_PLANES } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { meetNeighbour } from '../context/neighbours';
import { emit, note, noteHere } from './report';

/** The margins to try, in skins. A place too tight for the whole skin may still have room for the capsule. */
const MARGINS = [1, 0.25, 0];

const clear = new Shape();
const core = new Shape();
const overlap = new Hit();
const push = new Vec3();
const candidate = new Vec3();
const normal = new Vec3();
const start = new Vec3();
const depenetration = new Vec3();

/**
 * `m.advance`, for the first sweep of a move: a capsule that begins penetrating is freed first.
 * `fetched` is the query slot that may hold the sweep's result.
 */
export function safeAdvance(m: Mover, filter: Filter, displacement: Vec3, fetched = NOT_FETCHED): boolean {
  start.copy(m.position);
  const blocked = m.advanceFirst(filter, displacement, fetched);
  if (!m.hit.beganPenetrating(m.capsule)) return blocked;
  m.position.copy(start);
  if (!depenetrate(m, filter)) shrinkToFit(m, filter);
  return m.advance(filter, displacement);
}

/** Lets a stuck capsule walk out. At its full size, every seam of the surfaces within it would block it. */
function shrinkToFit({ probe, capsule, position }: Mover, filter: Filter): void {
  if (probe.findDeepest(filter, capsule, position, overlap))
    capsule.radius = Math.max(overlap.distance, capsule.slop) + capsule.slop / 2;
}

/** Frees the capsule, or says why it cannot. False if it still overlaps something static. The push adds no velocity. */
export function depenetrate(m: Mover, filter: Filter): boolean {
  if (findDepenetration(m, filter, depenetration)) {
    if (!depenetration.isZero()) noteHere(m, 'recovered', depenetration);
    m.displace(depenetration);
    return true;
  }
  // The static level outranks whatever moves.
  const crushed = filter.groups !== STATIC && findDepenetration(m, STATIC_ONLY, depenetration);
  if (crushed) m.displace(depenetration);
  reportOnce(m, crushed);
  return crushed;
}

function reportOnce(m: Mover, crushed: boolean): void {
  const { Contacts } = m.components;
  const flags = crushed ? Contacts.crushed : Contacts.stuck;
  if (flags[m.id] !== 0 || !m.probe.findDeepest(crushed ? MOVING_ONLY : STATIC_ONLY, m.capsule, m.position, overlap))
    return;
  flags[m.id] = 1;
  note(m, crushed ? 'crushed' : 'stuck', overlap);
  emit(m, crushed ? EventType.Crushed : EventType.Stuck, overlap.entity, overlap.point, overlap.normal);
}

/** Sets `out` to the least move that leaves the capsule clear, without crossing anything. False if there is none. */
export function findDepenetration(m: Mover, filter: Filter, out: Vec3): boolean {
  clear.axis = core.axis = m.capsule.axis;
  clear.lift = core.lift = m.capsule.lift;
  core.radius = m.capsule.slop;
  for (let i = 0; i < MARGINS.length; i++) {
    // A little short, so that a push which ends exactly at the margin counts as clear.
    clear.radius = m.radius + MARGINS[i] * m.profile.skin - m.capsule.slop / 2;
    if (!findPush(m, filter)) continue;
    out.copy(push);
    return true;
  }
  return false;
}

/** Collects a plane from each surface that is in the way, until the least push beyond them all is clear. */
function findPush(m: Mover, filter: Filter): boolean {
  const { planes, position, probe } = m;
  planes.count = 0;
  push.clear();
  while (planes.count < MAX_PLANES) {
    candidate.copy(position);
    candidate.add(push);
    // A surface that the axis would cross comes first: seen from beyond, it would push the wrong way.
    if (probe.sweep(filter, core, position, push, overlap) || probe.findDeepest(filter, clear, candidate, overlap)) {
      if (!addPlane(m)) return false;
    } else if (filter.groups !== STATIC && m.hasNeighbours && meetNeighbour(m, position, push, overlap, false)) {
      addNeighbourPlane(m);
    } else {
      return true;
    }
    push.clear();
    if (!planes.project(push)) return false;
    // A longer way out is a leap, not a recovery.
    if (push.x * push.x + push.y * push.y + push.z * push.z > m.height * m.height) return false;
  }
  return false;
}

/** Requires the push to stop at a neighbour. One who cannot give way is crushed, and not merged with the next. */
function addNeighbourPlane({ planes }: Mover): void {
  const { normal: away, fraction } = overlap;
  planes.add(away);
  planes.offsets[planes.count - 1] = (away.x * push.x + away.y * push.y + away.z * push.z) * fraction;
}

/** Requires the push to take the whole capsule in front of the overlapped surface. */
function addPlane(m: Mover): boolean {
  const { planes, position, capsule } = m;
  const { point, normal: away } = overlap;
  const nearestY = position.y + capsule.lift + (away.y < 0 ? capsule.axis : 0);
  const gap = away.x * (position.x - point.x) + away.y * (nearestY - point.y) + away.z * (position.z - point.z);
  normal.copy(away);
  m.constrain(normal);
  if (!normal.normalize()) return false;
  planes.add(normal);
  const effect = normal.x * away.x + normal.y * away.y + normal.z * away.z;
  planes.offsets[planes.count - 1] = (clear.radius + capsule.slop / 2 - gap) / effect;
  return true;
}
