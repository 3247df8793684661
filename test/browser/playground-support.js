// Opens the playground in a browser, and acts on the page as a user would.
import { fileURLToPath } from 'node:url';
import { afterAll, onTestFinished } from 'vitest';
import { launchBrowser, openPage, serveBuild } from './support.js';

export const server = await serveBuild(fileURLToPath(new URL('../../examples/playground', import.meta.url)));
export const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), server.close()]));

/** Opens the playground without a crowd, which would jostle the player. */
export async function open(options) {
  const opened = await openPage(browser, `${server.url}?count=0`, options);
  const { page } = opened;
  onTestFinished(() => page.close());
  // Looks at every frame, so that a player who walks on is not missed.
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

export const fieldOf = (page, name) => page.getByRole('textbox', { name }).or(page.getByRole('spinbutton', { name }));

export async function enter(page, name, value) {
  await fieldOf(page, name).fill(String(value));
  await fieldOf(page, name).blur();
}

export function drop(page, name, bytes) {
  return page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    [name, [...bytes]],
  );
}
