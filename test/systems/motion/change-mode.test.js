import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addCollider, addVolume, Mode, setMode, setNavMesh, startProfiler } from '../../../src/index.ts';
import { rise } from '../../support/modes.js';
import { createOracle, findFault } from '../../support/oracle.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { createScene, HEIGHT, internals, RADIUS } from '../../support/scene.js';
import { floor, move, profile, times } from '../../support/shapes.js';
import { triangleSoup } from '../../support/soup.js';

test('switching modes at random loses no time, and never penetrates or tunnels', () => {
  forAll({ seed: seeds }, 25, ({ seed }) => {
    const random = createRandom(seed);
    const positions = triangleSoup(random, 150, 7).map((value, i) => (i % 3 === 1 ? value / 3 : value));
    const meshes = [floor(), { positions, indices: Uint32Array.from(times(positions.length / 3, (i) => i)) }];
    const oracle = createOracle(meshes);
    const scene = createScene({ meshes, position: [0, 8, 0], profile: { navSweep: true } });
    addVolume(scene.world, addEntity(scene.world), { sphere: 5, position: [4, 0, 0], water: true });
    addCollider(scene.world, addEntity(scene.world), { sphere: 1, position: [90, 0, 0] });
    setNavMesh(
      scene.world,
      move(
        profile(
          [
            [-30, 0],
            [30, 0],
          ],
          5,
        ),
        [0, 0, 16],
      ),
    );
    const profiler = startProfiler(scene.world, { spans: 0 });
    const modes = Object.values(Mode);
    for (let tick = 0, before = scene.now(); tick < 500; tick++) {
      if (random() < 0.06) setMode(scene.world, scene.eid, modes[Math.floor(random(0, modes.length))]);
      if (random() < 0.05)
        rise(scene.hold(random(-1, 1) - before.x / 9, random(-1, 1) - before.z / 14), random(-1, 0.5));
      if (random() < 0.02) scene.jump();
      const now = scene.step(1, random(0.004, 0.04));
      expect(findFault(oracle, RADIUS, HEIGHT, before, now)).toBeUndefined();
      const asleep = internals(scene.world).components.Last.sleepVersion[scene.eid] !== 0;
      if (!asleep) expect(internals(scene.world).components.TickState.timeLeft[scene.eid]).toBeLessThan(1e-8);
      before = now;
    }
    expect(profiler.stop().counters.rounds).toBeGreaterThan(0.3);
  });
});
