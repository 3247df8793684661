// A world for scenes with any number of characters and moving parts, in metres, seconds and degrees.
import { addEntity } from 'bitecs';
import { onTestFinished } from 'vitest';
import {
  addCharacter,
  addCollider,
  addVolume,
  defineProfile,
  disposeCharacters,
  EventType,
  launch,
  Mode,
  moveCollider,
  raycast,
  readEvents,
  setMode,
  stepCharacters,
} from '../../src/index.ts';
import { Actor } from './actor.js';
import { boxBetween, distance, rotationAbout } from './layout.js';
import './matchers.js';
import { newWorld } from './scene.js';
import { cos, sin, times } from './shapes.js';

const SHOT_RADIUS = 0.05;

/** A stage with a floor whose top is at y = 0, unless `floor` is false. Other options go to `withCharacters`. */
export function createStage({ hz = 60, floor = true, ...options } = {}) {
  const stage = new Stage(newWorld({ maxEntities: 1000, tick: 1 / hz, ...options }), hz);
  onTestFinished(() => disposeCharacters(stage.world));
  if (floor) stage.box([-200, -1, -200], [200, 0, 200]);
  return stage;
}

/** Has the world's components as properties, too. */
class Stage {
  time = 0;
  events = [];
  keepsHitsOf = new Set();
  /** Functions that `run` calls after each tick, before its own callback. */
  afterTick = [];
  #movers = [];

  constructor(world, hz) {
    Object.assign(this, world.characters, { world, hz });
  }

  collider(options) {
    return addCollider(this.world, addEntity(this.world), options);
  }

  box(min, max, options) {
    return this.collider({ ...boxBetween(min, max), ...options });
  }

  volume(min, max, options) {
    return addVolume(this.world, addEntity(this.world), { ...boxBetween(min, max), ...options });
  }

  water(surfaceY) {
    return this.volume([-50, -20, -50], [50, surfaceY, 50], { water: true });
  }

  /** A slope through the origin that rises along +X. */
  slope(degrees, options) {
    const position = [sin(degrees) / 2, -cos(degrees) / 2, 0];
    return this.collider({ box: [400, 1, 400], position, rotation: rotationAbout('z', degrees), ...options });
  }

  /** Stairs that rise along +X from x = 0, up to a landing 30 m long. */
  stairs(rise, tread, count) {
    return times(count, (i) => this.box([i * tread, -1, -5], [count * tread + 30, (i + 1) * rise, 5]));
  }

  /** A kinematic collider. `poseAt(time)` returns `[position]` or `[position, rotation]`. */
  mover(options, poseAt) {
    const [position, rotation] = poseAt(this.time);
    const eid = this.collider({ ...options, position, rotation, kinematic: true });
    this.#movers.push(() => moveCollider(this.world, eid, ...poseAt(this.time)));
    return eid;
  }

  /** A kinematic box between two corners, displaced by `offsetAt(time)`. */
  movingBox(min, max, offsetAt) {
    const { box, position } = boxBetween(min, max);
    return this.mover({ box }, (time) => [offsetAt(time).map((offset, i) => position[i] + offset)]);
  }

  /** Adds a character. The options other than `radius`, `height` and `mode` are its profile. */
  spawn(position, { radius, height, mode, ...settings } = {}) {
    const { world } = this;
    const profile = Object.keys(settings).length > 0 ? defineProfile(world, settings) : 0;
    const eid = addCharacter(world, addEntity(world), { position, radius, height, profile });
    if (mode !== undefined) setMode(world, eid, mode);
    return new Actor(this, eid);
  }

  /** Launches a small sphere from its centre. It flies straight, and stops at its first hit. */
  shoot([x, y, z], velocity, settings) {
    const shot = this.spawn([x, y - SHOT_RADIUS, z], {
      radius: SHOT_RADIUS,
      height: 2 * SHOT_RADIUS,
      mode: Mode.Projectile,
      projectileGravityScale: 0,
      bounces: false,
      ...settings,
    });
    launch(this.world, shot.eid, velocity);
    return shot.keepHits();
  }

  /** The height of the highest surface within 20 m of y = 0, or undefined. */
  topAt(x, z) {
    return raycast(this.world, [x, 20, z], [0, -1, 0], 40)?.point[1];
  }

  /** Advances the clock and the movers by one tick. Pass it to `updateCharacters` to drive the stage by frames. */
  beforeTick = () => {
    this.time += 1 / this.hz;
    for (const move of this.#movers) move();
  };

  tick() {
    this.beforeTick();
    stepCharacters(this.world);
    for (const event of readEvents(this.world)) {
      if (event.type !== EventType.Hit || this.keepsHitsOf.has(event.entity)) this.events.push(event);
    }
    for (const act of this.afterTick) act();
  }

  /** Runs at least one tick. `each` is called after every tick, and ends the run by returning true. */
  run(seconds, each) {
    const ticks = Math.max(Math.round(seconds * this.hz), 1);
    for (let i = 0; i < ticks; i++) {
      this.tick();
      if (each?.() === true) return;
    }
  }

  /** Runs, and returns the greatest value that `measure` had after a tick. */
  peak(seconds, measure) {
    let greatest = -Infinity;
    this.run(seconds, () => {
      greatest = Math.max(greatest, measure());
    });
    return greatest;
  }

  /** Makes an actor jump, and returns the seconds until it is grounded again, or 5 if it never is. */
  flightTime(actor) {
    const start = this.time;
    actor.jump();
    this.run(5, () => actor.grounded);
    return this.time - start;
  }

  /** Runs, and returns the length of an actor's path. */
  pathLength(actor, seconds, each) {
    let last = actor.position;
    let length = 0;
    this.run(seconds, () => {
      length += distance(last, actor.position);
      last = actor.position;
      each?.();
    });
    return length;
  }
}

/** Returns a function that gives the change in `measure` since its last call. */
export function changeOf(measure) {
  let last = measure();
  return () => {
    const before = last;
    last = measure();
    return last - before;
  };
}
