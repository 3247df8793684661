// An authority and one client, each on a stage, joined by a simulated link. Times on the link are in ticks.
import { query } from 'bitecs';
import { moveCollider, stepCharacters } from '../../src/index.ts';
import { createAuthority, createClient } from '../../src/net/index.ts';
import { createRandom } from './random.js';
import { SKIN, TICK } from './scene.js';
import { createStage } from './stage.js';

export const TICKS_PER_UPDATE = 3;

/** One way of a link. `link` is read for each packet, so a test can change it. */
export function createWire(link, random, deliver) {
  let flying = [];
  return {
    send(bytes, now) {
      if (random() >= link.loss) flying.push({ bytes, due: now + link.lag + random(-link.jitter, link.jitter) });
    },
    flush(now) {
      for (const { bytes } of flying.filter(({ due }) => due <= now).sort((a, b) => a.due - b.due)) deliver(bytes);
      flying = flying.filter(({ due }) => due > now);
    },
  };
}

export class Network {
  server = createStage();
  local = createStage();
  authority = createAuthority(this.server.world);
  client = createClient(this.local.world);
  /** Every update that was sent. */
  updates = [];
  #platforms = [];
  #now = 0;
  #unplayed = 0;
  #up;
  #down;

  constructor({ seed = 1, ...link } = {}) {
    const random = createRandom(seed);
    this.link = { lag: 3, jitter: 0, loss: 0, ...link };
    this.#up = createWire(this.link, random, (bytes) => this.seat.receive(bytes));
    this.#down = createWire(this.link, random, (bytes) => this.client.receive(bytes));
  }

  /** Spawns the player, and seats the client. */
  join(position = [0, SKIN, 0], options = {}) {
    this.player = this.server.spawn(position);
    this.seat = this.authority.seat(this.player.eid, options);
    return this;
  }

  /** Adds a kinematic collider to both sides. `poseAt(time)` returns `[position]` or `[position, rotation]`. */
  platform(shape, poseAt) {
    const options = { ...shape, position: poseAt(0)[0], kinematic: true };
    this.#platforms.push({ poseAt, server: this.server.collider(options), local: this.local.collider(options) });
  }

  /** While the client is `stalled` it runs no frame, and its next one is that much longer. */
  run(seconds, { input = [0, 0], stalled = false, each } = {}) {
    for (let left = Math.round(seconds / TICK); left > 0; left--, this.#now++) {
      this.#serve();
      this.#unplayed += TICK;
      if (!stalled) this.#play(input);
      each?.();
    }
  }

  /** The client's entities for other characters, by the authority's ids. */
  proxies() {
    const eids = [...query(this.local.world, [this.local.Position])].filter((eid) => eid !== this.client.eid);
    return new Map(eids.map((eid) => [this.client.describe(eid).id, eid]));
  }

  /** Where the client draws one of its entities. */
  drawn(eid) {
    const { x, y, z } = this.local.RenderPosition;
    return [x[eid], y[eid], z[eid]];
  }

  #serve() {
    this.#movePlatforms('server', this.authority.nextTick);
    stepCharacters(this.server.world);
    if (this.#now % TICKS_PER_UPDATE === 0) {
      this.updates.push(this.seat.encode());
      this.#down.send(this.updates.at(-1), this.#now);
    }
    this.#down.flush(this.#now);
    this.#up.flush(this.#now);
  }

  #play([x, z]) {
    const { client, local } = this;
    if (client.eid !== null) [local.Input.x[client.eid], local.Input.z[client.eid]] = [x, z];
    client.update(this.#unplayed, () => this.#movePlatforms('local', client.nextTick));
    this.#unplayed = 0;
    this.#up.send(client.encode(), this.#now);
  }

  #movePlatforms(side, tick) {
    for (const platform of this.#platforms)
      moveCollider(this[side].world, platform[side], ...platform.poseAt(tick * TICK));
  }
}
