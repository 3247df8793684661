// One seeded scene. Each takes a random part of the features, since a fault that needs few is hidden by many.
import { createWorld } from 'bitecs';
import * as api from 'bitecs-character';
import { createRandom } from '../../support/random.js';
import { times } from '../../support/shapes.js';
import { randomRotation } from '../../support/soup.js';
import { buildArena, FURNITURE } from './arena.js';
import { createCast, spawn, TRAITS } from './cast.js';
import { Room, UNTURNED } from './room.js';
import { buildRubble } from './rubble.js';
import { ACTS, act } from './script.js';

const OPTIONAL = [
  ...[FURNITURE, TRAITS, ACTS].flatMap(Object.keys),
  ...['sizes', 'gravities', 'shots', 'goals', 'rally', 'aura'],
];
/** What every scene in the rubble has. */
const ROUGH = ['rubble', 'sizes', 'builds', 'gravities', 'jumps', 'crouches', 'launches', 'modes', 'deaths'];
/** Shapes, and the entity 0 that nothing uses. */
const OTHER_ENTITIES = 50;

function createDice(seed) {
  const random = createRandom(seed);
  random.pick = (list) => list[Math.floor(random(0, list.length))];
  return random;
}

function chooseFeatures(seed, random) {
  const share = random(0.1, 0.6);
  const features = OPTIONAL.filter((name) => random() < (name === 'rally' ? 0.35 : share));
  if (random() < 0.15) features.push('turned');
  if (random() < 0.15) features.push('uneven');
  if (seed % 4 !== 0) return new Set(features);
  const rough = [...ROUGH, ...['turned', 'uneven'].filter(() => random() < 0.5)];
  return new Set([...rough, ...features.filter((name) => !(name in FURNITURE))]);
}

/** The time at which each tick ends. */
function createClock(features, random, ticks) {
  const steady = 1 / random.pick([60, 60, 60, 60, 30, 120]);
  const uneven = () => (random() < 0.02 ? random(0.05, 0.25) : random(0.002, 0.04));
  let time = 0;
  return times(ticks, () => {
    const seconds = features.has('uneven') ? uneven() : steady;
    time += seconds;
    return { time, seconds };
  });
}

function chooseRallyPoints({ bounds: { max } }, random) {
  // Many are beyond a wall, so that the crowd jams against it.
  const spot = () => [1.2 * random(-max[0], max[0]), 0, 1.2 * random(-max[2], max[2])];
  return times(8, spot).flatMap((point) => [point, random() < 0.5 ? point : spot()]);
}

function defineGoals({ world, room, features, cast, rallyPoints }) {
  if (!features.has('goals') || !room.hasNavMesh) return [];
  return [cast[0].eid, rallyPoints[0]].map((target) => api.defineGoal(world, { target }));
}

/** `options` go to `withCharacters`. A list of `features` replaces those that the seed would choose. */
export function createGame({ seed, ticks, features: given }, options) {
  const random = createDice(Math.imul(seed, 0x2c1b3c6d));
  const chosen = chooseFeatures(seed, random);
  const features = given ? new Set(given) : chosen;
  const count = features.has('rubble') ? 40 : Math.round(40 + 240 * random() ** 2);
  const world = api.withCharacters(createWorld(), { maxEntities: count + OTHER_ENTITIES, ...options });
  const room = new Room(world, features.has('turned') ? randomRotation(random) : UNTURNED);
  (features.has('rubble') ? buildRubble : buildArena)(room, random, features);
  room.finish();

  const game = { world, room, features, time: 0, seconds: 0, rallyPoints: chooseRallyPoints(room, random) };
  game.cast = createCast(game, random, count);
  game.walkers = game.cast.filter(({ isShot }) => !isShot);
  game.shots = game.cast.filter(({ isShot }) => isShot);
  for (const member of game.cast) spawn(game, member, random);
  game.goals = defineGoals(game);
  if (features.has('aura')) room.addVolume({ sphere: 2 }, [0, 0, 0], { parent: game.cast[0].eid });

  const clock = createClock(features, random, ticks);
  game.play = (tick) => {
    Object.assign(game, clock[tick]);
    act(game, tick, createDice(Math.imul(seed, 0x297a2d39) + Math.imul(tick + 1, 0x632be5ab)));
    api.stepCharacters(world, game.seconds);
  };
  return game;
}
