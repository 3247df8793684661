// Times one controller on one crowd. It has a process to itself, so that no other shapes its JIT or its heap.
import { createWandering, TUNING } from '../test/support/crowd.js';

const TICK = 1 / 60;
const WARM_UP = 60;

process.once('message', async ({ controller, mesh, spawns, ticks, ...options }) => {
  const { create } = await import(`./peers/${controller}.mjs`);
  const count = spawns.length;
  const began = performance.now();
  const world = await create({ meshes: [mesh], tuning: TUNING, capacity: count, ...options });
  const buildMs = performance.now() - began;
  for (const [x, y, z] of spawns) world.spawn(x, y, z);

  const { x, z, jump, next } = createWandering(count);
  const out = { x: 0.5, y: 0.5, z: 0.5, grounded: false };
  const places = new Float64Array(2 * count);
  let distance = 0;

  // Everything that a game pays for: giving input, stepping, and reading the result.
  function tick() {
    for (let i = 0; i < count; i++) world.setInput(i, x[i], z[i], jump[i] === 1);
    world.step(TICK);
    for (let i = 0; i < count; i++) {
      world.read(i, out);
      places[2 * i] = out.x;
      places[2 * i + 1] = out.z;
    }
  }

  const times = [];
  for (let t = 0; t < WARM_UP + ticks; t++) {
    next();
    const before = places.slice();
    const start = performance.now();
    tick();
    if (t < WARM_UP) continue;
    times.push(performance.now() - start);
    for (let i = 0; i < 2 * count; i += 2) distance += Math.hypot(places[i] - before[i], places[i + 1] - before[i + 1]);
  }
  world.dispose();
  const micros = (times.sort((a, b) => a - b)[ticks >> 1] * 1000) / count;
  process.send({ micros, buildMs, speed: distance / count / ticks / TICK }, () => process.exit());
});
