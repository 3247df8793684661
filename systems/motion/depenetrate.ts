// Pushes a capsule out of the level by the least translation.
import { MOVING, STATIC } from '../../collision/query-layout';
import { Hit, Shape } from '../../collision/shapes';
import { EventType } from '../../components/events';
import { MAX_PLANES } from '../../math/planes';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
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

/** `m.advance`, for the first move of a sub-step: a capsule that begins overlapping is freed first. */
export function safeAdvance(m: Mover, displacement: Vec3): boolean {
  start.copy(m.position);
  m.limits.reach = m.profile.snapLength + m.profile.skin;
  m.probe.lead(m.limits);
  const blocked = m.advance(displacement);
  if (!m.probe.beganOverlapping(m.capsule)) return blocked;
  m.position.copy(start);
  if (!depenetrate(m)) shrinkToFit(m);
  return m.advance(displacement);
}

/** Lets a stuck capsule walk out. At its full size, every seam of the surfaces within it would block it. */
function shrinkToFit({ probe, capsule, position }: Mover): void {
  if (probe.findDeepest(capsule, position, overlap))
    capsule.radius = Math.max(overlap.fraction, capsule.slop) + capsule.slop / 2;
}

/** Frees the capsule, or says why it cannot. False if it still overlaps something static. The push adds no velocity. */
export function depenetrate(m: Mover): boolean {
  const { probe } = m;
  if (findDepenetration(m, depenetration)) {
    if (!depenetration.isZero()) noteHere(m, 'recovered', depenetration);
    m.displace(depenetration);
    return true;
  }
  // The static level outranks whatever moves.
  const { groups } = probe;
  probe.groups = STATIC;
  const crushed = groups !== STATIC && findDepenetration(m, depenetration);
  if (crushed) m.displace(depenetration);
  probe.groups = crushed ? MOVING : STATIC;
  reportOnce(m, crushed);
  probe.groups = groups;
  return crushed;
}

function reportOnce(m: Mover, crushed: boolean): void {
  const { Contacts } = m.components;
  const flags = crushed ? Contacts.crushed : Contacts.stuck;
  if (flags[m.id] !== 0 || !m.probe.findDeepest(m.capsule, m.position, overlap)) return;
  flags[m.id] = 1;
  note(m, crushed ? 'crushed' : 'stuck', overlap);
  emit(m, crushed ? EventType.Crushed : EventType.Stuck, overlap.entity, overlap.point, overlap.normal);
}

/** Sets `out` to the least move that leaves the capsule clear, without crossing anything. False if there is none. */
export function findDepenetration(m: Mover, out: Vec3): boolean {
  clear.axis = core.axis = m.capsule.axis;
  clear.lift = core.lift = m.capsule.lift;
  core.radius = m.capsule.slop;
  for (let i = 0; i < MARGINS.length; i++) {
    // A little short, so that a push which ends exactly at the margin counts as clear.
    clear.radius = m.radius + MARGINS[i] * m.profile.skin - m.capsule.slop / 2;
    if (!findPush(m)) continue;
    out.copy(push);
    return true;
  }
  return false;
}

/** Collects a plane from each surface that is in the way, until the least push beyond them all is clear. */
function findPush(m: Mover): boolean {
  const { planes, position, probe } = m;
  planes.count = 0;
  push.clear();
  while (planes.count < MAX_PLANES) {
    candidate.copy(position);
    candidate.add(push);
    // A surface that the axis would cross comes first: seen from beyond, it would push the wrong way.
    if (!probe.sweep(core, position, push, overlap) && !probe.findDeepest(clear, candidate, overlap)) return true;
    if (!addPlane(m)) return false;
    push.clear();
    if (!planes.project(push)) return false;
    // A longer way out is a leap, not a recovery.
    if (push.x * push.x + push.y * push.y + push.z * push.z > m.height * m.height) return false;
  }
  return false;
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
