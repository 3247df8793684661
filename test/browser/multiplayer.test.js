import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startServer } from '../server/support.mjs';
import { launchBrowser, openPage } from './support.js';

const browser = await launchBrowser();
afterAll(() => browser.close());

const ORANGE = [255, 165, 0];
const BLUE = [0, 191, 255];
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const PATIENT = { timeout: 60_000 };
/** The canvas is 33 m across. */
const PIXELS_PER_METRE = 960 / 33;

const serve = () => startServer({ after: onTestFinished });
const statusOf = (page) => expect.poll(() => page.locator('output').textContent(), PATIENT);

async function join(url, options) {
  const opened = await openPage(browser, url, options);
  onTestFinished(() => opened.page.close());
  await statusOf(opened.page).toMatch(/^Room /);
  return opened;
}

/** How many pixels have a colour, and their centre in metres from the player. */
async function find(page, colour) {
  const [count, x, y] = await page.locator('canvas').evaluate((canvas, wanted) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
    const sums = [0, 0, 0];
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i] !== wanted[0] || data[4 * i + 1] !== wanted[1] || data[4 * i + 2] !== wanted[2]) continue;
      sums[0]++;
      sums[1] += (i % width) - width / 2;
      sums[2] += Math.floor(i / width) - height / 2;
    }
    return sums;
  }, colour);
  return { count, x: x / count / PIXELS_PER_METRE, z: y / count / PIXELS_PER_METRE };
}

const otherPlayer = (page, field) => expect.poll(async () => (await find(page, BLUE))[field], PATIENT);

test('two pages see each other walk, by keys and by touch, and leave', async () => {
  const { url } = await serve();
  const desk = await join(`${url}/?x=1`);
  const phone = await join(url, PHONE);
  await otherPlayer(desk.page, 'x').toBeCloseTo(2, 0);
  await otherPlayer(phone.page, 'x').toBeCloseTo(-2, 0);

  await desk.page.keyboard.down('KeyA');
  await otherPlayer(phone.page, 'x').toBeLessThan(-3);
  await desk.page.keyboard.up('KeyA');

  const screen = await phone.page.context().newCDPSession(phone.page);
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: 100, y: 400 });
  await touch('touchMove', { x: 100, y: 420 });
  await otherPlayer(desk.page, 'z').toBeGreaterThan(1);
  await touch('touchEnd');

  // A character is drawn larger in the air: by 30% of its area at the top of a jump.
  const { count: standing } = await find(phone.page, ORANGE);
  const jump = async () => {
    await phone.page.getByRole('button', { name: 'Jump' }).tap();
    return (await find(phone.page, ORANGE)).count;
  };
  await expect.poll(jump, { ...PATIENT, interval: 0 }).toBeGreaterThan(1.15 * standing);

  // The event alone, since a browser under test closes a page's socket when it really leaves.
  await phone.page.evaluate(() => dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true })));
  await otherPlayer(desk.page, 'count').toBe(0);
  expect([...desk.errors, ...phone.errors]).toEqual([]);
});

test('a page says when the server goes silent, plays on if it returns, and gives up if not', async () => {
  const { url, child } = await serve();
  const { page, errors } = await join(url);
  child.kill('SIGSTOP');
  await statusOf(page).toMatch(/not answering/);
  child.kill('SIGCONT');
  await statusOf(page).toMatch(/^Room /);
  child.kill('SIGSTOP');
  await statusOf(page).toMatch(/^Disconnected/);
  expect(errors).toEqual([]);
});

test('a page says when joining hangs', async () => {
  const { url } = await serve();
  const { page } = await openPage(browser, 'about:blank');
  onTestFinished(() => page.close());
  await page.route('**/matchmake/**', () => {});
  await page.goto(url, { waitUntil: 'commit' });
  await statusOf(page).toMatch(/^Could not join/);
});
