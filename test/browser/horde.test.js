// Plays the horde example's page. `test/horde.test.js` tests its rules.
import { fileURLToPath } from 'node:url';
import { Box2, Vector2 } from 'three';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage, serveBuild } from './support.js';

const server = await serveBuild(fileURLToPath(new URL('../../examples/horde', import.meta.url)));
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), server.close()]));

async function open(options) {
  const opened = await openPage(browser, server.url, options);
  const { page } = opened;
  onTestFinished(() => page.close());
  await page.getByText('Move to begin').waitFor();
  return {
    ...opened,
    begins: () => page.locator('#banner').waitFor({ state: 'hidden' }),
    slays: () => page.locator('#slain', { hasText: /[1-9]/ }).waitFor(),
    /** An action's button empties when it is used. */
    uses: (id) =>
      page.waitForFunction(
        (id) => Number.parseFloat(document.getElementById(id).style.getPropertyValue('--fill')) < 100,
        id,
      ),
  };
}

test('keys play the game until the hero is overrun, and start it again', async () => {
  const { page, begins, slays, uses, errors } = await open();
  await page.keyboard.down('s');
  await begins();
  await Promise.all([uses('dash'), page.keyboard.press('Shift')]);
  await page.keyboard.down('j');
  await slays();
  await page.keyboard.up('j');
  await page.getByText('Overrun').waitFor();
  await page.keyboard.press('Enter');
  await page.getByText('Move to begin').waitFor();
  expect(await page.textContent('#slain')).toBe('0');
  expect(errors).toEqual([]);
});

test('the mouse throws a bomb', async () => {
  const { page, uses, errors } = await open();
  await Promise.all([uses('blast'), page.mouse.click(20, 150, { button: 'right' })]);
  expect(errors).toEqual([]);
});

test('a gamepad begins the game with its stick, and dashes', async () => {
  const { page, begins, uses, errors } = await open();
  const hold = (axes, button) =>
    page.evaluate(
      ([axes, button]) => {
        const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === button }));
        navigator.getGamepads = () => [null, { mapping: 'standard', axes, buttons }];
      },
      [axes, button],
    );
  await hold([1, 0, 0, 0]);
  await begins();
  await Promise.all([uses('dash'), hold([0, 0, 0, 0], 1)]);
  expect(errors).toEqual([]);
});

test.each([
  ['upright', { width: 360, height: 640 }],
  ['sideways', { width: 844, height: 340 }],
])('on a phone held %s, nothing covers the hero or a control, and two fingers play', async (_, viewport) => {
  const { page, begins, uses, errors } = await open({ viewport, hasTouch: true, isMobile: true });
  const boxOf = ({ x, y, width, height }) => new Box2(new Vector2(x, y), new Vector2(x + width, y + height));
  const parts = ['header', '#banner', '#stick', '#dash', '#blast', '#jump', '#shoot'];
  const boxes = await Promise.all(parts.map(async (part) => boxOf(await page.locator(part).boundingBox())));
  const screen = boxOf({ x: 0, y: 0, ...viewport });
  // The camera looks at the hero's feet.
  const hero = new Box2().setFromCenterAndSize(screen.getCenter(new Vector2()), new Vector2(30, 30));
  const clashes = (box) => [hero, ...boxes].some((other) => other !== box && other.intersectsBox(box));
  expect(parts.filter((_, i) => !screen.containsBox(boxes[i]) || clashes(boxes[i]))).toEqual([]);

  const fingerOn = (part, id) => ({ ...boxes[parts.indexOf(part)].getCenter(new Vector2()).addScalar(10), id });
  const session = await page.context().newCDPSession(page);
  const touch = (...held) =>
    session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: held.map(fingerOn) });
  await touch('#stick');
  await begins();
  await Promise.all([uses('blast'), touch('#stick', '#blast')]);
  expect(await page.locator('#stick').getAttribute('style')).toMatch(/--lean: [1-9][\d.]*% [1-9]/);
  expect(errors).toEqual([]);
});

test.each([
  ['WebGL 2', () => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null })],
  ['WebAssembly', () => delete globalThis.WebAssembly],
])('without %s, the page says what it needs', async (feature, remove) => {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.addInitScript(remove);
  await page.goto(server.url);
  await page.getByText('Could not start').waitFor();
  expect(await page.textContent('#text')).toContain(`needs ${feature}`);
});
