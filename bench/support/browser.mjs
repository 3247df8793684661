// Runs a bundled measure in a headless browser, on a page that is served on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

/** Each takes a folder for its profile and a page, and gives a command. */
export const BROWSERS = {
  Chromium: (profile, url) => [
    process.env.CHROMIUM ?? 'chromium',
    '--headless',
    '--no-sandbox',
    '--remote-debugging-pipe',
    `--user-data-dir=${profile}`,
    url,
  ],
  Firefox: (profile, url) => [process.env.FIREFOX ?? 'firefox-esr', '--headless', '--profile', profile, url],
};

/** Only an isolated page has a fine clock. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
/** Milliseconds in which the browser finishes starting, and leaves the processor to the page. */
const SETTLING = 5000;

const PAGE = `<script type="module">
  import { measure } from '/measure.js';
  const job = await (await fetch('/job.json')).json();
  await new Promise((resolve) => setTimeout(resolve, ${SETTLING}));
  const result = await measure(job).catch((error) => ({ error: String(error) }));
  await fetch('/', { method: 'POST', body: JSON.stringify(result) });
</script>`;

const plainArrays = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);

/** `folder` is for the browser's own files. */
export async function measureInBrowser(name, bundle, job, folder) {
  const files = {
    '/': ['text/html', PAGE],
    '/measure.js': ['text/javascript', readFileSync(bundle)],
    '/job.json': ['application/json', JSON.stringify(job, plainArrays)],
  };
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') server.emit('result', await json(request));
    const [type, body] = files[request.url] ?? ['text/plain', ''];
    response.writeHead(200, { ...ISOLATION, 'Content-Type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const [command, ...args] = BROWSERS[name](
    mkdtempSync(join(folder, name)),
    `http://127.0.0.1:${server.address().port}/`,
  );
  // Chromium stays open for as long as its debugging pipes are.
  const browser = spawn(command, args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  const exited = once(browser, 'exit');
  try {
    const [result] = await Promise.race([once(server, 'result'), exited.then(() => [{ error: 'It closed early.' }])]);
    if (result.error) throw new Error(`${name}: ${result.error}`);
    return result;
  } finally {
    browser.kill();
    server.closeAllConnections();
    server.close();
    await exited;
  }
}
