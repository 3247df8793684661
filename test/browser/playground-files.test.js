import { BoxGeometry, PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { drop, enter, open, server } from './playground-support.js';

/** A level square whose middle is at (10.5, 7, 10.5). */
const square = (side) => new PlaneGeometry(side, side).rotateX(-Math.PI / 2).translate(10.5, 7, 10.5);
const IN_THE_MIDDLE = 'Walking at 10.5, 7.0, 10.5';

/** A .glb of one three.js geometry. With a `uri`, the file names that as the place of its vertices. */
function glb(geometry, uri) {
  const { array, count } = geometry.toNonIndexed().attributes.position;
  const vertices = Buffer.from(array.buffer);
  geometry.computeBoundingBox();
  const [min, max] = [[...geometry.boundingBox.min], [...geometry.boundingBox.max]];
  const json = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count, type: 'VEC3', min, max }],
    bufferViews: [{ buffer: 0, byteLength: vertices.length }],
    buffers: [{ byteLength: vertices.length, uri }],
  });
  const word = (number) => Buffer.from(Uint32Array.of(number).buffer);
  const chunk = (type, data) => [word(data.length), Buffer.from(type), data];
  const padded = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const body = Buffer.concat([...chunk('JSON', padded), ...chunk('BIN\0', vertices)]);
  return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + body.length), body]);
}

test('a dropped .glb becomes the level, and its name stays text', async () => {
  const { page, shows, errors } = await open();
  await drop(page, '<b>mine<b>.glb', glb(square(31)));
  await shows('#player', IN_THE_MIDDLE);
  expect(await page.textContent('#notice')).toContain('Loaded <b>mine<b>.glb.');
  expect(errors).toEqual([]);
});

test('a small level gets only the crowd that fits, and the page says so', async () => {
  const { page, shows, errors } = await open();
  await drop(page, 'inn.glb', glb(square(7)));
  await shows('#player', IN_THE_MIDDLE);
  await page.getByText('Settings').click();
  await enter(page, 'Characters', 1500);
  // 7 by 7 m, less the player's 3 by 3 m, at 4 square metres each.
  await shows('#room', 'room for a crowd of 10.');
  await shows('#summary', /^11 characters/);
  expect(errors).toEqual([]);
});

test('a click on the floor moves the start there, and a drag or a click on the sky does not', async () => {
  const { page, shows, errors } = await open({ viewport: { width: 800, height: 400 } });
  await drop(page, 'field.glb', glb(square(31)));
  await shows('#player', IN_THE_MIDDLE);
  await page.mouse.move(400, 200);
  await page.mouse.down();
  await page.mouse.move(450, 200);
  await page.mouse.move(400, 200);
  await page.mouse.up();
  await page.mouse.click(400, 5);
  await shows('#notice', 'There is no room to stand there.');
  expect(await page.textContent('#player')).toBe(IN_THE_MIDDLE);
  // The camera looks down by 0.3 radians through a point 1.45 m up, so the screen's middle is 4.7 m ahead.
  await page.mouse.click(400, 200);
  await shows('#player', 'Walking at 10.5, 7.0, 15.5');
  expect(errors).toEqual([]);
});

test('a bad file is refused with the cause, nothing is fetched, and the game goes on', async () => {
  const { page, shows, errors, requests } = await open();
  const whole = glb(square(31));
  for (const [name, bytes, cause] of [
    ['notes.txt', Buffer.from('notes'), 'It is not a .glb file.'],
    ['stub.glb', whole.subarray(0, 6), 'It is cut off after 6 bytes.'],
    ['short.glb', whole.subarray(0, -20), `It is cut off after ${whole.length - 20} bytes.`],
    ['garbled.glb', Buffer.from(whole).fill('?', 30, 40), 'It is damaged.'],
    ['pebble.glb', glb(new BoxGeometry(0.2, 0.2, 0.2)), 'It has no floor with room to stand.'],
    ['linked.glb', glb(square(31), `${server.url}vertices.bin`), 'It needs another file'],
  ]) {
    await drop(page, name, bytes);
    await shows('#notice', `Could not load ${name}`);
    expect(await page.textContent('#notice')).toContain(cause);
  }
  expect(requests.filter((url) => url.includes('vertices'))).toEqual([]);
  expect(await page.textContent('#player')).toBe('Walking at 0.0, 0.0, -8.0');
  expect(errors).toEqual([]);
});
