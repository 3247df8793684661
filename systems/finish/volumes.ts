// Notices the volumes that each character enters, leaves or crosses in a sub-step.

import { ALL_VOLUMES, Filter } from '../../collision/filter';
import { Shape, Touch } from '../../collision/shapes';
import { ColliderFlag } from '../../components/collider-state';
import { EventType } from '../../components/events';
import type { Overlaps } from '../../components/overlaps';
import { Near } from '../../components/vicinity';
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { Feature } from '../context/tick';
import { isFrozen } from '../context/time-scale';
import { isFarFrom } from '../context/vicinity';
import { carriedPosition } from '../motion/platform/carry';
import { emit } from '../motion/report';

/** Where a character is at one moment of the tick. */
class Waypoint {
  readonly position = new Vec3();
  /** The share of the tick that is still to come. */
  share = DOUBLE_ZERO;
}

const from = new Waypoint();
const to = new Waypoint();
const path = new Vec3();
const relativeStart = new Vec3();
const relativePath = new Vec3();
const oneVolume = new Filter(ALL_VOLUMES.groups);
const touch = new Touch();
/** The capsule without its skin. */
const bare = new Shape();
const NO_VECTOR = new Vec3();

/** Starts each character's path through the volumes at its position, after any teleport. */
export function startPathSystem({ components: c }: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) {
    path.load(c.Position, ids[i]);
    path.store(c.VolumePathStart, ids[i]);
    c.TickState.volumeShare[ids[i]] = 1;
  }
}

/** @flatten */
export function volumesSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { VolumePathStart, TickState } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    findWaypoint(sim, id);
    const far =
      (sim.overlaps.count(id) | TickState.borrows[id]) === 0 && isFarFrom(sim, id, Near.Volumes, VolumePathStart);
    if (!far) updateOverlaps(sim.load(id), sim.overlaps);
    to.position.store(VolumePathStart, id);
    TickState.volumeShare[id] = to.share;
  }
}

/** For what no sub-step sees: a volume that reaches a frozen character, and a character that stands up into a volume. */
export function lateVolumesSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { stoodUp } = sim.components.TickState;
  const hasVolumes = (sim.features & Feature.Volumes) !== 0;
  for (let i = begin; i < end; i++) {
    if (hasVolumes && (stoodUp[ids[i]] !== 0 || isFrozen(sim.components, ids[i]))) volumesSystem(sim, ids, i, i + 1);
    stoodUp[ids[i]] = 0;
  }
}

/** Sets `to` to the end of the sub-step, without the part of a base's carry that is not yet due. */
function findWaypoint({ components: { Position, TickState, BorrowedMove } }: Simulation, id: number): void {
  const { position } = to;
  position.load(Position, id);
  to.share = TickState.timeLeft[id] > 0 ? TickState.timeLeft[id] / TickState.duration[id] : 0;
  if (TickState.borrows[id] === 0) return;
  position.x -= BorrowedMove.x[id] * to.share;
  position.y -= BorrowedMove.y[id] * to.share;
  position.z -= BorrowedMove.z[id] * to.share;
}

/** Merges the volumes that the character was in with those on its path. Both lists are in order of entity. */
function updateOverlaps(m: Mover, overlaps: Overlaps): void {
  const { id } = m;
  bare.copy(m.capsule);
  bare.radius = m.radius;
  from.position.load(m.components.VolumePathStart, id);
  from.share = m.components.TickState.volumeShare[id];
  path.copy(to.position);
  path.subtract(from.position);
  let index = 0;
  for (let volume = nextTouched(m, 0); volume !== 0; volume = nextTouched(m, volume)) {
    while (index < overlaps.count(id) && overlaps.at(id, index) < volume) leave(m, overlaps, index);
    const known = index < overlaps.count(id) && overlaps.at(id, index) === volume;
    if (!known && !enter(m, overlaps, index, volume)) continue;
    if (touch.atEnd) index++;
    else leave(m, overlaps, index);
  }
  while (index < overlaps.count(id)) leave(m, overlaps, index);
}

/** The least volume above `after` that the character touches in the sub-step, or 0. */
function nextTouched(m: Mover, after: number): number {
  let volume = after;
  do volume = m.probe.nextPassing(ALL_VOLUMES, bare, from.position, path, volume);
  while (volume !== 0 && !touches(m, volume));
  return volume;
}

/** Whether the character touches a volume, by a sweep along its path relative to that volume. */
function touches(m: Mover, volume: number): boolean {
  if (m.components.ColliderState.parent[volume] === m.id) return false;
  seenFrom(m, volume, from, relativeStart);
  seenFrom(m, volume, to, relativePath);
  relativePath.subtract(relativeStart);
  oneVolume.only = volume;
  touch.entity = 0;
  return m.probe.nextTouched(oneVolume, bare, relativeStart, relativePath, touch);
}

/** A volume is at its pose for the end of the tick, so a waypoint is taken along by the motion that was still to come. */
function seenFrom(m: Mover, volume: number, { position, share }: Waypoint, out: Vec3): void {
  out.copy(position);
  if ((m.components.ColliderState.flags[volume] & ColliderFlag.Moved) === 0) return;
  carriedPosition(m, volume, position, out);
  out.x = position.x + (out.x - position.x) * share;
  out.y = position.y + (out.y - position.y) * share;
  out.z = position.z + (out.z - position.z) * share;
}

function enter(m: Mover, overlaps: Overlaps, index: number, volume: number): boolean {
  const fits = overlaps.insert(m.id, index, volume);
  if (fits) emit(m, EventType.OverlapBegin, volume, m.position, NO_VECTOR);
  else m.events.dropped++;
  return fits;
}

function leave(m: Mover, overlaps: Overlaps, index: number): void {
  emit(m, EventType.OverlapEnd, overlaps.at(m.id, index), m.position, NO_VECTOR);
  overlaps.remove(m.id, index);
}
