import { findSpawns, TUNING } from '../../test/support/crowd.js';
import { createLevel } from '../../test/support/levels.js';
import { createOracle } from '../../test/support/oracle.js';

/** A generated level, and places on it for `count` characters. */
export function createScene(name, count) {
  const level = createLevel(name);
  return { ...level, spawns: findSpawns(level, createOracle([level.mesh]), count) };
}

/** Square metres for each member of a horde, as it starts. */
const HORDE_AREA = 1.5;

/** A colliding crowd that starts packed round the middle of `plaza`, and chases a point. It is timed once it has closed in. */
export function createHorde(count) {
  const level = createLevel('plaza');
  const isFree = ([x, , z], others) =>
    Math.PI * (x * x + z * z) < HORDE_AREA * count &&
    others.every((other) => Math.hypot(other[0] - x, other[2] - z) > 2.1 * TUNING.radius);
  const spawns = findSpawns(level, createOracle([level.mesh]), count, 1, isFree);
  return { ...level, spawns, collide: true, chase: true, warmTicks: 240 };
}

/** Metres. Wider than any level with its fence. */
const PITCH = 270;

/** Ten copies side by side, as one mesh. Successive spawns are in different copies, so their order is no help. */
export function tenfold({ mesh: { positions, indices }, spawns }) {
  const offsets = Array.from({ length: 10 }, (_, i) => [PITCH * (i >> 1), 0, PITCH * (i & 1)]);
  const mesh = { positions: new Float32Array(10 * positions.length), indices: new Uint32Array(10 * indices.length) };
  offsets.forEach((offset, copy) => {
    const moved = positions.map((value, i) => value + offset[i % 3]);
    const renumbered = indices.map((index) => index + (copy * positions.length) / 3);
    mesh.positions.set(moved, copy * positions.length);
    mesh.indices.set(renumbered, copy * indices.length);
  });
  return { mesh, spawns: spawns.flatMap(([x, y, z]) => offsets.map(([dx, , dz]) => [x + dx, y, z + dz])) };
}
