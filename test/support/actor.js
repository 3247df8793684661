import { EventType, requestVelocity } from '../../src/index.ts';

/** One character on a stage: its columns as properties, and its input as methods that chain. */
export class Actor {
  #stage;

  constructor(stage, eid) {
    this.#stage = stage;
    this.eid = eid;
  }

  #vector({ x, y, z }) {
    return [x[this.eid], y[this.eid], z[this.eid]];
  }

  get position() {
    return this.#vector(this.#stage.Position);
  }
  get velocity() {
    return this.#vector(this.#stage.Velocity);
  }
  get renderPosition() {
    return this.#vector(this.#stage.RenderPosition);
  }
  get x() {
    return this.#stage.Position.x[this.eid];
  }
  get y() {
    return this.#stage.Position.y[this.eid];
  }
  get z() {
    return this.#stage.Position.z[this.eid];
  }
  get radius() {
    return this.#stage.Capsule.radius[this.eid];
  }
  get height() {
    return this.#stage.Capsule.height[this.eid];
  }
  get mode() {
    return this.#stage.MovementMode.mode[this.eid];
  }
  get grounded() {
    return this.#stage.FloorState.grounded[this.eid] === 1;
  }

  hold(x, y = 0, z = 0) {
    const { Input } = this.#stage;
    Input.x[this.eid] = x;
    Input.y[this.eid] = y;
    Input.z[this.eid] = z;
    return this;
  }

  /** Holds the direction to a point on the ground. */
  head(x, z) {
    const length = Math.hypot(x - this.x, z - this.z) || 1;
    return this.hold((x - this.x) / length, 0, (z - this.z) / length);
  }

  /** Requests one tick of walking straight to a point on the ground, without overshooting. */
  seek(x, z) {
    const offset = [x - this.x, 0, z - this.z];
    requestVelocity(this.#stage.world, this.eid, offset, { fullSpeed: true, stopWithin: Math.hypot(...offset) });
    return this;
  }

  jump() {
    this.#stage.Input.jump[this.eid] = 1;
    return this;
  }

  crouch(down = true) {
    this.#stage.Input.crouch[this.eid] = Number(down);
    return this;
  }

  /** The character's events so far, of the type with this name, such as 'Landed'. */
  events(name) {
    if (!(name in EventType)) throw new RangeError(`There is no event type "${name}".`);
    if (name === 'Hit' && !this.#stage.keepsHitsOf.has(this.eid)) throw new Error('Call keepHits before the run.');
    return this.#stage.events.filter(({ entity, type }) => entity === this.eid && type === EventType[name]);
  }

  /** Keeps the character's `Hit` events, which are otherwise dropped, since a crowd makes millions. */
  keepHits() {
    this.#stage.keepsHitsOf.add(this.eid);
    return this;
  }
}
