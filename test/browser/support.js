// Launches Chromium, and serves pages to it on loopback.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';

export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => [
    join(folder, 'chromium'),
    join(folder, 'chromium-browser'),
  ]);
  const found = process.env.CHROMIUM || onPath.find((path) => existsSync(path));
  if (!found) throw new Error('The browser tests need Chromium. Put it on PATH, or its path in CHROMIUM.');
  return found;
}

export const launchBrowser = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });

/** Makes a production build of the Vite project in `root`, and serves it with its own headers and any that are given. */
export async function serveBuild(root, headers) {
  const outDir = mkdtempSync(join(tmpdir(), 'bitecs-character-'));
  const config = { root, logLevel: 'error', build: { outDir } };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers } });
  return {
    url: server.resolvedUrls.local[0],
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

/** Opens a small page. `errors` collects its console errors and exceptions, and `requests` the URLs that it asks for. */
export async function openPage(browser, url, options) {
  const page = await browser.newPage({ viewport: { width: 400, height: 300 }, ...options });
  const errors = [];
  const requests = [];
  page.setDefaultTimeout(150_000);
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, errors, requests };
}
