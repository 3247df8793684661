// Pushes a capsule out of the level by the least translation.

import type { Filter } from '../../collision/filter';
import { BLOCKING, MOVING_ONLY, STATIC_ONLY } from '../../collision/filter';
import { NOT_FETCHED } from '../../collision/probe';
import { STATIC } from '../../collision/query-layout';
import { Hit, Shape } from '../../collision/shapes';
import { ColliderFlag } from '../../components/collider-state';
import { EventType } from '../../components/events';
import { MAX_PLANES } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import { meetNeighbour } from '../context/neighbours';
import { findEnclosure, findExit } from './enclosure';
import { isGentle } from './floor/slopes';
import { backAway, givesWay } from './platform/bodies';
import { emit, note, noteHere } from './report';

/** The margins to try, in skins. A place too tight for the whole skin may still have room for the capsule. */
const MARGINS = [1, 0.25, 0];

/** In radii: the furthest that a pinned capsule slips along its crusher in a tick. More would fling it, and its neighbours. */
const MAX_SLIP = 0.25;

/** The heights, up to the capsule's own, at which a stuck capsule is tried. */
const LIFT_STEPS = 8;

const clear = new Shape();
const core = new Shape();
const overlap = new Hit();
const moving = new Hit();
/** Where the push that is being looked for begins. */
const origin = new Vec3();
const exit = new Vec3();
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
  if (!probe.findDeepest(filter, capsule, position, overlap)) return;
  const loss = capsule.radius - (Math.max(overlap.distance, capsule.slop) + capsule.slop / 2);
  capsule.radius -= loss;
  // The sole stays where it was, or the thinner capsule would sink into its floor.
  capsule.lift -= loss;
  capsule.axis += loss;
}

/**
 * Frees the capsule, or says why it cannot. The push adds no velocity.
 * False if the capsule still overlaps something static, or a body that is to give way.
 */
export function depenetrate(m: Mover, filter: Filter): boolean {
  const { flags } = m.components.ColliderState;
  const inMoving = filter.groups !== STATIC && m.probe.findDeepest(MOVING_ONLY, m.capsule, m.position, moving);
  if (inMoving && givesWay(m, moving.entity) && !isGentle(moving)) {
    backAway(m, moving);
    if (findDepenetration(m, STATIC_ONLY, depenetration)) m.displace(depenetration);
    return false;
  }
  // The top of a collider that is closing in is its far side, and no way out.
  const pressed =
    inMoving && (flags[moving.entity] & (ColliderFlag.Moved | ColliderFlag.Dynamic)) === ColliderFlag.Moved;
  if (findDepenetration(m, filter, depenetration) || (!pressed && findLiftOut(m, filter, depenetration))) {
    recover(m);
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
  return crushed;
}

function recover(m: Mover): void {
  if (!depenetration.isZero()) noteHere(m, 'recovered', depenetration);
  m.displace(depenetration);
}

/** Records that a moving collider presses the mover towards `side`. The base pass lets the mover go once it has room. */
export function pin({ components: { Crush, CrushSide }, id, frame }: Mover, collider: number, side: Vec3): void {
  normal.copy(side);
  frame.toWorld(normal);
  normal.store(CrushSide, id);
  Crush.collider[id] = collider;
}

/** Frees the capsule, if that takes no move against `side`. One that `wasPinned` has to crawl to the crusher's rim. */
export function escapeToSide(m: Mover, side: Vec3, wasPinned: boolean): boolean {
  if (!findDepenetration(m, BLOCKING, depenetration)) return false;
  const { x, y, z } = depenetration;
  // Making room for the skin may take a little from any side.
  const along = x * side.x + y * side.y + z * side.z;
  if (along < -m.profile.skin) return false;
  const slip = MAX_SLIP * m.radius;
  if (wasPinned && x * x + y * y + z * z - along * along > slip * slip) return false;
  recover(m);
  return true;
}

export function reportCrush(m: Mover, hit: Hit): void {
  const { crushed } = m.components.Contacts;
  if (crushed[m.id] !== 0) return;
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

/**
 * Sets `out` to the least move that leaves the capsule clear, without crossing anything but the surface of a solid mesh
 * that it is in. False if there is none.
 */
export function findDepenetration(m: Mover, filter: Filter, out: Vec3): boolean {
  const enclosure = findEnclosure(m, filter);
  exit.clear();
  if (enclosure !== 0 && !findExit(m, filter, enclosure, exit)) return false;
  origin.copy(m.position);
  origin.add(exit);
  for (let margin = 0; margin < MARGINS.length; margin++) {
    fitShapes(m, margin);
    if (!findPush(m, filter)) continue;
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
  if (!findPush(m, BLOCKING)) return false;
  out.copy(push);
  return Math.sqrt(push.x * push.x + push.y * push.y + push.z * push.z) <= m.profile.skin + m.capsule.slop;
}

function fitShapes({ capsule, radius, profile }: Mover, margin: number): void {
  clear.axis = core.axis = capsule.axis;
  clear.lift = core.lift = capsule.lift;
  core.radius = capsule.slop;
  // A little short, so that a push which ends exactly at the margin counts as clear.
  clear.radius = radius + MARGINS[margin] * profile.skin - capsule.slop / 2;
}

/** Sets `out` to the least rise that frees a capsule between upright faces, whose planes cannot tell where they end. */
function findLiftOut(m: Mover, filter: Filter, out: Vec3): boolean {
  const { position, probe } = m;
  fitShapes(m, 0);
  for (let step = 1; step <= LIFT_STEPS; step++) {
    out.clear();
    out.y = (m.height * step) / LIFT_STEPS;
    m.constrain(out);
    if (probe.sweep(filter, core, position, out, overlap)) return false;
    candidate.copy(position);
    candidate.add(out);
    if (probe.findDeepest(filter, clear, candidate, overlap)) continue;
    push.copy(out);
    push.negate();
    const kept = probe.sweep(filter, m.capsule, candidate, push, overlap) ? 1 - overlap.fraction : 1;
    out.x *= kept;
    out.y *= kept;
    out.z *= kept;
    return true;
  }
  return false;
}

/** Collects a plane from each surface that is in the way, until the least push beyond them all is clear. */
function findPush(m: Mover, filter: Filter): boolean {
  const { planes, probe } = m;
  planes.count = 0;
  push.clear();
  while (planes.count < MAX_PLANES) {
    candidate.copy(origin);
    candidate.add(push);
    // A surface that the axis would cross comes first: seen from beyond, it would push the wrong way.
    if (probe.sweep(filter, core, origin, push, overlap) || probe.findDeepest(filter, clear, candidate, overlap)) {
      if (!addPlane(m)) return false;
    } else if (filter.groups !== STATIC && m.hasNeighbours && meetNeighbour(m, origin, push, overlap, false)) {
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
