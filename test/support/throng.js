// Many characters in one world, with ways to steer and to judge them.
import { addEntity } from 'bitecs';
import { addCharacter, defineProfile, stepCharacters } from '../../src/index.ts';
import { addMesh, newWorld } from './scene.js';
import { floor } from './shapes.js';

/** Each of `characters` is the options of `addCharacter`, with settings in place of a profile. */
export function createThrong(characters, { meshes = [floor(200)], settings, options } = {}) {
  const world = newWorld({ maxEntities: characters.length + 100, ...options });
  for (const mesh of meshes) addMesh(world, mesh);
  const usual = defineProfile(world, settings);
  const eids = characters.map(({ profile, ...character }) =>
    addCharacter(world, addEntity(world), {
      ...character,
      profile: profile ? defineProfile(world, { ...settings, ...profile }) : usual,
    }),
  );
  const { Position, Input, Capsule } = world.characters;
  const places = () => eids.map((eid) => ({ x: Position.x[eid], y: Position.y[eid], z: Position.z[eid] }));

  return {
    ...world.characters,
    world,
    eids,
    places,

    /** `steer(place, index)` gives each one's input as [x, z]. */
    step(steer) {
      if (steer) for (const [i, place] of places().entries()) [Input.x[eids[i]], Input.z[eids[i]]] = steer(place, i);
      stepCharacters(world);
      return places();
    },

    /** The deepest that any two upright capsules are in one another. Negative if all are apart. */
    worstOverlap() {
      const all = places().map((place, i) => ({
        ...place,
        radius: Capsule.radius[eids[i]],
        height: Capsule.height[eids[i]],
      }));
      all.sort((a, b) => a.x - b.x);
      const widest = Math.max(...all.map(({ radius }) => radius));
      let worst = -Infinity;
      all.forEach((a, i) => {
        for (let j = i + 1; j < all.length && all[j].x - a.x < 2 * widest + 0.5; j++) {
          const b = all[j];
          const above = Math.max(
            a.y + a.radius - (b.y + b.height - b.radius),
            b.y + b.radius - (a.y + a.height - a.radius),
            0,
          );
          worst = Math.max(worst, a.radius + b.radius - Math.hypot(a.x - b.x, above, a.z - b.z));
        }
      });
      return worst;
    },
  };
}

/** Full input towards a goal, easing off over the last metre. */
export function towards({ x, z }, [goalX, goalZ]) {
  const distance = Math.max(Math.hypot(goalX - x, goalZ - z), 1);
  return [(goalX - x) / distance, (goalZ - z) / distance];
}
