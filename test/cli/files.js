import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { trianglesOf } from '../../src/cli/levels/level';
import { loadLevel } from '../../src/cli/levels/load';

export const folder = mkdtempSync(join(tmpdir(), 'levels-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** An OBJ floor with walls 3 m high around it, from its least corner. `move` changes each vertex. */
export function room(name, [x, y, z], [width, depth], move = (vertex) => vertex) {
  const outline = [
    [x, z],
    [x, z + depth],
    [x + width, z + depth],
    [x + width, z],
  ];
  const vertices = [y, y + 3].flatMap((height) => outline.map(([east, south]) => move([east, height, south])));
  const faces = ['-8 -7 -6 -5', '-8 -7 -3 -4', '-7 -6 -2 -3', '-6 -5 -1 -2', '-5 -8 -4 -1'];
  return [`o ${name}`, ...vertices.map((v) => `v ${v.join(' ')}`), ...faces.map((face) => `f ${face}`), ''].join('\n');
}

export const load = (path, units) => loadLevel(path, { scale: 1, up: 'y', ...units });

/** Triangles to the centimetre, whatever their order and first corner. The winding still counts. */
export function canonical(triangles) {
  const spell = (triangle) => {
    const [a, b, c] = triangle.map((corner) => corner.map((metres) => Math.round(metres * 100)).join());
    return [`${a} ${b} ${c}`, `${b} ${c} ${a}`, `${c} ${a} ${b}`].sort()[0];
  };
  return [...triangles].map(spell).sort();
}

export const read = async (path, units) => canonical(trianglesOf(await load(path, units)));
