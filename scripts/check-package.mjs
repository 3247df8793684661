// Packs what has been built, and lints that. Then installs the package outside the checkout, from there and from git,
// weighs it, follows its manual's links, and runs both commands, the README's example as ESM and CJS, and Rapier's.
// The git install takes the last commit. Name sources to check only those: `node scripts/check-package.mjs pack`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** What a game installs, with bitECS. */
const MAX_PACKAGES = 4;
const MAX_MEGABYTES = 12;
/** The version that `@react-three/rapier` pins. */
const PINNED_RAPIER = '@dimforge/rapier3d-compat@0.19.2';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' });
const lint = (...args) => execFileSync('npx', ['--no', ...args], { stdio: 'inherit' });
const firstExampleIn = (page) => readFileSync(page, 'utf8').match(/```js\n(.*?)```/s)[1];
const esm = firstExampleIn('README.md');
const cjs = esm.replace(/import (\{.*?\}) from ('.*?');/gs, 'const $1 = require($2);');

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

/** An example's comments say what it prints. */
function checkExample(game, file, code) {
  const expected = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line);
  writeFileSync(join(game, file), code);
  assert.deepEqual(run(game, process.execPath, file).trim().split('\n'), expected);
}

function checkWeight(game) {
  const packages = JSON.parse(run(game, 'npm', 'query', ':root *')).map(({ name }) => name);
  const megabytes = filesIn(join(game, 'node_modules')).reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
  const weight = `${megabytes.toFixed(1)} MB in ${packages.join(', ')}`;
  assert.ok(packages.length <= MAX_PACKAGES && megabytes <= MAX_MEGABYTES, weight);
  console.log(`ok: ${weight}`);
}

function checkLinks(installed) {
  for (const page of filesIn(installed).filter((file) => file.endsWith('.md'))) {
    for (const [, target] of readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(page), target)), `${page} links to ${target}, which the package lacks.`);
    }
  }
}

/** The bundler heads each module's code with its path. */
function checkLicences(installed) {
  const folder = join(installed, 'dist/cli');
  const licences = readFileSync(join(folder, 'THIRD-PARTY-LICENSES.md'), 'utf8');
  const code = filesIn(folder)
    .filter((file) => file.endsWith('.js'))
    .map((file) => readFileSync(file, 'utf8'));
  const bundled = [...code.join('\n').matchAll(/^\/\/.*node_modules\/((?:@[\w.-]+\/)?[\w.-]+)\//gm)];
  assert.ok(bundled.length > 0);
  for (const [, name] of bundled) assert.ok(licences.includes(`## ${name} - `), `${name} has no licence listed.`);
  // Draco's entry refers to another package's copy of this text.
  assert.match(licences, /Apache License\s+Version 2\.0/);
}

function checkCommandLine(game) {
  const measure = (...args) =>
    JSON.parse(run(game, 'npx', '--no', 'bitecs-character', ...args, '--ticks', '5', '--json'));
  assert.ok(measure('stress', '--budget', '1').count > 0);
  assert.equal(measure('profile', '--count', '100', '--threads', '2', '--report', 'report.html').count, 100);
  assert.match(readFileSync(join(game, 'report.html'), 'utf8'), /<svg/);
  // Each decoder is WebAssembly that the bundle has to carry.
  for (const level of ['draco.glb', 'meshopt-khr.glb']) {
    assert.deepEqual(measure('profile', resolve('test/cli/levels', level)).level.size, [20, 0, 20]);
  }
}

function checkRapier(game) {
  run(game, 'npm', 'install', '--save-exact', PINNED_RAPIER);
  const example = firstExampleIn('docs/rapier.md').replace('rapier3d-simd-compat', 'rapier3d-compat');
  checkExample(game, 'rapier.mjs', example);
}

const scratch = mkdtempSync(join(tmpdir(), 'bitecs-character-'));
try {
  run('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  lint('publint', 'run', tarball, '--strict');
  lint('attw', tarball);
  const sources = { pack: tarball, git: `git+${pathToFileURL('.').href}` };
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sources)) {
    const game = join(scratch, name);
    mkdirSync(game);
    writeFileSync(join(game, 'package.json'), '{}');
    run(game, 'npm', 'install', 'bitecs', sources[name]);
    checkWeight(game);
    checkLinks(join(game, 'node_modules/bitecs-character'));
    checkLicences(join(game, 'node_modules/bitecs-character'));
    for (const [file, code] of Object.entries({ 'game.mjs': esm, 'game.cjs': cjs })) {
      checkExample(game, file, code);
      console.log(`ok: ${file}, installed from ${name}`);
    }
    checkCommandLine(game);
    console.log(`ok: the command line, installed from ${name}`);
    checkRapier(game);
    console.log(`ok: the Rapier link on ${PINNED_RAPIER}, installed from ${name}`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
