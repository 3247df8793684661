// Sends each wave in from the field's edge, once the last one is nearly dead.
import { overlap } from 'bitecs-character';
import { vec3 } from 'gl-matrix';
import { addEnemy, KINDS } from './enemies';
import { HALF_FIELD } from './level';
import { centreOf, type Game, type Vector } from './state';

/** How many enemies each wave brings the field up to. */
export const WAVES = [150, 400, 1000, 2500, 5000, 10_000];
/** The share of a wave that may be left when the next begins. */
const STRAGGLERS = 0.1;
const TRIES_PER_TICK = 120;
/** Metres: enemies appear in a band along the walls, but not this near to the hero. */
const BAND = 18;
const SAFE_DISTANCE = 22;

export type Waves = ReturnType<typeof createWaves>;

/** `number` counts from 1. */
export const createWaves = (number: number) => ({ number, waiting: WAVES[number - 1], tries: 0 });

export function runWaves(game: Game): void {
  const { waves, enemies } = game;
  for (let i = 0; i < TRIES_PER_TICK && waves.waiting > 0; i++) trySpawn(game);
  const isNearlyDead = waves.waiting === 0 && enemies.alive <= STRAGGLERS * WAVES[waves.number - 1];
  if (!isNearlyDead || waves.number === WAVES.length) return;
  waves.number++;
  waves.waiting = WAVES[waves.number - 1] - enemies.alive;
}

export const isCleared = ({ waves, enemies }: Game) => waves.waiting === 0 && enemies.alive === 0;

function trySpawn(game: Game): void {
  const { world, waves, hero } = game;
  const kind = waves.waiting % 50 === 0 ? 2 : Number(waves.waiting % 4 === 0);
  const { radius, height } = KINDS[kind];
  const position = placeInBand(waves.tries++);
  if (vec3.distance(position, centreOf(world, hero.eid)) < SAFE_DISTANCE) return;
  if (overlap(world, { position, radius, height }, { characters: -1 }).length > 0) return;
  addEnemy(game, kind, position);
  waves.waiting--;
}

/** Steps of an irrational size never repeat, so the places spread evenly with no random numbers. */
function placeInBand(index: number): Vector {
  const loop = (index * Math.PI) % 4;
  const side = Math.floor(loop);
  const reach = HALF_FIELD - BAND * ((index * Math.SQRT2) % 1);
  const along = (2 * (loop - side) - 1) * reach;
  const across = side % 2 ? reach : -reach;
  return side < 2 ? [along, 0.01, across] : [across, 0.01, along];
}
