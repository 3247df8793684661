// Packs what has been built, and lints that. Then installs the package outside the checkout, from there and from git,
// and runs both commands, and the README's example as ESM and CJS. The git install takes the last commit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' });
const lint = (...args) => execFileSync('npx', ['--no', ...args], { stdio: 'inherit' });
const [, esm] = readFileSync('README.md', 'utf8').match(/```js\n(.*?)```/s);
const cjs = esm.replace(/import (\{.*?\}) from ('.*?');/gs, 'const $1 = require($2);');
const [, expected] = esm.match(/console\.log.*\/\/ (.*)/);

function checkCommandLine(game) {
  const measure = (...args) =>
    JSON.parse(run(game, 'npx', '--no', 'bitecs-character', ...args, '--ticks', '5', '--json'));
  assert.ok(measure('stress', '--budget', '1').count > 0);
  assert.equal(measure('profile', '--count', '100', '--threads', '2', '--report', 'report.html').count, 100);
  assert.match(readFileSync(join(game, 'report.html'), 'utf8'), /<svg/);
}

const scratch = mkdtempSync(join(tmpdir(), 'bitecs-character-'));
try {
  run('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  lint('publint', 'run', tarball, '--strict');
  lint('attw', tarball);
  const sources = { pack: tarball, git: `git+${pathToFileURL('.').href}` };
  for (const [name, source] of Object.entries(sources)) {
    const game = join(scratch, name);
    mkdirSync(game);
    writeFileSync(join(game, 'package.json'), '{}');
    run(game, 'npm', 'install', 'bitecs', source);
    for (const [file, code] of Object.entries({ 'game.mjs': esm, 'game.cjs': cjs })) {
      writeFileSync(join(game, file), code);
      assert.equal(run(game, process.execPath, file).trim(), expected);
      console.log(`ok: ${file}, installed from ${name}`);
    }
    checkCommandLine(game);
    console.log(`ok: the command line, installed from ${name}`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
