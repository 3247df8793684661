// Characters who wander over a level or chase one of their number, and come back when they fall out of it.
import { addEntity } from 'bitecs';
import { addCharacter, type CharacterWorld, defineProfile, stepCharacters, teleport } from 'bitecs-character';
import { mean, sort } from 'd3-array';
import { vec3 } from 'gl-matrix';
import type { Point } from '../levels/level';
import { TICKS_PER_SECOND } from './arena';
import { createRandom } from './random';
import type { Site } from './spots';

export interface Behaviour {
  collide: boolean;
  avoid: boolean;
  /** The first character wanders, and the rest run straight at that one. */
  chase: boolean;
}

/** Characters who heed each other need a spot each. */
export const roomIn = ({ spots }: Site, { collide, avoid }: Behaviour): number =>
  collide || avoid ? spots.length : Infinity;

/** Metres a second: the default top speed. */
export const SPEED = 5;
/** How long a character keeps its heading. */
const TURN_TICKS = 1.5 * TICKS_PER_SECOND;
/** Metres below the level's lowest point at which a character has fallen out. */
const FALL_DEPTH = 2;
/** Metres a second. A slower character is blocked. */
const BLOCKED_SPEED = 1;
/** Radians. Turns by the golden angle soon try every way out, where chance could keep facing a corner. */
const BLOCKED_TURN = Math.PI * (3 - Math.sqrt(5));

/** The spot nearest to the level's middle, and then the others by their distance from that spot. */
function fromTheMiddle(spots: Point[]): Point[] {
  const nearestTo = (point: Point): Point[] => sort(spots, (spot) => vec3.squaredDistance(spot, point));
  const middle = [0, 1, 2].map((axis) => mean(spots, (spot) => spot[axis])) as Point;
  return nearestTo(nearestTo(middle)[0]);
}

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
    private readonly behaviour: Behaviour,
  ) {
    const { collide, avoid, chase } = behaviour;
    const starts = chase ? fromTheMiddle(site.spots) : site.spots;
    const profile = defineProfile(world, { characterCollision: collide, avoidance: avoid });
    this.ids = Array.from({ length: count }, (_, i) =>
      addCharacter(world, addEntity(world), { position: starts[i % starts.length], profile }),
    );
    for (const id of this.ids) this.turn(id);
  }

  step(): void {
    const { y } = this.world.characters.Position;
    const lowest = this.site.level.bounds.min[1] - FALL_DEPTH;
    this.ticks++;
    const [quarry] = this.ids;
    for (const id of this.ids) {
      if (this.behaviour.chase && id !== quarry) this.seek(id, quarry);
      else if ((this.ticks + id) % TURN_TICKS === 0) this.turn(id);
      if (y[id] >= lowest) continue;
      this.onFall(id);
      this.respawn(id);
    }
    stepCharacters(this.world);
  }

  respawn(id: number): void {
    const { spots } = this.site;
    this.place(id, spots[Math.floor(this.random() * spots.length)]);
  }

  place(id: number, spot: Point): void {
    const { Velocity } = this.world.characters;
    teleport(this.world, id, spot);
    Velocity.x[id] = Velocity.y[id] = Velocity.z[id] = 0;
  }

  positionOf(id: number): Point {
    const { x, y, z } = this.world.characters.Position;
    return [x[id], y[id], z[id]];
  }

  private seek(id: number, quarry: number): void {
    const { Input, Position } = this.world.characters;
    // The library shortens any input to length 1.
    Input.x[id] = Position.x[quarry] - Position.x[id];
    Input.z[id] = Position.z[quarry] - Position.z[id];
  }

  private turn(id: number): void {
    const { Input, Velocity } = this.world.characters;
    const blocked = this.ticks > 0 && Math.hypot(Velocity.x[id], Velocity.z[id]) < BLOCKED_SPEED;
    const heading = blocked ? Math.atan2(Input.z[id], Input.x[id]) + BLOCKED_TURN : 2 * Math.PI * this.random();
    Input.x[id] = Math.cos(heading);
    Input.z[id] = Math.sin(heading);
  }
}
