import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage } from './support.js';

test('a report opens with its charts, asks for no other file and logs no error', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'bitecs-character-'));
  const browser = await launchBrowser();
  onTestFinished(() => browser.close().finally(() => rmSync(folder, { recursive: true })));
  const file = join(folder, 'report.html');
  execFileSync(process.execPath, ['dist/cli/index.js', 'profile', '--count=200', '--ticks=5', '--report', file]);

  const url = pathToFileURL(file).href;
  const { page, errors, requests } = await openPage(browser, url);
  for (const name of ['Cost against count', 'Cost per system', 'Where steps are expensive']) {
    expect(await page.getByRole('heading', { name }).isVisible()).toBe(true);
  }
  expect(await page.locator('svg text', { hasText: 'sweep-and-slide' }).isVisible()).toBe(true);
  expect([errors, requests]).toEqual([[], [url]]);
});
