import { fileURLToPath } from 'node:url';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ISOLATION, launchBrowser, openPage, serveBuild } from './support.js';

const browser = await launchBrowser();
afterAll(() => browser.close());

/** The page has no Vite config, since the workers must need none. */
async function open(headers) {
  const server = await serveBuild(fileURLToPath(new URL('pages/threads', import.meta.url)), headers);
  onTestFinished(() => server.close());
  return openPage(browser, server.url);
}

test('three threads share a colliding crowd, and give the same bits as one', async () => {
  const { page, errors } = await open(ISOLATION);
  const { hashes, times } = await page.evaluate(() => window.compareThreads(3));
  expect(times.map((time) => time > 0)).toEqual([true, true, true]);
  expect(hashes[1]).toBe(hashes[0]);
  expect(errors).toEqual([]);
});

test('a page that is not isolated is told which headers it needs', async () => {
  const { page } = await open();
  await expect(page.evaluate(() => window.compareThreads(3))).rejects.toThrow(
    /Cross-Origin-Opener-Policy: same-origin.*Cross-Origin-Embedder-Policy: require-corp/,
  );
});
