// Sends each wave in from the field's edge, once the last one is nearly dead.
import { findCharacters } from 'bitecs-character';
import { addEnemy, KINDS } from './enemies';
import { HALF_FIELD } from './level';
import type { Game, Vector } from './state';

/** How many enemies each wave brings the field up to. */
export const WAVES = [150, 400, 1000, 2500, 5000, 10_000];
/** The share of a wave that may be left when the next begins. */
const STRAGGLERS = 0.1;
const MAX_SPAWNS_PER_TICK = 20;
/** Steps of this share of a loop spread evenly along it, however many there are. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export type Waves = ReturnType<typeof createWaves>;

/** `number` counts from 1. */
export const createWaves = (number: number) => ({ number, waiting: WAVES[number - 1], tries: 0 });

export function runWaves(game: Game): void {
  const { waves, enemies } = game;
  for (let i = 0; i < MAX_SPAWNS_PER_TICK && waves.waiting > 0; i++) trySpawn(game);
  const isNearlyDead = waves.waiting === 0 && enemies.alive <= STRAGGLERS * WAVES[waves.number - 1];
  if (!isNearlyDead || waves.number === WAVES.length) return;
  waves.number++;
  waves.waiting = WAVES[waves.number - 1] - enemies.alive;
}

export const isCleared = ({ waves, enemies }: Game) => waves.waiting === 0 && enemies.alive === 0;

function trySpawn(game: Game): void {
  const { world, waves } = game;
  const kind = waves.waiting % 50 === 0 ? 2 : Number(waves.waiting % 4 === 0);
  const [x, y, z] = placeOnEdge(waves.tries++);
  if (findCharacters(world, [x, 0.5, z], KINDS[kind].radius, { limit: 1 }).length > 0) return;
  addEnemy(game, kind, [x, y, z]);
  waves.waiting--;
}

function placeOnEdge(index: number): Vector {
  const loop = 4 * ((index * GOLDEN_RATIO) % 1);
  const side = Math.floor(loop);
  const reach = HALF_FIELD - 1 - (index % 5);
  const along = (2 * (loop - side) - 1) * reach;
  const across = side % 2 ? reach : -reach;
  return side < 2 ? [along, 0.01, across] : [across, 0.01, along];
}
