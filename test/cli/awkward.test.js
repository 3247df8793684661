// Each file in ./levels is a floor of 20 m named Floor, in a form that some tool writes.
import { expect, test } from 'vitest';
import { trianglesOf } from '../../src/cli/levels/level';
import { normalOf } from '../../src/cli/levels/polygon';
import { load } from './files';

test.each([
  ['draco.glb'],
  ['flattened-matrix.gltf'],
  ['gltfpack-skin.glb'],
  ['meshopt-khr.glb'],
  ['name-with-spaces.obj', 'North Tower Floor'],
  ['node-visibility.gltf'],
  ['skin-under-transform.gltf'],
  ['space-after-backslash.obj'],
])('%s is a floor of 20 m that faces up', async (file, name = 'Floor') => {
  const level = await load(`test/cli/levels/${file}`);
  const near = (point) => point.map((metres) => expect.closeTo(metres, 2));
  expect(level.parts.filter((part) => part.name)).toEqual([
    { name, bounds: { min: near([-10, 0, -10]), max: near([10, 0, 10]) } },
  ]);
  expect([...trianglesOf(level)].map((triangle) => Math.round(normalOf(triangle)[1] / 2))).toEqual([200, 200]);
});

test('indented decimal commas are refused, with their line', async () => {
  await expect(load('test/cli/levels/indented-comma.obj')).rejects.toThrow(
    'Line 2, "v -10,5 0 -10,5", has a decimal comma',
  );
});
