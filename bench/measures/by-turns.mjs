// Ticks with and without something, by turns in one process: two processes differ by more than it may cost.
import { addEntity, removeEntity } from 'bitecs';
import { addCharacter, addSystem, defineProfile, Mode, setMode, startProfiler } from 'bitecs-character';
import { startCrowd, warmUp } from '../support/crowd.mjs';
import { median } from '../support/timing.mjs';

const TURNS = 30;
const TICKS_A_TURN = 5;
const BULLETS = 20;

/** Each takes a world, and returns a function that adds the thing, which returns one that takes it away. */
const ADDITIONS = {
  profiler: (world) => () => {
    const profiler = startProfiler(world);
    return () => profiler.stop();
  },

  system: (world) => () =>
    addSystem(world, { name: 'empty', query: [world.characters.Velocity], after: 'velocity', run() {} }),

  /** The bullets cross the level at 1 km/s, just above the heads of those who jump. */
  bullets(world) {
    const profile = defineProfile(world, { gravity: 0 });
    const shoot = (_, i) => {
      const options = { position: [-45, 4, 4 * i - 40], radius: 0.05, height: 0.1, profile };
      const eid = addCharacter(world, addEntity(world), options);
      setMode(world, eid, Mode.Projectile);
      world.characters.Velocity.x[eid] = 1000;
      return eid;
    };
    return () => {
      const bullets = Array.from({ length: BULLETS }, shoot);
      return () => {
        for (const eid of bullets) removeEntity(world, eid);
      };
    };
  },
};

export async function measure({ addition, ...job }) {
  const crowd = await startCrowd({ ...job, spareEntities: BULLETS });
  const add = ADDITIONS[addition](crowd.controller.world);
  const turn = () => Array.from({ length: TICKS_A_TURN }, () => crowd.tick().stepMs);
  warmUp(crowd, job);
  const [off, on] = [[], []];
  for (let i = 0; i < TURNS; i++) {
    off.push(...turn());
    const remove = add();
    on.push(...turn());
    remove();
  }
  return { offMs: median(off), onMs: median(on) };
}
