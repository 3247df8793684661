// Everyone but the local character: entities that are shown a little in the past, between the records on either side.
import { addComponent, addEntity, removeComponent, removeEntity } from 'bitecs';
import {
  addCharacter,
  addSystem,
  type CharacterWorld,
  describeShape,
  getProfile,
  Mode,
  placeCharacter,
  setMode,
  teleport,
} from 'bitecs-character';
import { createPose, type Keyframe, type Pose, type Ride, ridesIn, Timeline } from '../timeline';
import type { CharacterRecord } from '../wire/record';
import type { Update } from '../wire/update-packet';
import type { LevelMap } from './level-map';
import { MAX_VIEW_ERROR, ViewClock } from './view-clock';

export interface RemoteCharacter {
  /** The authority's entity id. */
  readonly id: number;
  readonly position: number[];
  readonly rotation: number[];
  readonly velocity: number[];
  readonly mode: number;
  readonly grounded: boolean;
  readonly crouched: boolean;
  readonly radius: number;
  readonly height: number;
  readonly profile: number;
}

interface Proxy {
  readonly timeline: Timeline;
  /** 0 until the view reaches the first keyframe. */
  eid: number;
  shown: Keyframe;
  riding: boolean;
}

/** Tags the proxies that are on a platform. */
const Rider = {};

const pose = createPose();
const velocity = [0.5, 0.5, 0.5];

export class Proxies {
  readonly clock = new ViewClock();
  private readonly byId = new Map<number, Proxy>();
  private readonly byEntity = new Map<number, Proxy>();
  private readonly knownProfiles = new Set<number>();
  /** The platforms that have been looked up in this tick. */
  private readonly platforms = new Map<number, Pose | null>();
  private readonly removeSystem: () => void;

  constructor(
    private readonly world: CharacterWorld,
    private readonly level: LevelMap,
    private readonly delay: number,
  ) {
    // Platforms move as a tick begins. A rider left behind until its end would be in the local character's way.
    const run = (eids: Uint32Array): void => this.carryRiders(eids);
    this.removeSystem = addSystem(world, { name: 'proxy-riders', before: 'input', query: [Rider], run });
  }

  describe(eid: number): RemoteCharacter | undefined {
    const proxy = this.byEntity.get(eid);
    if (!proxy) return undefined;
    const described = { ...createPose(), velocity: [0, 0, 0] };
    const { record, body } = proxy.timeline.sample(this.clock.tick, this.poseOfPlatform, described, described.velocity);
    const { mode, radius, height, profile } = body;
    const { id, grounded, crouched } = record;
    return { id, ...described, mode, grounded, crouched, radius, height, profile };
  }

  /** This world's entity for one of the authority's characters, or 0 until it is shown. */
  find(id: number): number | undefined {
    return this.byId.get(id)?.eid;
  }

  /** Throws if the update names a profile that this world lacks. */
  check({ records }: Update): void {
    for (const { body } of records) {
      if (!body || this.knownProfiles.has(body.profile)) continue;
      getProfile(this.world, body.profile);
      this.knownProfiles.add(body.profile);
    }
  }

  /** Takes an update's records and removals. Updates have to come in order. */
  receive(update: Update): void {
    const { tick, records, removed } = update;
    const rideOf = ridesIn(this.world, update, (base) => this.level.find(base));
    for (const id of removed) this.remove(id);
    for (const record of records) this.addKeyframe(tick, record, rideOf(record));
    this.clock.aim(tick - this.delay);
  }

  /** Runs after each tick. */
  advance(): void {
    this.clock.advance();
    this.platforms.clear();
    for (const proxy of this.byId.values()) {
      if (proxy.eid !== 0) this.show(proxy);
      else if (proxy.timeline.first.at <= this.clock.tick) this.spawn(proxy);
    }
  }

  /** Lets go of an entity that the game has removed. The proxy gets a new entity after the next tick. */
  forgetEntity(eid: number): void {
    const proxy = this.byEntity.get(eid);
    if (!proxy) return;
    this.byEntity.delete(eid);
    proxy.eid = 0;
    proxy.riding = false;
  }

  forgetEntities(): void {
    for (const eid of this.byEntity.keys()) this.forgetEntity(eid);
  }

  removeAll(): void {
    for (const id of this.byId.keys()) this.remove(id);
  }

  dispose(): void {
    this.removeAll();
    this.removeSystem();
  }

  private readonly poseOfPlatform = (base: number): Pose | null => {
    if (!this.platforms.has(base)) this.platforms.set(base, describeShape(this.world, base));
    return this.platforms.get(base) ?? null;
  };

  private addKeyframe(tick: number, record: CharacterRecord, ride: Ride | null): void {
    const timeline = this.byId.get(record.id)?.timeline;
    const body = record.body ?? timeline?.last.body;
    if (!body) return;
    const keyframe = { at: tick + record.lag, record, body, ride };
    if (timeline?.last.body.generation === body.generation) {
      timeline.add(keyframe, tick - this.delay);
      // By the update's tick and not the view's, which stands still in a hidden tab.
      timeline.forgetBefore(tick - this.delay - MAX_VIEW_ERROR);
    } else {
      this.remove(record.id);
      this.byId.set(record.id, { timeline: new Timeline(keyframe), eid: 0, shown: keyframe, riding: false });
    }
  }

  private spawn(proxy: Proxy): void {
    const { world } = this;
    const { radius, height, profile } = proxy.timeline.sample(
      this.clock.tick,
      this.poseOfPlatform,
      pose,
      velocity,
    ).body;
    const eid = addEntity(world);
    try {
      addCharacter(world, eid, { ...pose, radius, height, profile });
    } catch (error) {
      removeEntity(world, eid);
      throw error;
    }
    setMode(world, eid, Mode.None);
    proxy.eid = eid;
    this.byEntity.set(eid, proxy);
    this.show(proxy);
  }

  private remove(id: number): void {
    const eid = this.byId.get(id)?.eid;
    this.byId.delete(id);
    if (eid && this.byEntity.delete(eid)) removeEntity(this.world, eid);
  }

  private show(proxy: Proxy): void {
    const { world } = this;
    const { eid } = proxy;
    const shown = proxy.timeline.sample(this.clock.tick, this.poseOfPlatform, pose, velocity);
    const place = shown.record.teleports === proxy.shown.record.teleports ? placeCharacter : teleport;
    place(world, eid, pose.position, pose.rotation);
    proxy.shown = shown;

    const { Velocity, Capsule, MovementMode } = world.characters;
    Velocity.x[eid] = velocity[0];
    Velocity.y[eid] = velocity[1];
    Velocity.z[eid] = velocity[2];
    Capsule.radius[eid] = shown.body.radius;
    Capsule.height[eid] = shown.body.height;
    MovementMode.profile[eid] = shown.body.profile;

    if (proxy.riding === (shown.ride !== null)) return;
    proxy.riding = !proxy.riding;
    (proxy.riding ? addComponent : removeComponent)(world, eid, Rider);
  }

  private carryRiders(eids: Uint32Array): void {
    this.platforms.clear();
    for (let i = 0; i < eids.length; i++) {
      const proxy = this.byEntity.get(eids[i]);
      if (proxy) this.show(proxy);
    }
  }
}
