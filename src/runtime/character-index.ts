// The characters as a game's queries see them. Nothing is built until the first query, or rebuilt until the next.

import { COLLIDES } from '../../collision/agent-layout';
import { CapsuleSet, MAX_LOOSE, PlacedCapsule } from '../../collision/capsule-set';
import type { Hit } from '../../collision/shapes';
import { isPossibleCapsule } from '../../components/limits';
import { Request } from '../../components/pending';
import type { Vec3 } from '../../math/vec3';
import { readSoundPosition, readUp } from '../../systems/context/pose';
import type { Simulation } from '../../systems/context/simulation';
import { traitsUnderSources } from '../../systems/crowd/traits';
import type { Registry } from '../ecs/registry';

const member = new PlacedCapsule();

export class CharacterIndex {
  private set: CapsuleSet | undefined;
  private stale = true;
  /** The characters that have changed since the last query. */
  private readonly changed = new Uint32Array(MAX_LOOSE);
  private changedCount = 0;

  constructor(
    private readonly sim: Simulation,
    private readonly registry: Registry,
  ) {}

  /** Notes that any character may have changed. */
  invalidate(): void {
    this.stale = true;
  }

  /** Notes that one character has come, gone, moved or changed its size or profile. */
  touch(id: number): void {
    if (this.changedCount === MAX_LOOSE) this.stale = true;
    if (!this.stale) this.changed[this.changedCount++] = id;
  }

  /** Brings the capsules up to date. */
  get capsules(): CapsuleSet {
    this.set ??= new CapsuleSet(this.registry.highestId + 1);
    while (this.changedCount > 0 && !this.stale) {
      const id = this.changed[--this.changedCount];
      this.describe(id, member);
      if (!this.registry.has(id)) member.layers = 0;
      this.set.write(id, member);
      this.stale = !this.set.loosen(id);
    }
    if (this.stale) this.rebuild(this.set, false);
    return this.set;
  }

  /** The capsules with the motion that they made in the tick that has just run. */
  withLastMotion(): CapsuleSet {
    this.set ??= new CapsuleSet(this.registry.highestId + 1);
    this.rebuild(this.set, true);
    this.invalidate();
    return this.set;
  }

  /** Lists in `capsules` the characters that a capsule touches, deepest first. Returns how many there are. */
  listTouching(query: PlacedCapsule): number {
    const { capsules } = this;
    const count = capsules.listTouching(query);
    for (let i = 0; i < count; i++) if (this.wasOverwritten(capsules.listed(i))) return this.listTouching(query);
    return count;
  }

  cast(query: PlacedCapsule, direction: Vec3, maxDistance: number, hit: Hit): boolean {
    if (!this.capsules.cast(query, direction, maxDistance, hit)) return false;
    return !this.wasOverwritten(hit.entity) || this.capsules.cast(query, direction, maxDistance, hit);
  }

  /** Sets `out` to a character as the next tick will take it, which undoes any impossible value that a game wrote. */
  describe(id: number, out: PlacedCapsule): void {
    const { components: c, profiles, sources } = this.sim;
    const { centre, up } = out;
    const size = isPossibleCapsule(c.Capsule, id) ? c.Capsule : c.Last;
    const profile = profiles[c.MovementMode.profile[id]] ?? profiles[c.Last.profile[id]];
    const halfHeight = size.height[id] / 2;
    readUp(c, id, up);
    readSoundPosition(c, id, centre);
    centre.x += up.x * halfHeight;
    centre.y += up.y * halfHeight;
    centre.z += up.z * halfHeight;
    out.radius = size.radius[id];
    out.halfAxis = halfHeight - size.radius[id];
    out.layers = profile.characterLayers;
    out.mask = profile.characterMask;
    const hasSources = (c.Pending.requests[id] & Request.Sourced) !== 0;
    const traits = hasSources ? traitsUnderSources(profile.agentTraits, sources, id) : profile.agentTraits;
    out.collides = (traits & COLLIDES) !== 0;
    out.ignore = id;
    out.motion.clear();
  }

  /** Sets `out` to a character's displacement in the last tick. */
  readMotion(id: number, out: Vec3): void {
    const { components: c, tick } = this.sim;
    out.x = c.Contacts.velocityX[id] * tick.seconds;
    out.y = c.Contacts.velocityY[id] * tick.seconds;
    out.z = c.Contacts.velocityZ[id] * tick.seconds;
  }

  /**
   * Whether a game has written to a character's columns, which nothing announces.
   * There may be more such writes, so one invalidates the index.
   */
  private wasOverwritten(id: number): boolean {
    this.describe(id, member);
    if (!this.set?.holds(id, member)) this.invalidate();
    return this.stale;
  }

  private rebuild(set: CapsuleSet, withMotion: boolean): void {
    const { registry } = this;
    registry.refresh();
    for (let i = 0; i < registry.count; i++) {
      const id = registry.ids[i];
      this.describe(id, member);
      if (withMotion && this.sim.components.TickState.present[id] !== 0) this.readMotion(id, member.motion);
      set.write(id, member);
    }
    set.sort(registry.ids, registry.count);
    this.changedCount = 0;
    this.stale = false;
  }
}
