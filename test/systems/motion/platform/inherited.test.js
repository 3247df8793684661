import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addImpulse, addMotionSource, addRootMotion, launch, moveCollider } from '../../../../src/index.ts';
import { distance } from '../../../support/layout.js';
import { between, forAll, oneOf } from '../../../support/property.js';
import { createRandom } from '../../../support/random.js';
import { RADIUS, SKIN } from '../../../support/scene.js';
import { times } from '../../../support/shapes.js';
import { createStage } from '../../../support/stage.js';

const SCRIPT_SECONDS = 3;
/** The deck starts to move once the character stands on it. */
const START = 0.2;

const ACTS = [
  ({ hero }) => hero.jump(),
  ({ hero }) => hero.jump(),
  ({ hero }, [x, , z]) => hero.hold(x, 0, z),
  ({ hero }, [x, , z]) => hero.hold(x, 0, z),
  ({ hero }, [x]) => hero.crouch(x > 0),
  ({ world, hero }, [x, , z]) =>
    addMotionSource(world, hero.eid, { velocity: [6 * x, 0, 6 * z], seconds: 0.2, additive: x > z }),
  ({ world, hero }, [x, , z]) => addRootMotion(world, hero.eid, [0.05 * x, 0, 0.05 * z]),
  ({ world, hero }, [x, y, z]) =>
    launch(world, hero.eid, [3 * x, 3 + y, 3 * z], { replaceHorizontal: x > 0, replaceVertical: true }),
  ({ world, hero }, [x, , z]) => addImpulse(world, hero.eid, [100 * x, 200, 100 * z]),
];

/** Plays a random script on a deck with a wall, a step, a roof and a trigger. The results are as seen from the deck. */
function play({ seed, hz }, velocity) {
  const stage = createStage({ hz, floor: false });
  const offsetAt = (time) => velocity.map((speed) => speed * Math.max(time - START, 0));
  stage.movingBox([-40, -1, -40], [40, 0, 40], offsetAt);
  stage.movingBox([1.5, 0, -40], [2, 9, 40], offsetAt);
  stage.movingBox([-40, 0, 1.5], [40, 0.3, 40], offsetAt);
  stage.movingBox([-40, 2.3, -40], [40, 2.5, -1], offsetAt);
  const trigger = stage.volume([-0.5, -1, -0.5], [0.5, 1, 0.5]);
  const hero = stage.spawn([0, SKIN, 0], { maxJumps: 2 });
  const random = createRandom(seed);
  const path = times(SCRIPT_SECONDS * hz, () => {
    moveCollider(stage.world, trigger, offsetAt(stage.time + 1 / hz));
    if (stage.time > 2 * START && random() < 6 / hz)
      ACTS[Math.floor(random(0, ACTS.length))](
        { world: stage.world, hero },
        times(3, () => random(-1, 1)),
      );
    stage.tick();
    return hero.position.map((value, axis) => value - offsetAt(stage.time)[axis]);
  });
  const impacts = hero.events('Landed').map((event) => event.velocity);
  return { path, impacts, events: stage.events.map(({ type }) => type) };
}

test('any scene on a base at constant velocity goes as it does at rest', () => {
  const [across, up] = [between(-25, 25), between(-10, 10)];
  forAll(
    { seed: between(1, 1e6 + 1), hz: oneOf(30, 60, 144), x: across, y: up, z: across },
    25,
    ({ x, y, z, ...scene }) => {
      const [moving, still] = [play(scene, [x, y, z]), play(scene, [0, 0, 0])];
      expect(Math.max(...moving.path.map((place, tick) => distance(place, still.path[tick])))).toBeLessThan(SKIN);
      expect(moving.events).toEqual(still.events);
      for (const [i, impact] of moving.impacts.entries()) expect(distance(impact, still.impacts[i])).toBeLessThan(0.05);
    },
  );
});

test('air braking brings a character that a wall has stopped to rest in the world, and not on its old base', () => {
  const stage = createStage();
  stage.movingBox([-2, 19, -2], [2, 20, 2], (time) => [8 * time, 0, 0]);
  const wall = stage.box([6, 20.1, -9], [7, 30, 9]);
  const hero = stage.spawn([0, 20 + SKIN, 0], { airBrakingDeceleration: 20 });
  stage.run(0.5);
  hero.jump();
  stage.run(0.5, () => hero.velocity[0] < 1);
  removeEntity(stage.world, wall);
  stage.run(0.3);
  expect(hero.x).toBeNear(6 - RADIUS - SKIN, 1e-3);
});
