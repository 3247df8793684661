import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { trianglesOf } from '../../src/cli/levels/level';
import { normalOf } from '../../src/cli/levels/polygon';
import { canonical, folder, load, read, save } from './files';

const VERTICES = 'v 0 0 0\nv 0 0 4\nv 4 1 4\nv 4 0 0\n';
const PLAIN = `${VERTICES}f 1 2 3\nf 1 3 4\n`;
const [a, b, c, d] = [
  [0, 0, 0],
  [0, 0, 4],
  [4, 1, 4],
  [4, 0, 0],
];
const TRIANGLES = canonical([
  [a, b, c],
  [a, c, d],
]);

test.each([
  ['nothing unusual', PLAIN],
  ['a quad', `${VERTICES}f 1 2 3 4`],
  ['negative indices across objects', 'o a\nv 0 0 0\nv 0 0 4\nv 4 1 4\nf -3 -2 -1\no b\nv 4 0 0\nf -4 -2 -1'],
  ['CRLF', PLAIN.replaceAll('\n', '\r\n')],
  ['a BOM', `\uFEFF${PLAIN}`],
  ['a missing .mtl', `mtllib gone.mtl\nusemtl stone\n${PLAIN}`],
  ['normals and texture coordinates', `${VERTICES}vt 0\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1\nf 1//1 3//1 4//1`],
  ['groups with no name or several', `g\n${VERTICES}g one two\nf 1 2 3 4`],
  ['tabs, comments and continued lines', `${VERTICES}  f\t1 2 \\\n3 4 # the floor`],
  ['a continued vertex, with blanks after the backslash', PLAIN.replace('4 1 4', '4 \\ \t\n1 4')],
  ['a comment that ends in a backslash', `# from C:\\levels\\\n${PLAIN}`],
  ['exponents, signs and vertex colours', PLAIN.replace('4 1 4', '+4. .1E1 40e-1 0.5 0.5 0.5')],
  ['an upper-case extension', PLAIN, 'LEVEL.OBJ'],
])('an OBJ with %s gives the plain triangles', async (_, text, name = 'level.obj') => {
  expect(await read(save(name, text))).toEqual(TRIANGLES);
});

test.each([
  ['o North Tower 2', 'North Tower 2'],
  ['  o\tRoom #2, 50% lit ', 'Room #2, 50% lit'],
  ['o Türm\ng upper floor', 'Türm / upper floor'],
  ['g roof\ng', ''],
])('the faces after %j are named %j', async (statements, name) => {
  const { parts } = await load(save('named.obj', `${statements}\n${PLAIN}`));
  expect(parts.at(-1).name).toBe(name);
});

test('scale and up turn centimetres with Z up into metres with Y up', async () => {
  const path = save('z.obj', 'v 0 0 0\nv 0 -400 0\nv 400 -400 100\nv 400 0 0\nf 1 2 3 4');
  expect(await read(path, { scale: 0.01, up: 'z' })).toEqual(TRIANGLES);
});

test.each([
  ['1 2 3 4 5 6', 5],
  ['3 4 5 6 1 2', 5],
  ['5 4 3 2 1 6', -5],
])('the concave face %s keeps its area and side', async (face, area) => {
  const outline = 'v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 3 0 1\nv 3 0 0';
  const areas = [...trianglesOf(await load(save('l.obj', `${outline}\nf ${face}`)))].map((t) => normalOf(t)[1] / 2);
  expect(areas.reduce((sum, one) => sum + one)).toBe(area);
  expect(areas.filter((one) => one * area < 0)).toEqual([]);
});

test.each([
  ['', /is empty/],
  [VERTICES, /no triangles/],
  [`${VERTICES}f 1 2 9`, /not among the file's 4/],
  [`${VERTICES}\nf 1 2`, /Line 6, "f 1 2", has fewer than three corners/],
  [`${VERTICES}f 1 2 \\\n3\nf 1 2.5 3`, /Line 7.*not a whole number/],
  [PLAIN.replace('4 1 4', '4 nan 4'), /Line 3.*is not three numbers/],
  [PLAIN.replace('4 1 4', '4 1.#INF 4'), /Line 3.*is not three numbers/],
  [PLAIN.replace('4 1 4', '4 1.5D+01 4'), /Line 3.*is not three numbers/],
  [PLAIN.replace('4 1 4', '4 1 \\\n4,5'), /Line 3.*decimal comma/],
  [PLAIN.replace('4 1 4', '4 1,5 4'), /decimal comma/],
])('the broken OBJ %j is refused', async (text, message) => {
  await expect(load(save('broken.obj', text))).rejects.toThrow(message);
});

test('a file that is oversized, missing or of another kind is refused', async () => {
  const huge = save('huge.obj', PLAIN);
  truncateSync(huge, 201 * 2 ** 20);
  await expect(load(huge)).rejects.toThrow(/201 MB, and the limit is 200/);
  await expect(load(join(folder, 'gone.obj'))).rejects.toThrow(/no such file/);
  await expect(load(save('level.fbx', PLAIN))).rejects.toThrow(/\.glb, \.gltf or \.obj/);
});
