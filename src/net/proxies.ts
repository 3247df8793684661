// Everyone but the local character: shown a little in the past, between the two updates on either side.
import { addEntity, removeEntity } from 'bitecs';
import { addCharacter, type CharacterWorld, Mode, placeCharacter, setMode, teleport } from 'bitecs-character';
import type { UpdatePacket } from './packets';
import { readRecord, type Sample } from './record';

/** Metres a tick. Whoever covers more between two updates was teleported. */
const TELEPORT_SPEED = 2;
/** The share of its error that the clock corrects in a tick, and the error, in ticks, at which it jumps. */
const CLOCK_PULL = 0.02;
const CLOCK_JUMP = 30;

interface Proxy {
  readonly eid: number;
  /** Oldest first. */
  readonly samples: { tick: number; sample: Sample }[];
  shown: Sample;
}

export class Proxies {
  private readonly byId = new Map<number, Proxy>();
  private readonly byEntity = new Map<number, Proxy>();
  /** The tick that is being shown, and the one that should be. */
  private clock = 0;
  private wanted = 0;

  constructor(
    private readonly world: CharacterWorld,
    private readonly delay: number,
  ) {}

  describe(eid: number): Sample | undefined {
    return this.byEntity.get(eid)?.shown;
  }

  /** Updates have to come in order. */
  receive({ tick, records, removed }: UpdatePacket): void {
    for (const id of removed) this.remove(id);
    for (const sample of records.map(readRecord))
      (this.byId.get(sample.id) ?? this.add(sample)).samples.push({ tick, sample });
    // Whoever is not mentioned has not changed.
    for (const { samples } of this.byId.values()) {
      const last = samples[samples.length - 1];
      if (last.tick < tick) samples.push({ tick, sample: last.sample });
      while (samples.length > 2 && samples[1].tick < tick - this.delay - CLOCK_JUMP) samples.shift();
    }
    this.wanted = tick - this.delay;
  }

  /** Runs after each tick. */
  advance(): void {
    const error = ++this.wanted - ++this.clock;
    this.clock += Math.abs(error) > CLOCK_JUMP ? error : error * CLOCK_PULL;
    for (const proxy of this.byId.values()) this.show(proxy);
  }

  removeAll(): void {
    for (const id of this.byId.keys()) this.remove(id);
  }

  private add(sample: Sample): Proxy {
    const { world } = this;
    const { position, rotation, radius, height, profile } = sample;
    const eid = addEntity(world);
    try {
      addCharacter(world, eid, { position, rotation, radius, height, profile });
    } catch (error) {
      removeEntity(world, eid);
      throw error;
    }
    setMode(world, eid, Mode.None);
    const proxy = { eid, samples: [], shown: sample };
    this.byId.set(sample.id, proxy);
    this.byEntity.set(eid, proxy);
    return proxy;
  }

  private remove(id: number): void {
    const proxy = this.byId.get(id);
    if (!proxy) return;
    this.byId.delete(id);
    this.byEntity.delete(proxy.eid);
    removeEntity(this.world, proxy.eid);
  }

  private show(proxy: Proxy): void {
    const { eid, samples } = proxy;
    while (samples.length > 2 && samples[1].tick <= this.clock) samples.shift();
    const [from, to = from] = samples;
    const ticks = Math.max(to.tick - from.tick, 1);
    const leaps = isLeap(from.sample, to.sample, ticks);
    const share = Math.min(Math.max((this.clock - from.tick) / ticks, 0), 1);
    const blend = (a: number[], b: number[]): number[] =>
      a.map((value, i) => value + (b[i] - value) * (leaps ? Math.floor(share) : share));
    const [a, b] = [from.sample, to.sample];
    const sign = a.rotation.reduce((sum, part, i) => sum + part * b.rotation[i], 0) < 0 ? -1 : 1;
    const position = blend(a.position, b.position);
    const rotation = blend(
      a.rotation,
      b.rotation.map((part) => sign * part),
    );
    const shown = { ...(share < 1 ? a : b), position, rotation, velocity: blend(a.velocity, b.velocity) };
    (isLeap(proxy.shown, shown, 1) ? teleport : placeCharacter)(this.world, eid, position, rotation);
    proxy.shown = shown;

    const { Velocity, Capsule, MovementMode } = this.world.characters;
    [Velocity.x[eid], Velocity.y[eid], Velocity.z[eid]] = shown.velocity;
    Capsule.radius[eid] = shown.radius;
    Capsule.height[eid] = shown.height;
    MovementMode.profile[eid] = shown.profile;
  }
}

function isLeap(from: Sample, to: Sample, ticks: number): boolean {
  return from.position.some((value, i) => Math.abs(to.position[i] - value) > TELEPORT_SPEED * ticks);
}
