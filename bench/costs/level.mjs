// What the level's make-up costs.
import { isolate } from '../support/isolate.mjs';
import { createScene, tenfold } from '../support/scenes.mjs';

export async function colliders(sized) {
  const count = sized(10_000);
  const city = await isolate('crowd', createScene('city', count));
  const yard = await isolate('yard', { count, still: 5000, moving: 500 });
  const few = await isolate('edit', { still: 50, rounds: sized(10_000) });
  const many = await isolate('edit', { still: 5000, rounds: sized(10_000) });
  return [
    ['5,000 static and 500 moving colliders / city', 'µs', yard.stepMicros, city.stepMicros],
    ['add and remove one among 5,000 / among 50', 'µs', many.micros, few.micros],
  ];
}

export async function streaming(sized) {
  const { early, late } = await isolate('streaming', { rounds: sized(10_000) });
  const row = (name, field) => [`${name}, late / early`, 'KB', late[field] / 1024, early[field] / 1024];
  return [
    row('JavaScript memory', 'script'),
    row('WebAssembly memory written', 'written'),
    row('WebAssembly memory reserved', 'reserved'),
  ];
}

export async function build(sized) {
  const city = createScene('city', 0);
  const builds = sized(5);
  const once = await isolate('build', { mesh: city.mesh, builds });
  const jolt = await isolate('build', { mesh: city.mesh, builds, controller: 'jolt' });
  const tenTimes = await isolate('build', { mesh: tenfold(city).mesh, builds });
  return [
    ['city / city in Jolt', 'ms', once.ms, jolt.ms],
    ['ten times the triangles / city', 'ms', tenTimes.ms, once.ms],
  ];
}
