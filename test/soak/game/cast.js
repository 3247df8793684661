// The characters of a scene: their profiles and sizes, and where they are placed.
import { addEntity } from 'bitecs';
import * as api from 'bitecs-character';
import { times } from '../../support/shapes.js';

/** What a feature adds to some of the profiles. */
export const TRAITS = {
  pushers: (random) => ({ pushesCharacters: true, mass: random(30, 400) }),
  avoiders: () => ({ avoidance: true }),
  climbers: () => ({ standsOnCharacters: true }),
  teams: (random) => (random() < 0.5 ? { characterLayers: 2, characterMask: 1 } : { characterCollision: false }),
  builds: (random) => ({
    maxSpeed: random(1, 14),
    stepHeight: random(0, 0.6),
    maxSlopeDegrees: random(20, 65),
    walkOffLedges: random() < 0.8,
  }),
};

const SHOTS = [{ bounces: false, projectileGravityScale: 0 }, { bounces: true }, { piercesCharacters: true }];
/** Metres that a new character has to spare on every side. */
const CLEARANCE = 0.02;
/** After this many tries, a place among other characters will do. */
const PATIENCE = 30;

function defineProfiles({ world, features }, random) {
  const traits = Object.keys(TRAITS).filter((name) => features.has(name));
  const settingsOf = () => Object.assign({}, ...traits.map((name) => random() < 0.5 && TRAITS[name](random)));
  return times(4, () => api.defineProfile(world, settingsOf()));
}

/** The soak's notes on a character. Only the oracles read its times, and `dodges`: the sources that pass through others. */
function createMember({ world }, profile, isShot) {
  const settings = api.getProfile(world, profile);
  return { eid: addEntity(world), profile, settings, isShot, lives: 0, placedAt: 0, disturbedAt: 0, dodges: new Set() };
}

export function createCast(game, random, count) {
  const profiles = defineProfiles(game, random);
  const shots = SHOTS.map((settings) => api.defineProfile(game.world, { mass: 1, ...settings }));
  const shotCount = game.features.has('shots') ? Math.ceil(count / 25) : 0;
  return times(count, (i) =>
    i < count - shotCount
      ? createMember(game, random.pick(profiles), false)
      : createMember(game, shots[i % shots.length], true),
  );
}

function chooseSize({ features }, { isShot }, random) {
  if (!isShot && !features.has('sizes')) return { radius: 0.35, height: 1.8 };
  const radius = isShot ? random(0.03, 0.15) : 0.12 + 0.58 * random() ** 2;
  return { radius, height: 2 * radius + (isShot || random() < 0.1 ? 0 : random(0, 1.6)) };
}

/** A place in the room's axes where a capsule is clear of the level and, if it is `choosy`, of other characters. */
export function findPlace({ room, world }, random, { radius, height }, choosy = true) {
  const { min, max } = room.bounds;
  for (let tries = 0; ; tries++) {
    const [x, y, z] = [random(min[0] + 1, max[0] - 1), 0.1 + 4 * random() ** 4, random(min[2] + 1, max[2] - 1)];
    if (room.halved && Math.abs(x) < 1) continue;
    const capsule = {
      position: room.toWorld([x, y - CLEARANCE, z]),
      radius: radius + CLEARANCE,
      height: height + 2 * CLEARANCE,
      up: room.toWorld([0, 1, 0]),
    };
    const characters = choosy && tries < PATIENCE ? -1 : 0;
    // The query sees moving colliders where the last tick left them, and the oracle where the next will take them.
    if (api.overlap(world, capsule, { characters }).length > 0) continue;
    if (room.solids.penetration(x, y - CLEARANCE, z, capsule.radius, capsule.height) <= 0) return [x, y, z];
  }
}

/** Starts a character afresh. A shot is fired at once. */
export function spawn(game, member, random) {
  const { world, room, features } = game;
  const { eid, profile } = member;
  const size = chooseSize(game, member, random);
  api.addCharacter(world, eid, { position: room.toWorld(findPlace(game, random, size)), profile, ...size });
  if (room.turned || features.has('gravities'))
    api.setGravity(world, eid, room.toWorld([0, features.has('gravities') ? -random(2, 30) : -9.81, 0]));
  member.placedAt = member.disturbedAt = game.time;
  member.dodges.clear();
  member.lives++;
  if (!member.isShot) return;
  const speed = 3 * 100 ** random();
  api.setMode(world, eid, api.Mode.Projectile);
  api.launch(world, eid, room.toWorld([random(-speed, speed), random(-0.2, 0.2) * speed, random(-speed, speed)]));
}
