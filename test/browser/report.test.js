import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage } from './support.js';

/** The widest tables: a long name without spaces, far from the origin, in centimetres, on a floor with open edges. */
const LEVEL = `o SM_Env_Castle_NorthTower_Battlement_Collision_02
v -123000 4500 -98000
v -123000 4500 -96000
v -121000 4500 -96000
v -121000 4500 -98000
f 1 2 3 4`;

const folder = mkdtempSync(join(tmpdir(), 'bitecs-character-'));
const [level, report] = ['level.obj', 'report.html'].map((name) => join(folder, name));
const url = pathToFileURL(report).href;
let browser;

beforeAll(async () => {
  writeFileSync(level, LEVEL);
  const options = ['--scale=0.01', '--count=200', '--ticks=5', '--threads=4', '--budget=1e6', '--report', report];
  execFileSync(process.execPath, ['dist/cli/index.js', 'profile', level, ...options]);
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(options) {
  const opened = await openPage(browser, url, options);
  onTestFinished(() => opened.page.close());
  return opened;
}

test('a report opens with its charts, asks for no other file and logs no error', async () => {
  const { page, errors, requests } = await open();
  for (const name of ['Cost against count', 'Cost per system', 'Where steps are expensive']) {
    expect(await page.getByRole('heading', { name }).isVisible()).toBe(true);
  }
  expect(await page.locator('svg:visible text', { hasText: 'sweep-and-slide' }).isVisible()).toBe(true);
  expect([errors, requests]).toEqual([[], [url]]);
});

/** Runs in the page. The words and figures of tables that take more than one line, but for names from the level. */
function findBrokenWords() {
  const texts = [...document.querySelectorAll('th, td:not(.name), small')].flatMap((cell) => cell.firstChild ?? []);
  return texts.flatMap((text) =>
    [...text.data.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return range.getClientRects().length > 1 && !/\w-\w/.test(word) ? [word] : [];
    }),
  );
}

/** Runs in the page. The labels of axes that run into each other, or out of their section. */
function findClashingLabels() {
  const labels = [...document.querySelectorAll('[aria-label$="tick label"] text')].filter((text) =>
    text.checkVisibility(),
  );
  return labels
    .filter((label) => {
      const [box, section] = [label, label.closest('section')].map((element) => element.getBoundingClientRect());
      const next = label.nextElementSibling?.getBoundingClientRect();
      return box.left < section.left || box.right > section.right || (next?.top === box.top && next.left < box.right);
    })
    .map((label) => label.textContent);
}

test.each([
  ['a phone', 360, 740],
  ['a phone held sideways', 844, 340],
  ['a small phone held sideways', 640, 360],
  ['a desktop', 1280, 800],
])('on %s everything fits, and can be read', async (_, width, height) => {
  const { page } = await open({ viewport: { width, height }, isMobile: width < 1000 });
  const overflowing = await page
    .locator('html, section')
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent));
  expect(overflowing).toEqual([]);
  expect(await page.evaluate(() => innerWidth)).toBe(width);
  expect(await page.evaluate(findBrokenWords)).toEqual([]);
  expect(await page.evaluate(findClashingLabels)).toEqual([]);
  expect((await page.locator('td.name').first().boundingBox()).width).toBeGreaterThan(60);

  const charts = await page.locator('svg:visible').evaluateAll((all) => all.map((svg) => svg.clientHeight));
  expect(charts).toHaveLength(4);
  expect(Math.max(...charts)).toBeLessThanOrEqual(height);
  const fontSizes = await page
    .locator('svg:visible text')
    .evaluateAll((all) =>
      all.map((text) => Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
    );
  expect(Math.min(...fontSizes)).toBeGreaterThanOrEqual(11);
});

/** Runs in the page. The least, median and greatest relative luminance in a screenshot, as WCAG defines that. */
async function luminancesOf(bytes) {
  const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const luminances = Array.from(
    { length: data.length / 4 },
    (_, i) => 0.2126 * linear(data[4 * i]) + 0.7152 * linear(data[4 * i + 1]) + 0.0722 * linear(data[4 * i + 2]),
  ).sort((a, b) => a - b);
  return { darkest: luminances[0], background: luminances[luminances.length >> 1], lightest: luminances.at(-1) };
}

// A forced theme changes only what is painted, so the pixels are judged and not the styles.
test.each([
  ['light', false],
  ['dark', false],
  ['light', true],
  ['dark', true],
])('in the %s scheme, with a dark theme forced: %s, the axes stand out', async (colorScheme, enabled) => {
  const { page } = await open({ colorScheme, deviceScaleFactor: 2 });
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setAutoDarkModeOverride', { enabled });
  await session.send('Emulation.setEmulatedMedia', {
    features: [{ name: 'prefers-color-scheme', value: colorScheme }],
  });
  const label = await page.locator('svg:visible text', { hasText: 'Characters' }).screenshot();
  const { darkest, background, lightest } = await page.evaluate(luminancesOf, [...label]);
  expect((lightest + 0.05) / (darkest + 0.05)).toBeGreaterThan(4.5);
  expect(background < 0.5).toBe(enabled || colorScheme === 'dark');
});
