// Runs the manual's examples against the built package, and holds its reference pages to the code.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { addEntity, createWorld } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { TRACE_REASONS } from '../components/trace.ts';
import * as main from '../src/index.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(root + path, 'utf8');
const pages = ['README.md', ...readdirSync(`${root}docs`).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);
const newWorld = () => main.withCharacters(createWorld(), { maxEntities: 1 });

const CHECKED_LINE = /console\.log\(.*\);? \/\/ (.*)$/;
/** Starts each line of output that is to be compared, so that an example may print other things too. */
const MARK = 'checked ';
const PRELUDE = `import { formatWithOptions as formatChecked } from 'node:util';
const logAt = (line) => (...values) =>
  console.log('${MARK}' + JSON.stringify([line, formatChecked({ breakLength: Infinity }, ...values)]));
`;

function examplesOf(page) {
  const text = read(page);
  return [...text.matchAll(/^```js\r?\n(.*?)^```/gms)].map(({ 1: code, index }) => ({
    page,
    line: text.slice(0, index).split('\n').length,
    code,
  }));
}

/** What the comments promise and what was printed, by line of the page. A line in a loop joins its outputs by commas. */
async function run({ line: fence, code }) {
  const expected = {};
  const lines = code.split(/\r?\n/).map((text, i) => {
    const comment = CHECKED_LINE.exec(text)?.[1];
    if (comment === undefined) return text;
    expected[fence + 1 + i] = comment.trim();
    return text.replace('console.log(', `logAt(${fence + 1 + i})(`);
  });
  const source = PRELUDE + lines.join('\n');
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', source], {
    cwd: root,
    timeout: 60_000,
  });
  const printed = {};
  for (const output of stdout.split('\n').filter((text) => text.startsWith(MARK))) {
    const [line, text] = JSON.parse(output.slice(MARK.length));
    printed[line] = line in printed ? `${printed[line]}, ${text}` : text;
  }
  return { expected, printed };
}

describe('the example at', () => {
  for (const example of pages.flatMap(examplesOf)) {
    test.concurrent(`${example.page}:${example.line} prints what its comments say`, async ({ expect }) => {
      const { expected, printed } = await run(example);
      expect(printed).toEqual(expected);
    });
  }
});

/** The cells of each table row that starts with a name in backticks, by that name. */
function rowsOf(text) {
  const rows = [...text.matchAll(/^\| `(\w+)` +\|(.*)\|$/gm)];
  return Object.fromEntries(rows.map(([, name, rest]) => [name, rest.split('|').map((cell) => cell.trim())]));
}

const sectionOf = (page, heading) =>
  read(page)
    .split(/^## /m)
    .find((section) => section.startsWith(heading));
const unnamed = (text, names) => names.filter((name) => !new RegExp(`\`${name}\\b`).test(text));

test('settings.md lists every profile setting with its default, and no others', () => {
  const rows = Object.entries(rowsOf(sectionOf('docs/settings.md', 'Profile')));
  const listed = rows.map(([name, [initial]]) => [name, JSON.parse(initial)]);
  expect(Object.fromEntries(listed)).toEqual(main.getProfile(newWorld()));
});

test.each([
  ['World', () => main.withCharacters(createWorld(), { unknown: 1 })],
  ['Character', () => main.addCharacter(...withEntity(), { unknown: 1 })],
  ['Collider', () => main.addCollider(...withEntity(), { unknown: 1 })],
  ['Volume', () => main.addVolume(...withEntity(), { unknown: 1 })],
])('settings.md lists every option under %s', (heading, refused) => {
  expect.assertions(1);
  try {
    refused();
  } catch ({ message }) {
    const options = /Its options are (.*)\.$/.exec(message)[1].split(', ');
    expect(unnamed(sectionOf('docs/settings.md', heading), options)).toEqual([]);
  }
});

function withEntity() {
  const world = newWorld();
  return [world, addEntity(world)];
}

test.each(['index', 'rapier/index', 'recast/index', 'three/index', 'net/index'])(
  'api.md names every export of src/%s.ts, types too',
  (entry) => {
    const source = read(`src/${entry}.ts`);
    const declared = [...source.matchAll(/^export (?:async function|function|interface|class|const|type) (\w+)/gm)];
    const listed = [...source.matchAll(/^export (?:type )?\{(.*?)\}/gms)].flatMap(([, list]) => [
      ...list.matchAll(/(\w+)\s*(?:,|$)/g),
    ]);
    const names = [...declared, ...listed].map(([, name]) => name);
    expect(names).toEqual(expect.arrayContaining(entry === 'index' ? Object.keys(main) : []));
    expect(unnamed(read('docs/api.md'), names)).toEqual([]);
  },
);

test('api.md names every column of every component', () => {
  const parts = sectionOf('docs/api.md', 'Components').split(/^### /m);
  for (const [name, columns] of Object.entries(newWorld().characters)) {
    const part = parts.find((text) => text.startsWith(`${name}\n`)) ?? rowsOf(parts[0])[name]?.join();
    expect(part, name).toBeDefined();
    expect(unnamed(part, Object.keys(columns)), name).toEqual([]);
  }
});

test.each([
  ['docs/gameplay.md', 'type of event', Object.keys(main.EventType)],
  ['docs/modes.md', 'mode', Object.keys(main.Mode)],
  ['docs/profiling.md', 'reason in a trace', TRACE_REASONS],
])('%s names every %s', (page, _kind, names) => {
  expect(unnamed(read(page), names)).toEqual([]);
});
