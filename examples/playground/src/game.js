// One world: a level, the player and the crowd.
import { addEntity, createWorld } from 'bitecs';
import {
  addVolume,
  disposeCharacters,
  getTickFraction,
  startProfiler,
  teleport,
  updateCharacters,
  updateProfile,
  withCharacters,
} from 'bitecs-character';
import { addObjectCollider, CharacterHelper, TraceHelper } from 'bitecs-character/three';
import { Group } from 'three';
import { createLadders } from '../../ladder.mjs';
import { createCrates } from './crates.js';
import { createCrowd } from './crowd.js';
import { createLifts } from './lifts.js';
import { createPlayer } from './player.js';
import { MAX_CROWD } from './settings.js';
import { release } from './stage.js';

/** The player, colliders and volumes. */
const OTHER_ENTITIES = 1000;
/** A crowd that is too large for the machine runs in slow motion, and leaves the page usable. */
const MAX_TICKS_PER_FRAME = 3;
/** Metres from the player within which characters get debug lines. */
const DEBUG_RANGE = 10;

export function createGame(level, settings, position) {
  const { threads } = settings;
  const world = withCharacters(createWorld(), {
    maxEntities: MAX_CROWD + OTHER_ENTITIES,
    maxTicksPerFrame: MAX_TICKS_PER_FRAME,
    threads,
  });
  try {
    return { world, level, threads, ...populate(world, level, settings, position) };
  } catch (error) {
    disposeCharacters(world);
    throw error;
  }
}

function populate(world, level, settings, position) {
  addObjectCollider(world, addEntity(world), level.solid);
  for (const pool of level.pools) addVolume(world, addEntity(world), { ...pool, water: true });
  const ladders = createLadders(world);
  for (const { foot, height, facing } of level.ladders) ladders.add(foot, height, facing);
  const lifts = createLifts(world, level.lifts);
  const crates = createCrates(world, level);
  const player = createPlayer(world, level, position);
  const crowd = createCrowd(world, level);
  const outlines = new CharacterHelper();
  const trace = new TraceHelper(world, player.eid);
  const object = new Group().add(lifts.object, crates.object, player.object, crowd.object, outlines, trace);

  function apply() {
    player.tune(settings.player);
    updateProfile(world, crowd.profile, settings.crowd);
    crowd.resize(settings.count);
    outlines.visible = trace.visible = settings.debug;
  }

  function startAt(start) {
    level.start = start;
    teleport(world, player.eid, start.spawn);
    crowd.resize(0);
    crowd.resize(settings.count);
  }

  /** What the trace says of the player's last tick. Standing still needs no explanation. */
  function explain() {
    return [...new Set(trace.steps.filter(({ reason }) => reason !== 'noInput').map(({ text }) => text))];
  }

  function beforeTick(_world, seconds) {
    lifts.step(seconds);
    crates.step(seconds);
    crowd.step();
  }

  function update(seconds, input, heading) {
    player.steer(input, heading);
    updateCharacters(world, seconds, beforeTick);
    ladders.update();

    const fraction = getTickFraction(world);
    lifts.draw(fraction);
    crates.draw(fraction);
    player.draw();
    crowd.draw();
    if (settings.debug) outlines.update(world, [player.eid, ...crowd.near(player.position, DEBUG_RANGE)]);
  }

  function dispose() {
    trace.dispose();
    crates.dispose();
    disposeCharacters(world);
    release(object);
  }

  apply();
  const profiler = startProfiler(world, { window: 30, spans: 0 });
  return { object, player, profiler, apply, startAt, explain, update, dispose };
}
