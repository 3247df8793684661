// A character's overlap events with a volume alternate, and what they add up to agrees with geometry.
import { EventType } from 'bitecs-character';
import { between, length } from './capsules.js';

/** Metres from a volume's surface within which either answer will do. */
const BORDER = 0.02;

/** A volume is a box that is grown by a radius. One with a parent is where the parent began the tick. */
function gapToVolume({ x, y, z, radius, height }, { halfSize, radius: grown, centre, parent }, { bodyOf }) {
  const feet = parent && bodyOf[parent].was;
  const [cx, cy, cz] = feet ? [feet.x, feet.y, feet.z] : centre;
  const rise = between(y + radius, y + height - radius, cy - halfSize[1], cy + halfSize[1]);
  const [dx, dz] = [
    between(x, x, cx - halfSize[0], cx + halfSize[0]),
    between(z, z, cz - halfSize[2], cz + halfSize[2]),
  ];
  return length(dx, rise, dz) - radius - grown;
}

export function judgeVolumes(report, isSampled) {
  /** By entity: the volumes that its events say that it is in. */
  const inside = [];

  /** By entity: the volumes that it was in before it was started afresh. The first tick after that may end those. */
  const former = [];

  function pairUp({ type, body, other }) {
    const begins = type === EventType.OverlapBegin;
    const isInside = inside[body.eid].has(other);
    // An end that follows a begin in the new life belongs to that begin.
    if (!begins && !isInside && body.reborn && former[body.eid]?.delete(other)) return;
    if (isInside === begins) report('unpaired overlap', body, `with volume ${other}`);
    inside[body.eid][begins ? 'add' : 'delete'](other);
  }

  function compare(view, body) {
    for (const volume of view.room.volumes) {
      if (volume.parent && (volume.parent === body.eid || view.bodyOf[volume.parent].placed)) continue;
      const gap = gapToVolume(body.now, volume, view);
      if (Math.abs(gap) > BORDER && gap < 0 !== inside[body.eid].has(volume.eid))
        report('wrong overlap', body, `${gap.toFixed(3)} m from volume ${volume.eid}`);
    }
  }

  return (view) => {
    if (view.room.volumes.length === 0) return;
    for (const { eid, reborn } of view.bodies) if (reborn) [former[eid], inside[eid]] = [inside[eid], new Set()];
    for (const event of view.events)
      if (event.type === EventType.OverlapBegin || event.type === EventType.OverlapEnd) pairUp(event);
    for (const body of view.bodies) if (isSampled()) compare(view, body);
  };
}
