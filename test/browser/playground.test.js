import { expect, onTestFinished, test } from 'vitest';
import { browser, enter, fieldOf, open, server } from './playground-support.js';

/** The terrace is 3 m up, straight ahead of the start. */
const ON_TERRACE = /Walking at 0\.0, 3\.0,/;

test('the keyboard walks the player up the stairs', async () => {
  const { page, shows, errors } = await open();
  await page.keyboard.down('w');
  await shows('#player', ON_TERRACE);
  expect(errors).toEqual([]);
});

test('a gamepad moves the player', async () => {
  const { page, shows, errors } = await open();
  await page.evaluate(() => {
    navigator.getGamepads = () => [
      null,
      { mapping: 'standard', axes: [1, 0.1, 0, 0], buttons: Array(17).fill({ pressed: false }) },
    ];
  });
  // Looking along +Z, right is -X.
  await shows('#player', /at -[1-9]\.\d, 0\.0, -8\.0/);
  expect(errors).toEqual([]);
});

test('the panel tunes the player, raises the crowd and switches its features', async () => {
  const { page, shows, errors } = await open();
  await page.getByText('Settings').click();
  await enter(page, 'stepHeight', 0.1);
  await page.keyboard.down('w');
  await shows('#trace', 'stepHeight');
  await page.keyboard.up('w');

  for (const name of ['Avoidance', 'Debug lines']) await page.getByLabel(name).check();
  await enter(page, 'Threads', 2);
  await enter(page, 'Characters', 3000);
  await shows('#summary', '3,001 characters on 2 threads');
  await shows('#bars', 'avoidance');
  expect(errors).toEqual([]);
});

test('the keys still work after a panel is folded or a switch is clicked', async () => {
  const { page, shows, errors } = await open({ viewport: { width: 900, height: 500 } });
  await shows('#bars', 'ms');
  for (const widget of [page.getByLabel('Avoidance'), page.getByText('Settings'), page.locator('summary')]) {
    await widget.click();
    await Promise.all([shows('#player', 'Falling'), page.keyboard.press('Space')]);
    await shows('#player', 'Walking');
  }
  // Space has pressed none of the widgets a second time.
  expect(await page.getByLabel('Avoidance').isChecked()).toBe(true);
  expect([await page.isVisible('#bars'), await page.getByText('Debug lines').isVisible()]).toEqual([false, false]);
  await page.keyboard.down('w');
  await shows('#player', /, -[0-6]\.\d$/);
  expect(errors).toEqual([]);
});

test('a typed number is taken as it is', async () => {
  const { page, shows } = await open();
  await page.getByText('Settings').click();
  await enter(page, 'Characters', 30);
  await shows('#summary', /^31 characters/);
  await enter(page, 'stepHeight', 0.33);
  expect(await fieldOf(page, 'stepHeight').inputValue()).toBe('0.33');
});

test('the bars have a unit, and keep their rows as systems start and stop', async () => {
  const { page, shows } = await open();
  const names = () => page.locator('#bars .name').allTextContents();
  await page.getByText('Settings').click();
  await enter(page, 'Characters', 30);
  await shows('#summary', /^31 characters/);
  const before = await names();
  await page.getByLabel('Avoidance').check();
  await shows('#bars', 'avoidance');
  await page.getByLabel('Avoidance').uncheck();
  await shows('#bars', 'avoidance0.00 ms');
  const after = await names();
  expect(after.slice(0, before.length)).toEqual(before);
  expect(await page.locator('#bars .time').allTextContents()).toEqual(
    after.map(() => expect.stringMatching(/^\d+\.\d\d ms$/)),
  );
});

test('without WebGL, the page says what it needs', async () => {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(server.url);
  expect(await page.getByRole('alert').textContent()).toContain('It needs WebGL 2.');
  expect(await page.textContent('body')).not.toContain('Loading');
});
