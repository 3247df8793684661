import { Box2, Vector2 } from 'three';
import { describe, expect, test } from 'vitest';
import { drop, open } from './playground-support.js';

const PARTS = ['#profile', '#settings', '#status', '#stick', '#jump'];
const boxOf = ({ x, y, width, height }) => new Box2(new Vector2(x, y), new Vector2(x + width, y + height));

/**
 * Where the player is drawn. The camera has a field of view of 55 degrees, and looks from 9 m at the middle of the
 * head, 1.45 m above the feet. The capsule's radius is 0.35 m.
 */
function playerBox({ width, height }) {
  const pixelsPerMetre = height / (2 * 9 * Math.tan((27.5 * Math.PI) / 180));
  const corner = (right, down) => new Vector2(width / 2 + right * pixelsPerMetre, height / 2 + down * pixelsPerMetre);
  return new Box2(corner(-0.35, -0.35), corner(0.35, 1.45));
}

/** Names each part that leaves the screen, and each pair that overlaps. */
async function findClashes(page) {
  const viewport = page.viewportSize();
  const screen = boxOf({ x: 0, y: 0, ...viewport });
  const boxes = [['the player', playerBox(viewport)]];
  for (const part of PARTS) boxes.push([part, boxOf(await page.locator(part).boundingBox())]);
  return boxes.flatMap(([name, box], i) => [
    ...(screen.containsBox(box) ? [] : [`${name} leaves the screen`]),
    ...boxes.slice(0, i).flatMap(([other, otherBox]) => (box.intersectsBox(otherBox) ? `${name} covers ${other}` : [])),
  ]);
}

describe.each([
  ['upright', { width: 360, height: 640 }],
  ['sideways', { width: 844, height: 340 }],
])('on a phone held %s', (_, viewport) => {
  const openPhone = () => open({ viewport, hasTouch: true, isMobile: true });

  test('nothing covers the player or a control, whichever panels are open', async () => {
    const { page, shows, errors } = await openPhone();
    await shows('#bars', 'ms');
    expect(await page.locator('#bars').isVisible()).toBe(false);
    expect(await findClashes(page)).toEqual([]);

    await page.tap('summary');
    expect(await page.locator('#bars').isVisible()).toBe(true);
    expect(await findClashes(page)).toEqual([]);

    await page.getByText('Settings').tap();
    await page.waitForSelector('#settings > :not(.closed, .transition)');
    expect(await findClashes(page)).toEqual([]);

    await drop(page, `${'long'.repeat(60)}.txt`, Buffer.from('notes'));
    await shows('#notice', 'Could not load');
    expect(await findClashes(page)).toEqual([]);

    await page.tap('summary');
    expect(await page.locator('#bars').isVisible()).toBe(false);
    expect(await findClashes(page)).toEqual([]);
    expect(errors).toEqual([]);
  });

  test('with Settings open, its last button, Jump and the stick all work', async () => {
    const { page, shows, errors } = await openPhone();
    await page.getByText('Settings').tap();
    await drop(page, 'notes.txt', Buffer.from('notes'));
    await shows('#notice', 'Could not load');
    await page.getByText('Back to the square').tap();
    await shows('#notice', /^$/);

    await Promise.all([shows('#player', /Falling at 0\.0, 0\.[2-9]/), page.tap('#jump')]);

    const { x, y, width } = await page.locator('#stick').boundingBox();
    const screen = await page.context().newCDPSession(page);
    const touchPoints = [{ x: x + width / 2, y: y + 5 }];
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await shows('#player', /, -[0-6]\.\d$/);
    expect(errors).toEqual([]);
  });
});
