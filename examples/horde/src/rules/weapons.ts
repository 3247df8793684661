// A gun that fires a fan of rays, and a bomb that flies as a projectile.
import { addEntity, removeEntity } from 'bitecs';
import {
  addCharacter,
  addMotionSource,
  type CharacterWorld,
  defineProfile,
  findCharacters,
  launch,
  Mode,
  raycast,
  setMode,
} from 'bitecs-character';
import { vec3 } from 'gl-matrix';
import { ENEMY_LAYER, hurtEnemy } from './enemies';
import { face } from './hero';
import { type Command, centreOf, type Game, type Vector } from './state';

/** `spread` is the metres between two rays, for each metre that they go. */
const GUN = { range: 26, cooldown: 0.08, damage: 1, spread: 0.06 };
/** Damage falls from its full amount at the centre to none at the radius. The knock-back fades to nothing. */
export const BLAST = { radius: 7, damage: 6, cooldown: 1.5, knockBack: { speed: 20, seconds: 0.4 } };
const BOMB = { radius: 0.2, gravity: 28, range: 16, flightSeconds: 0.7 };

export type Weapons = ReturnType<typeof createWeapons>;

export function createWeapons(world: CharacterWorld) {
  return {
    bombProfile: defineProfile(world, { gravity: BOMB.gravity, bounces: false, characterCollision: false }),
    bombs: new Set<number>(),
    shotAt: -Infinity,
    threwAt: -Infinity,
  };
}

const between = (from: Vector, to: Vector) => vec3.subtract([0, 0, 0], to, from) as Vector;
const along = (from: Vector, way: Vector, scale: number) => vec3.scaleAndAdd([0, 0, 0], from, way, scale) as Vector;

export function attack(game: Game, command: Command): void {
  if (!command.shoot && !command.blast) return;
  const { world, hero, weapons, time } = game;
  const from = centreOf(world, hero.eid);
  const offset = between(from, command.aim ?? chooseTarget(game, from));
  if (vec3.length(offset) === 0) return;
  face(game, offset);
  if (command.shoot && time >= weapons.shotAt + GUN.cooldown) shoot(game, from, offset);
  if (command.blast && time >= weapons.threwAt + BLAST.cooldown) throwBomb(game, from, offset);
}

/** The nearest enemy in sight, or else a point ahead. */
function chooseTarget({ world, hero }: Game, from: Vector): Vector {
  const nearest = findCharacters(world, from, GUN.range, { characters: ENEMY_LAYER, limit: 32 });
  const target = nearest.map((eid) => centreOf(world, eid)).find((centre) => isInSight(world, from, centre));
  return target ?? along(from, hero.heading, BOMB.range);
}

function isInSight(world: CharacterWorld, from: Vector, to: Vector): boolean {
  const distance = vec3.distance(from, to);
  return distance === 0 || raycast(world, from, between(from, to), distance) === null;
}

/** Each wave adds a ray on either side. */
function shoot(game: Game, from: Vector, offset: Vector): void {
  const { world, weapons, waves, effects } = game;
  weapons.shotAt = game.time;
  for (let ray = 1 - waves.number; ray < waves.number; ray++) {
    const way = along(offset, [offset[2], 0, -offset[0]], ray * GUN.spread);
    vec3.normalize(way, way);
    const hit = raycast(world, from, way, GUN.range, { characters: ENEMY_LAYER });
    effects.push({ type: 'shot', from, at: hit?.point ?? along(from, way, GUN.range) });
    if (hit?.isCharacter) hurtEnemy(game, hit.collider, GUN.damage);
  }
}

function throwBomb({ world, weapons, time }: Game, position: Vector, offset: Vector): void {
  const { radius, gravity, range, flightSeconds } = BOMB;
  const bomb = addCharacter(world, addEntity(world), {
    position,
    radius,
    height: 2 * radius,
    profile: weapons.bombProfile,
  });
  // The arc that passes through the target after `flightSeconds`.
  const rise: Vector = [0, (gravity * flightSeconds) / 2, 0];
  setMode(world, bomb, Mode.Projectile);
  launch(world, bomb, along(rise, offset, Math.min(range / vec3.length(offset), 1) / flightSeconds));
  weapons.bombs.add(bomb);
  weapons.threwAt = time;
}

export function burstBombs(game: Game): void {
  const { world, weapons } = game;
  for (const bomb of weapons.bombs) {
    if (!world.characters.MovementMode.resting[bomb]) continue;
    blast(game, centreOf(world, bomb));
    weapons.bombs.delete(bomb);
    removeEntity(world, bomb);
  }
}

function blast(game: Game, at: Vector): void {
  const { world } = game;
  const { speed, seconds } = BLAST.knockBack;
  game.effects.push({ type: 'blast', at });
  for (const eid of findCharacters(world, at, BLAST.radius, { characters: ENEMY_LAYER })) {
    const centre = centreOf(world, eid);
    const damage = BLAST.damage * Math.max(1 - vec3.distance(at, centre) / BLAST.radius, 0);
    if (!isInSight(world, at, centre) || !hurtEnemy(game, eid, damage)) continue;
    const velocity: Vector = [centre[0] - at[0], 0, centre[2] - at[2]];
    vec3.scale(velocity, vec3.normalize(velocity, velocity), speed);
    addMotionSource(world, eid, { velocity, seconds, curve: [1, 0], horizontal: true, characters: 'push' });
  }
}
