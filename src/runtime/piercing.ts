// Reports the characters that those with `piercesCharacters` have entered. This runs after the tick, when everyone's
// real motion is known. So an entry is found exactly once, and nothing has to be remembered or saved.

import { type CapsuleSet, PlacedCapsule } from '../../collision/capsule-set';
import { Hit, TickSpan } from '../../collision/shapes';
import { EventBuffer, EventField, EventType } from '../../components/events';
import { Mode } from '../../components/movement-mode';
import { Vec3 } from '../../math/vec3';
import type { Simulation } from '../../systems/context/simulation';
import type { Registry } from '../ecs/registry';
import type { CharacterIndex } from './character-index';

/** The sine of the tilt up to which a contact is on the capsule's side. */
const MAX_SIDE_TILT = 1e-3;

const piercer = new PlacedCapsule();
const span = new TickSpan();
const hit = new Hit();
const start = new Vec3();
const corner = new Vec3();
const end = new Vec3();
const normal = new Vec3();

export class Piercing {
  /** By entity: the centre, and then the share of the tick, up to which the character's path has been followed. */
  private readonly progress: Float64Array;
  /** The tick's other events, while the new ones are merged in. */
  private readonly others = new EventBuffer(new Float64Array(0), Infinity);

  constructor(
    private readonly sim: Simulation,
    private readonly registry: Registry,
    private readonly index: CharacterIndex,
  ) {
    this.progress = new Float64Array(4 * (registry.highestId + 1));
  }

  /** Adds the hits to the events from `firstEvent` on. Each goes before the hit on the level that came after it. */
  report(firstEvent: number): void {
    if (!this.startPaths()) return;
    const { others, registry } = this;
    const { events } = this.sim;
    const capsules = this.index.withLastMotion();
    others.clear();
    others.append(events.rows, firstEvent, events.count);
    events.count = firstEvent;
    for (let i = 0, at = 0; i < others.count; i++, at += EventField.stride) {
      const id = others.rows[at + EventField.entity];
      if (others.rows[at + EventField.type] === EventType.Hit && this.pierces(id)) this.follow(capsules, id, at);
      events.append(others.rows, i, i + 1);
    }
    for (let i = 0; i < registry.count; i++)
      if (this.pierces(registry.ids[i])) this.follow(capsules, registry.ids[i], -1);
  }

  private pierces(id: number): boolean {
    if (this.sim.components.TickState.present[id] === 0) return false;
    const { piercesCharacters, hitEvents } = this.sim.profileOf(id);
    return piercesCharacters && hitEvents;
  }

  /** Puts each piercing character's progress at the start of the tick. False if nobody pierces. */
  private startPaths(): boolean {
    const { registry, index, progress } = this;
    let any = false;
    registry.refresh();
    for (let i = 0; i < registry.count; i++) {
      const id = registry.ids[i];
      if (!this.pierces(id)) continue;
      index.describe(id, piercer);
      index.readMotion(id, piercer.motion);
      piercer.centre.subtract(piercer.motion);
      piercer.centre.write(progress, 4 * id);
      progress[4 * id + 3] = 0;
      any = true;
    }
    return any;
  }

  /** Follows a path as far as the hit at an offset in `others`, or with -1 to its end. Only a projectile's has corners. */
  private follow(capsules: CapsuleSet, id: number, hitAt: number): void {
    const { progress, sim } = this;
    span.from = progress[4 * id + 3];
    span.until = 1;
    if (span.from === 1) return;
    this.index.describe(id, piercer);
    start.read(progress, 4 * id);
    corner.copy(piercer.centre);
    if (hitAt >= 0 && sim.components.MovementMode.mode[id] === Mode.Projectile) this.findCorner(id, hitAt);
    corner.write(progress, 4 * id);
    progress[4 * id + 3] = span.until;

    piercer.collides = true;
    piercer.centre.copy(start);
    piercer.motion.copy(corner);
    piercer.motion.subtract(start);
    for (let i = 0, count = capsules.listEntered(piercer, span); i < count; i++) {
      capsules.findEntry(capsules.listed(i), hit);
      sim.events.add(EventType.Hit, id, hit.entity, hit.point, hit.normal);
    }
  }

  /** Sets `corner` to where the centre was at a hit, and `span.until` to when, going by the lengths before and after. */
  private findCorner(id: number, hitAt: number): void {
    const { up, halfAxis, radius } = piercer;
    const reach = radius + this.sim.profileOf(id).skin;
    corner.read(this.others.rows, hitAt + EventField.point);
    normal.read(this.others.rows, hitAt + EventField.vector);
    const tilt = normal.x * up.x + normal.y * up.y + normal.z * up.z;
    const level = (start.x - corner.x) * up.x + (start.y - corner.y) * up.y + (start.z - corner.z) * up.z;
    const rise =
      Math.abs(tilt) > MAX_SIDE_TILT ? Math.sign(tilt) * halfAxis : Math.min(Math.max(level, -halfAxis), halfAxis);
    corner.x += normal.x * reach + up.x * rise;
    corner.y += normal.y * reach + up.y * rise;
    corner.z += normal.z * reach + up.z * rise;

    end.copy(corner);
    end.subtract(start);
    const before = Math.sqrt(end.x * end.x + end.y * end.y + end.z * end.z);
    end.copy(piercer.centre);
    end.subtract(corner);
    const after = Math.sqrt(end.x * end.x + end.y * end.y + end.z * end.z);
    if (after > 0) span.until = span.from + ((1 - span.from) * before) / (before + after);
  }
}
