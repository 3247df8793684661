// Sets a game up, and lists what happens in a tick. Nothing in this folder draws, so the rules run in Node too.
import { addEntity, createWorld } from 'bitecs';
import { addCollider, updateCharacters, withCharacters } from 'bitecs-character';
import { bakeNavMesh } from 'bitecs-character/recast';
import { createEnemies, KINDS, killCrushed } from './enemies';
import { createHero, hurtHero, moveHero } from './hero';
import { LEVEL } from './level';
import { createMachines, runDoor, runLift } from './machines';
import type { Command, Game } from './state';
import { createWaves, isCleared, runWaves, WAVES } from './waves';
import { attack, burstBombs, createWeapons } from './weapons';

/** The largest wave, with room for the level, the hero and its bombs. */
const MAX_ENTITIES = Math.max(...WAVES) + 200;

export async function createGame({ wave = 1, threads = 1 } = {}): Promise<Game> {
  // A machine that cannot keep up plays in slow motion, where catching up would cost it still more frames.
  const world = withCharacters(createWorld(), { maxEntities: MAX_ENTITIES, threads, maxTicksPerFrame: 3 });
  for (const box of Object.values(LEVEL).flat()) addCollider(world, addEntity(world), box);
  const { radius, height } = KINDS[KINDS.length - 1];
  await bakeNavMesh(world, { radius, height });
  const hero = createHero(world);
  return {
    world,
    time: 0,
    outcome: null,
    hero,
    weapons: createWeapons(world),
    enemies: createEnemies(world, hero.eid, MAX_ENTITIES),
    waves: createWaves(wave),
    machines: createMachines(world),
    effects: [],
  };
}

/** Plays the ticks that are due in a frame, and calls `readCommand` once for each. */
export function advance(game: Game, frameSeconds: number, readCommand: () => Command): void {
  game.effects.length = 0;
  if (!game.outcome) updateCharacters(game.world, frameSeconds, (_, seconds) => tick(game, readCommand(), seconds));
}

function tick(game: Game, command: Command, seconds: number): void {
  game.time += seconds;
  killCrushed(game);
  burstBombs(game);
  moveHero(game, command);
  attack(game, command);
  hurtHero(game, seconds);
  runDoor(game, seconds);
  runLift(game);
  runWaves(game);
  if (game.hero.health <= 0) game.outcome ??= 'lost';
  if (isCleared(game)) game.outcome ??= 'won';
}
