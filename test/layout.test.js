// Imports point down the layout, and form no circle.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** From the top. A file may import from its own layer and from those below. */
const LAYERS = [
  /^src\/(net|three|rapier|recast|cli)\//,
  /^src\/index/,
  /^src\/api\//,
  /^src\/save\//,
  /^src\/runtime\//,
  /^src\/goals\//,
  /^src\/(ecs|colliders|threads)\//,
  /^src\/(schedule|profiler)\//,
  /^src\/options\//,
  /^systems\/([^/]+$|prepare|finish|crowd|goals)/,
  /^systems\/modes\//,
  /^systems\/motion\//,
  /^systems\/context\//,
  /^components\//,
  /^collision\//,
  /^math\//,
];

const files = ['src', 'systems', 'components', 'collision', 'math']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name.replaceAll('\\', '/'))))
  .filter((file) => file.endsWith('.ts'));

function importsOf(file) {
  const paths = ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName);
  const targets = paths.filter((path) => path.startsWith('.')).map((path) => join(dirname(file), path));
  return targets.map((target) => files.find((other) => other === `${target}.ts` || other === `${target}/index.ts`));
}

const graph = new Map(files.map((file) => [file, importsOf(file).filter(Boolean)]));
const edges = [...graph].flatMap(([file, imports]) => imports.map((imported) => [file, imported]));
const layerOf = (file) => LAYERS.findIndex((layer) => layer.test(file));

test('every file is in a layer, and imports nothing from a higher one', () => {
  expect(edges.length).toBeGreaterThan(files.length);
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(edges.filter(([file, imported]) => layerOf(imported) < layerOf(file))).toEqual([]);
});

test('only the schedule imports a system', () => {
  const hasSystem = (file) =>
    /^export function \w+System\(sim|^export function \w+System\(\{/m.test(readFileSync(file, 'utf8'));
  expect(edges.filter(([file, imported]) => file.startsWith('systems/') && hasSystem(imported))).toEqual([]);
});

test('no imports form a circle', () => {
  const done = new Set();
  function visit(file, path) {
    if (path.includes(file)) expect.fail([...path.slice(path.indexOf(file)), file].join(' imports '));
    if (!done.has(file)) for (const imported of graph.get(file)) visit(imported, [...path, file]);
    done.add(file);
  }
  for (const file of files) visit(file, []);
});
