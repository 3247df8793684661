import { findSpawns } from '../../test/support/crowd.js';
import { createLevel } from '../../test/support/levels.js';
import { createOracle } from '../../test/support/oracle.js';

/** A generated level, and places on it for `count` characters. */
export function createScene(name, count) {
  const level = createLevel(name);
  return { ...level, spawns: findSpawns(level, createOracle([level.mesh]), count) };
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
