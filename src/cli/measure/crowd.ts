// Characters who wander over a level, and come back when they fall out of it.
import { addEntity } from 'bitecs';
import { addCharacter, type CharacterWorld, defineProfile, stepCharacters, teleport } from 'bitecs-character';
import type { Point } from '../levels/level';
import { TICKS_PER_SECOND } from './arena';
import { createRandom } from './random';
import type { Site } from './spots';

export interface Behaviour {
  collide: boolean;
  avoid: boolean;
}

export const ALONE: Behaviour = { collide: false, avoid: false };

/** How long a character keeps its heading. */
const TURN_TICKS = 1.5 * TICKS_PER_SECOND;
/** Metres below the level's lowest point at which a character has fallen out. */
const FALL_DEPTH = 2;
/** Metres a second. A slower character is blocked. */
const BLOCKED_SPEED = 1;
/** Radians. Turns by the golden angle soon try every way out, where chance could keep facing a corner. */
const BLOCKED_TURN = Math.PI * (3 - Math.sqrt(5));

export class Crowd {
  readonly ids: number[];
  /** Called before a character who has fallen out is put back. */
  onFall: (id: number) => void = () => {};
  private readonly random = createRandom();
  private ticks = 0;

  constructor(
    readonly world: CharacterWorld,
    private readonly site: Site,
    count: number,
    { collide, avoid }: Behaviour,
  ) {
    const profile = defineProfile(world, { characterCollision: collide, avoidance: avoid });
    this.ids = Array.from({ length: count }, (_, i) =>
      addCharacter(world, addEntity(world), { position: site.spots[i % site.spots.length], profile }),
    );
    for (const id of this.ids) this.turn(id);
  }

  step(): void {
    const { y } = this.world.characters.Position;
    const lowest = this.site.level.bounds.min[1] - FALL_DEPTH;
    this.ticks++;
    for (const id of this.ids) {
      if ((this.ticks + id) % TURN_TICKS === 0) this.turn(id);
      if (y[id] >= lowest) continue;
      this.onFall(id);
      this.respawn(id);
    }
    stepCharacters(this.world);
  }

  respawn(id: number, spots = this.site.spots): void {
    const { Velocity } = this.world.characters;
    teleport(this.world, id, spots[Math.floor(this.random() * spots.length)]);
    Velocity.x[id] = Velocity.y[id] = Velocity.z[id] = 0;
  }

  positionOf(id: number): Point {
    const { x, y, z } = this.world.characters.Position;
    return [x[id], y[id], z[id]];
  }

  private turn(id: number): void {
    const { Input, Velocity } = this.world.characters;
    const blocked = this.ticks > 0 && Math.hypot(Velocity.x[id], Velocity.z[id]) < BLOCKED_SPEED;
    const heading = blocked ? Math.atan2(Input.z[id], Input.x[id]) + BLOCKED_TURN : 2 * Math.PI * this.random();
    Input.x[id] = Math.cos(heading);
    Input.z[id] = Math.sin(heading);
  }
}
