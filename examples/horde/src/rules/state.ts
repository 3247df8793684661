// What the rules share, and all that the drawing reads.
import type { CharacterWorld } from 'bitecs-character';
import type { Enemies } from './enemies';
import type { Hero } from './hero';
import type { Machines } from './machines';
import type { Waves } from './waves';
import type { Weapons } from './weapons';

export type Vector = [x: number, y: number, z: number];

/** What the player asks for in one tick. */
export interface Command {
  /** The way to run, along the world's axes. */
  x: number;
  z: number;
  /** The point to attack. With null, the hero picks the nearest enemy. */
  aim: Vector | null;
  jump: boolean;
  dash: boolean;
  shoot: boolean;
  blast: boolean;
}

/** Something to show, which changes nothing in the game. */
export type Effect =
  | { type: 'shot'; from: Vector; at: Vector }
  | { type: 'death'; at: Vector; kind: number }
  | { type: 'blast' | 'dash'; at: Vector };

export interface Game {
  world: CharacterWorld;
  /** Seconds of play. */
  time: number;
  outcome: 'won' | 'lost' | null;
  hero: Hero;
  weapons: Weapons;
  enemies: Enemies;
  waves: Waves;
  machines: Machines;
  /** The effects of the last frame. */
  effects: Effect[];
}

export function centreOf({ characters: { Position, Capsule } }: CharacterWorld, eid: number): Vector {
  return [Position.x[eid], Position.y[eid] + Capsule.height[eid] / 2, Position.z[eid]];
}
