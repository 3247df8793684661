// Three kinds of enemy. All follow one goal, so none of them needs code to move.
import { addComponent, addEntity, removeEntity } from 'bitecs';
import {
  addCharacter,
  type CharacterWorld,
  defineGoal,
  defineProfile,
  EventType,
  readEvents,
  setGoal,
} from 'bitecs-character';
import { centreOf, type Game, type Vector } from './state';

export const ENEMY_LAYER = 2;

/** From the smallest. `bite` is health a second. Each kind is also the bitECS tag of its enemies. */
export const KINDS = [
  { radius: 0.25, height: 1, health: 1, bite: 3, movement: { maxSpeed: 5, mass: 25 } },
  { radius: 0.35, height: 1.6, health: 3, bite: 6, movement: { maxSpeed: 4, mass: 70 } },
  { radius: 0.7, height: 2.8, health: 30, bite: 20, movement: { maxSpeed: 3.2, mass: 500 } },
];

export type Enemies = ReturnType<typeof createEnemies>;

export function createEnemies(world: CharacterWorld, hero: number, maxEntities: number) {
  const shared = { characterLayers: ENEMY_LAYER, gravity: 28, hitEvents: false };
  return {
    goal: defineGoal(world, { target: hero, stopWithin: 0.7 }),
    profiles: KINDS.map(({ movement }) => defineProfile(world, { ...shared, ...movement })),
    kind: new Uint8Array(maxEntities),
    health: new Float32Array(maxEntities),
    alive: 0,
    slain: 0,
  };
}

export function addEnemy({ world, enemies }: Game, kind: number, position: Vector): number {
  const { radius, height, health } = KINDS[kind];
  const eid = addCharacter(world, addEntity(world), { position, radius, height, profile: enemies.profiles[kind] });
  addComponent(world, eid, KINDS[kind]);
  setGoal(world, eid, enemies.goal);
  enemies.kind[eid] = kind;
  enemies.health[eid] = health;
  enemies.alive++;
  return eid;
}

/** Returns whether the enemy survives. */
export function hurtEnemy({ world, enemies, effects }: Game, eid: number, damage: number): boolean {
  enemies.health[eid] -= damage;
  if (enemies.health[eid] > 0) return true;
  effects.push({ type: 'death', at: centreOf(world, eid), kind: enemies.kind[eid] });
  removeEntity(world, eid);
  enemies.alive--;
  enemies.slain++;
  return false;
}

export function killCrushed(game: Game): void {
  for (const { entity } of readEvents(game.world, EventType.Crushed)) {
    // Only a living enemy has health here.
    if (game.enemies.health[entity] > 0) hurtEnemy(game, entity, Infinity);
  }
}
