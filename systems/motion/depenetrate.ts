// Pushes a capsule out of the level, or reports that the capsule is stuck or crushed.

import { BLOCKING, type Filter, MOVING_ONLY, STATIC_ONLY } from '../../collision/filter';
import { NOT_FETCHED } from '../../collision/probe';
import { STATIC } from '../../collision/query-layout';
import { Hit } from '../../collision/shapes';
import { ColliderFlag } from '../../components/collider-state';
import { EventType } from '../../components/events';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { findDepenetration, findLiftOut } from './find-depenetration';
import { backAway, givesWay, isIntruder } from './platform/bodies';
import { emit, note, noteHere } from './report';

/** In radii: the furthest that a pinned capsule slips along its crusher in a tick. More would fling it, and its neighbours. */
const MAX_SLIP = 0.25;

const overlap = new Hit();
const moving = new Hit();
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

/**
 * Shrinks a stuck capsule so that it can walk out. At full size, every seam of the overlapped surfaces would block it.
 */
function shrinkToFit({ probe, capsule, position }: Mover, filter: Filter): void {
  if (!probe.findDeepest(filter, capsule, position, overlap)) return;
  const loss = capsule.radius - (Math.max(overlap.distance, capsule.slop) + capsule.slop / 2);
  capsule.radius -= loss;
  // The sole stays where it was, or the thinner capsule would sink into its floor.
  capsule.lift -= loss;
  capsule.axis += loss;
}

/**
 * Frees the capsule, or reports it stuck or crushed. The push adds no velocity.
 * False if the capsule still overlaps something static, or a body that is to give way.
 * `accepts` may refuse the way out, which leaves the capsule where it is, with no report.
 */
export function depenetrate(m: Mover, filter: Filter, accepts?: (m: Mover, push: Vec3) => boolean): boolean {
  const inMoving = filter.groups !== STATIC && m.probe.findDeepest(MOVING_ONLY, m.capsule, m.position, moving);
  if (inMoving && isIntruder(m, moving)) {
    backAway(m, moving);
    if (findDepenetration(m, STATIC_ONLY, depenetration)) m.displace(depenetration);
    return false;
  }
  if (findWayOut(m, filter, inMoving)) {
    if (accepts !== undefined && !accepts(m, depenetration)) return false;
    applyDepenetration(m);
    return true;
  }
  // The static level outranks whatever moves.
  const crushed = inMoving && findDepenetration(m, STATIC_ONLY, depenetration);
  if (crushed) {
    m.displace(depenetration);
    pin(m, moving.entity, moving.normal);
    reportCrush(m, moving);
  } else {
    reportStuck(m);
  }
  return crushed && !givesWay(m, moving.entity);
}

function findWayOut(m: Mover, filter: Filter, inMoving: boolean): boolean {
  const { flags } = m.components.ColliderState;
  // The top of a collider that is closing in is its far side, and no way out.
  const pressed =
    inMoving && (flags[moving.entity] & (ColliderFlag.Moved | ColliderFlag.Dynamic)) === ColliderFlag.Moved;
  return (
    findDepenetration(m, filter, depenetration) ||
    // A way out of the static level may lead into a neighbour, who is then pushed aside.
    (!inMoving && m.hasNeighbours && findDepenetration(m, filter, depenetration, false)) ||
    (!pressed && findLiftOut(m, filter, depenetration))
  );
}

function applyDepenetration(m: Mover): void {
  if (!depenetration.isZero()) noteHere(m, 'recovered', depenetration);
  m.displace(depenetration);
}

/** Records that a moving collider presses the mover towards `side`. The base pass lets the mover go once it has room. */
export function pin(m: Mover, collider: number, side: Vec3): void {
  if (givesWay(m, collider)) return;
  const { Crush, CrushSide } = m.components;
  normal.copy(side);
  m.frame.toWorld(normal);
  normal.store(CrushSide, m.id);
  Crush.collider[m.id] = collider;
}

/**
 * Frees the capsule, unless that takes a move against `side`.
 * A capsule that `wasPinned` has to crawl to the crusher's rim.
 */
export function escapeToSide(m: Mover, side: Vec3, wasPinned: boolean): boolean {
  if (!findDepenetration(m, BLOCKING, depenetration)) return false;
  const { x, y, z } = depenetration;
  // Making room for the skin may take a little from any side.
  const along = x * side.x + y * side.y + z * side.z;
  if (along < -m.profile.skin) return false;
  const slip = MAX_SLIP * m.radius;
  if (wasPinned && x * x + y * y + z * z - along * along > slip * slip) return false;
  applyDepenetration(m);
  return true;
}

export function reportCrush(m: Mover, hit: Hit): void {
  const { crushed } = m.components.Contacts;
  if (crushed[m.id] !== 0 || givesWay(m, hit.entity)) return;
  crushed[m.id] = 1;
  note(m, 'crushed', hit);
  emit(m, EventType.Crushed, hit.entity, hit.point, hit.normal);
}

function reportStuck(m: Mover): void {
  const { stuck } = m.components.Contacts;
  if (stuck[m.id] !== 0 || !m.probe.findDeepest(STATIC_ONLY, m.capsule, m.position, overlap)) return;
  stuck[m.id] = 1;
  note(m, 'stuck', overlap);
  emit(m, EventType.Stuck, overlap.entity, overlap.point, overlap.normal);
}
