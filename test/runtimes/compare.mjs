// Plays the scene that uses every feature in several runtimes, and fails unless all of them save the same bytes.
// It uses this Node, Chromium, Bun if that is on PATH, and any others: npm run test:runtimes -- [executable...]
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';

/** Milliseconds for one runtime. */
const PATIENCE = 300_000;
const KINDS = [
  { name: 'Node', pattern: /^node/i, engine: 'V8', play: playScript },
  { name: 'Bun', pattern: /^bun/i, engine: 'JavaScriptCore', play: playScript },
  { name: 'Chromium', pattern: /chrom/i, engine: 'V8', play: (path) => playPage(openChromium, path) },
  { name: 'Firefox', pattern: /firefox/i, engine: 'SpiderMonkey', play: (path) => playPage(openFirefox, path) },
];

const run = async (path, ...args) => (await promisify(execFile)(path, args, { timeout: PATIENCE })).stdout;
const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

function playScript(path) {
  return run(path, bundle);
}

async function playPage(open, path) {
  const server = createServer(async (request, response) => {
    if (request.url === '/report') server.emit('report', await text(request));
    const isScript = request.url === '/play.mjs';
    response.setHeader('Content-Type', isScript ? 'text/javascript' : 'text/html');
    response.end(isScript ? readFileSync(bundle) : '<script type="module" src="/play.mjs"></script>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const reported = once(server, 'report', { signal: AbortSignal.timeout(PATIENCE) });
  const close = await open(path, `http://127.0.0.1:${server.address().port}/`);
  try {
    return (await reported)[0];
  } finally {
    await close();
    server.close().closeAllConnections();
  }
}

async function openChromium(executablePath, url) {
  const browser = await chromium.launch({ executablePath });
  await (await browser.newPage()).goto(url, { waitUntil: 'commit' });
  return () => browser.close();
}

/** Playwright drives only its own build of Firefox, so this one is just given the address. */
function openFirefox(path, url) {
  const profile = mkdtempSync(join(folder, 'firefox-'));
  // Keeps a new profile from calling its maker's services.
  writeFileSync(join(profile, 'user.js'), 'user_pref("network.dns.disabled", true);\n');
  // The command may be a wrapper script, so it gets a process group of its own, to be ended as a whole.
  const child = spawn(path, ['--headless', '--no-remote', '--profile', profile, url], {
    stdio: 'ignore',
    detached: true,
  });
  const exited = once(child, 'exit');
  const close = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    return exited;
  };
  process.once('SIGINT', () => close().then(() => process.exit(130)));
  return close;
}

function chooseRuntimes() {
  const browser = process.env.CHROMIUM || onPath('chromium') || onPath('chromium-browser');
  if (!browser) throw new Error('This test needs Chromium. Put it on PATH, or its path in CHROMIUM.');
  const extra = parseArgs({ allowPositionals: true }).positionals;
  const runtimes = [process.execPath, browser, onPath('bun'), ...extra].filter(Boolean).map((path) => {
    const kind = KINDS.find(({ pattern }) => pattern.test(basename(path)));
    if (!kind) throw new Error(`By its name, ${path} is none of ${KINDS.map(({ name }) => name).join(', ')}.`);
    return { ...kind, path };
  });
  if (runtimes.every(({ engine }) => engine === 'V8'))
    throw new Error('This test needs an engine that is not V8. Put Bun on PATH, or give the path of Bun or Firefox.');
  return runtimes;
}

const runtimes = chooseRuntimes();
const folder = mkdtempSync(join(tmpdir(), 'runtimes-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
const bundle = join(folder, 'play.mjs');
const entry = fileURLToPath(new URL('play.js', import.meta.url));
await build({ entryPoints: [entry], outfile: bundle, bundle: true, format: 'esm' });

const digests = new Set();
for (const { name, engine, path, play } of runtimes) {
  const [version] = (await run(path, '--version')).match(/\d+(\.\d+)+/);
  const { digest, error } = JSON.parse(await play(path));
  if (!digest) throw new Error(`${name} ${version} could not play the scene: ${error}`);
  console.log(`${digest}  ${name} ${version} (${engine})`);
  digests.add(digest);
}
if (digests.size > 1) throw new Error(`The runtimes disagree: there are ${digests.size} digests.`);
console.log(`All ${runtimes.length} runtimes agree.`);
