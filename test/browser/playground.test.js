import { fileURLToPath } from 'node:url';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage, serveBuild } from './support.js';

const server = await serveBuild(fileURLToPath(new URL('../../examples/playground', import.meta.url)));
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), server.close()]));

/** The terrace is 3 m up, straight ahead of the start. */
const ON_TERRACE = /Walking at 0\.0, 3\.0,/;

/** Opens it without a crowd, which would jostle the player. */
async function open(options) {
  const opened = await openPage(browser, `${server.url}?count=0`, options);
  const { page } = opened;
  onTestFinished(() => page.close());
  // It looks at every frame, so that a player who walks on is not missed.
  const shows = (id, wanted) =>
    page.waitForFunction(
      ([id, wanted]) => {
        const text = document.querySelector(id).textContent;
        return wanted instanceof RegExp ? wanted.test(text) : text.includes(wanted);
      },
      [id, wanted],
    );
  await shows('#player', 'Walking at 0.0, 0.0, -8.0');
  return { ...opened, shows };
}

async function enter(page, name, value) {
  const field = page.getByRole('textbox', { name }).or(page.getByRole('spinbutton', { name }));
  await field.fill(String(value));
  await field.blur();
}

function drop(page, name, bytes) {
  return page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    [name, [...bytes]],
  );
}

/** A .glb of one level triangle whose middle is at (10, 7, 10). With a `uri`, that is where its vertices are. */
function glb(uri) {
  const vertices = Buffer.from(Float32Array.of(0, 7, 0, 0, 7, 30, 30, 7, 0).buffer);
  const json = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 7, 0], max: [30, 7, 30] }],
    bufferViews: [{ buffer: 0, byteLength: vertices.length }],
    buffers: [{ byteLength: vertices.length, uri }],
  });
  const word = (number) => Buffer.from(Uint32Array.of(number).buffer);
  const chunk = (type, data) => [word(data.length), Buffer.from(type), data];
  const padded = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const body = Buffer.concat([...chunk('JSON', padded), ...chunk('BIN\0', vertices)]);
  return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + body.length), body]);
}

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

test('a finger on the stick moves the player', async () => {
  const { page, shows, errors } = await open({ hasTouch: true, isMobile: true });
  const { x, y, width } = await page.locator('#stick').boundingBox();
  const screen = await page.context().newCDPSession(page);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + width / 2, y: y + 5 }] });
  await shows('#player', /, -[0-6]\.\d$/);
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

test('a dropped .glb becomes the level, and its name stays text', async () => {
  const { page, shows, errors } = await open();
  await drop(page, '<b>mine<b>.glb', glb());
  await shows('#player', 'Walking at 10.0, 7.0, 10.0');
  expect(await page.textContent('#notice')).toBe('Loaded <b>mine<b>.glb');
  expect(errors).toEqual([]);
});

test('a file that is broken or names a URL is refused, and nothing is fetched', async () => {
  const { page, shows, errors, requests } = await open();
  await drop(page, 'notes.txt', Buffer.from('notes'));
  await shows('#notice', 'Could not load notes.txt: It is not a .glb file.');
  await drop(page, 'linked.glb', glb(`${server.url}vertices.bin`));
  await shows('#notice', 'Could not load linked.glb: It needs another file');
  expect(requests.filter((url) => url.includes('vertices'))).toEqual([]);
  expect(await page.textContent('#player')).toBe('Walking at 0.0, 0.0, -8.0');
  expect(errors).toEqual([]);
});
