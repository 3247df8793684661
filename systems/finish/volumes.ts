// Notices the volumes that each character enters, leaves or crosses in a sub-step.

import { ALL_VOLUMES } from '../../collision/filter';
import { Touch } from '../../collision/shapes';
import { EventType } from '../../components/events';
import type { Overlaps } from '../../components/overlaps';
import { Vec3 } from '../../math/vec3';
import type { Mover } from '../context/mover';
import type { Simulation } from '../context/simulation';
import { isSettled } from '../context/sleep';
import { Feature } from '../context/tick';
import { emit } from '../motion/report';

const from = new Vec3();
const path = new Vec3();
const touch = new Touch();
const NO_VECTOR = new Vec3();

/** Paths start here, after any teleport. */
export function startPathSystem({ components: c }: Simulation, ids: Uint32Array, begin: number, end: number): void {
  for (let i = begin; i < end; i++) {
    from.load(c.Position, ids[i]);
    from.store(c.VolumePathStart, ids[i]);
  }
}

export function volumesSystem(sim: Simulation, ids: Uint32Array, begin: number, end: number): void {
  const { tick } = sim;
  const { Last, VolumePathStart } = sim.components;
  for (let i = begin; i < end; i++) {
    const id = ids[i];
    if (
      isSettled(sim.components, id, tick) &&
      Last.sawVolumes[id] !== 0 &&
      (tick.features & Feature.VolumesChanged) === 0
    )
      continue;
    Last.sawVolumes[id] = 1;
    const m = sim.load(id);
    m.capsule.radius = m.radius;
    from.load(VolumePathStart, id);
    path.copy(m.position);
    path.subtract(from);
    m.position.store(VolumePathStart, id);
    compare(m, sim.overlaps);
  }
}

/** Walks the volumes that it was in and those on its path together, since both come in order of entity. */
function compare(m: Mover, overlaps: Overlaps): void {
  const { id, probe } = m;
  let index = 0;
  for (touch.entity = 0; probe.nextTouched(ALL_VOLUMES, m.capsule, from, path, touch); ) {
    const { entity: volume, atEnd: stays } = touch;
    while (index < overlaps.count(id) && overlaps.at(id, index) < volume) leave(m, overlaps, index);
    const known = index < overlaps.count(id) && overlaps.at(id, index) === volume;
    if (!known && !enter(m, overlaps, index, volume)) continue;
    if (stays) index++;
    else leave(m, overlaps, index);
  }
  while (index < overlaps.count(id)) leave(m, overlaps, index);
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
