// How the hero moves, and how it is hurt.
import { addEntity } from 'bitecs';
import { addCharacter, addMotionSource, type CharacterWorld, defineProfile, overlap } from 'bitecs-character';
import { vec3 } from 'gl-matrix';
import { ENEMY_LAYER, KINDS } from './enemies';
import { START } from './level';
import { type Command, centreOf, type Game, type Vector } from './state';

export const MAX_HEALTH = 100;
export const DASH = { speed: 30, seconds: 0.25, cooldown: 1 };
const RUN_SPEED = 8;
const CAPSULE = { radius: 0.4, height: 1.8 };
/** An enemy bites if it touches this capsule, which reaches down to those below a crate. */
const BITE_ZONE = { radius: 0.7, height: 2.8 };
/** Health a second. */
const HEALING = 3;
const CRUSHING = 20;

export type Hero = ReturnType<typeof createHero>;

export function createHero(world: CharacterWorld) {
  const profile = defineProfile(world, {
    maxSpeed: RUN_SPEED,
    acceleration: 70,
    airControl: 0.6,
    gravity: 28,
    jumpSpeed: 9,
    maxJumps: 2,
    yawRateDegrees: 1080,
    faceControl: true,
    pushesCharacters: true,
    mass: 200,
  });
  return {
    eid: addCharacter(world, addEntity(world), { position: START, ...CAPSULE, profile }),
    /** The direction in which the hero last ran. */
    heading: [0, 0, 1] as Vector,
    health: MAX_HEALTH,
    isHurt: false,
    dashedAt: -Infinity,
  };
}

export function moveHero(game: Game, { x, z, jump, dash }: Command): void {
  const { world, hero, time } = game;
  const { Input } = world.characters;
  Input.x[hero.eid] = x;
  Input.z[hero.eid] = z;
  Input.jump[hero.eid] = Number(jump);
  if (x !== 0 || z !== 0) vec3.normalize(hero.heading, [x, 0, z]);
  face(game, hero.heading);
  if (dash && time >= hero.dashedAt + DASH.cooldown) startDash(game);
  if (isDashing(game)) game.effects.push({ type: 'dash', at: centreOf(world, hero.eid) });
}

export function face({ world, hero }: Game, [x, , z]: Vector): void {
  world.characters.Input.yaw[hero.eid] = Math.atan2(x, z);
}

function startDash({ world, hero, time }: Game): void {
  hero.dashedAt = time;
  addMotionSource(world, hero.eid, {
    velocity: vec3.scale([0, 0, 0], hero.heading, DASH.speed),
    seconds: DASH.seconds,
    finishSpeed: RUN_SPEED,
    characters: 'pass',
  });
}

const isDashing = ({ hero, time }: Game) => time < hero.dashedAt + DASH.seconds;

export function hurtHero(game: Game, seconds: number): void {
  const { world, hero, enemies } = game;
  const [x, y, z] = centreOf(world, hero.eid);
  const zone = { ...BITE_ZONE, position: [x, y - CAPSULE.height / 2 - BITE_ZONE.radius, z] };
  const biters = overlap(world, zone, { mask: 0, characters: ENEMY_LAYER });
  const bites = biters.reduce((sum, eid) => sum + KINDS[enemies.kind[eid]].bite, 0);
  const harm = bites + CRUSHING * world.characters.Contacts.crushed[hero.eid];
  hero.isHurt = harm > 0 && !isDashing(game);
  hero.health = Math.min(hero.health + (hero.isHurt ? -harm : HEALING) * seconds, MAX_HEALTH);
}
