// What the oracles see of a tick: each character before and after it, and the events, in the room's axes.
import { EventField, EventType, getEvents, Mode } from 'bitecs-character';
import { quat, vec3 } from 'gl-matrix';

export const createState = (given) => ({
  x: 0.5,
  y: 0.5,
  z: 0.5,
  radius: 0.35,
  height: 1.8,
  /** Metres a second by the world's clock, as the character means to go. */
  speed: 0.5,
  timeScale: 0.5,
  mode: Mode.Walking,
  grounded: true,
  stuck: false,
  crushed: false,
  ...given,
});

/** `placed`: put there in this tick, so that `was` means nothing. `reborn`: a new character too. */
export const createBody = ({ eid, settings, isShot }) => ({
  eid,
  settings,
  isShot,
  was: createState(),
  now: createState(),
  placed: false,
  reborn: false,
  /** The script did something to it in this tick, other than steer it. */
  disturbed: false,
  /** A motion source lets it through other characters. */
  dodging: false,
  /** It has been put in a pile, or the oracle for crowding has seen it in one. */
  piled: false,
  lives: 0,
});

export const createEvent = () => ({ type: 0, body: null, other: 0, point: [0, 0, 0], vector: [0, 0, 0], value: 0 });

export class View {
  tick = -1;
  seconds = 0;
  /** By entity. */
  bodyOf = [];
  events = [];
  #spareEvents = [];
  #game;
  #unturn;
  #place = [0, 0, 0];

  constructor(game) {
    this.#game = game;
    this.room = game.room;
    this.#unturn = quat.conjugate([], game.room.rotation);
    this.bodies = game.cast.map(createBody);
    for (const body of this.bodies) this.bodyOf[body.eid] = body;
  }

  /** Call it after each tick. */
  update() {
    const { cast, seconds } = this.#game;
    this.tick++;
    this.seconds = seconds;
    for (let i = 0; i < cast.length; i++) this.#readBody(this.bodies[i], cast[i]);
    this.#readEvents();
    for (const { type, body, value } of this.events)
      if (type === EventType.MotionEnded) cast[this.bodies.indexOf(body)].dodges.delete(value);
  }

  #toRoom(out, x, y, z) {
    vec3.set(out, x, y, z);
    return this.room.turned ? vec3.transformQuat(out, out, this.#unturn) : out;
  }

  #readBody(body, member) {
    const { world, time } = this.#game;
    const { Position, Velocity, Capsule, MovementMode, FloorState, Contacts } = world.characters;
    const { eid, was: now } = body;
    body.was = body.now;
    body.now = now;
    body.reborn = body.lives !== member.lives;
    body.lives = member.lives;
    body.placed = body.reborn || member.placedAt === time;
    body.disturbed = body.reborn || member.disturbedAt === time;
    body.piled ||= member.piledAt === time;
    body.dodging = member.dodges.size > 0;
    const place = this.#toRoom(this.#place, Position.x[eid], Position.y[eid], Position.z[eid]);
    now.x = place[0];
    now.y = place[1];
    now.z = place[2];
    now.radius = Capsule.radius[eid];
    now.height = Capsule.height[eid];
    now.timeScale = MovementMode.timeScale[eid];
    now.speed = Math.sqrt(Velocity.x[eid] ** 2 + Velocity.y[eid] ** 2 + Velocity.z[eid] ** 2) * now.timeScale;
    now.mode = MovementMode.mode[eid];
    now.grounded = FloorState.grounded[eid] === 1;
    now.stuck = Contacts.stuck[eid] === 1;
    now.crushed = Contacts.crushed[eid] === 1;
  }

  #readEvents() {
    const { rows, count, dropped } = getEvents(this.#game.world);
    if (dropped > 0) throw new Error(`${dropped} events were dropped, so the oracles cannot judge.`);
    while (this.#spareEvents.length < count) this.#spareEvents.push(createEvent());
    this.events = this.#spareEvents.slice(0, count);
    for (let i = 0, at = 0; i < count; i++, at += EventField.stride) {
      const event = this.events[i];
      const point = at + EventField.point;
      const vector = at + EventField.vector;
      event.type = rows[at + EventField.type];
      event.body = this.bodyOf[rows[at + EventField.entity]];
      event.other = rows[at + EventField.other] | 0;
      event.value = rows[at + EventField.value];
      this.#toRoom(event.point, rows[point], rows[point + 1], rows[point + 2]);
      // This vector is no direction: it holds the old mode.
      if (event.type === EventType.ModeChanged) event.vector[0] = rows[vector];
      else this.#toRoom(event.vector, rows[vector], rows[vector + 1], rows[vector + 2]);
    }
    // The last events of a removed character name nobody, since its id is in use again.
    this.events = this.events.filter(({ body }) => body);
  }
}
