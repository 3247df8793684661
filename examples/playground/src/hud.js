// The figures and messages over the scene. All of it is set as text, since some comes from the user's files.
const find = (id) => document.getElementById(id);
const format = (count) => Math.round(count).toLocaleString('en');

/** Whether the screen has room for open panels beside the player. */
export const isRoomy = () => matchMedia('(min-width: 900px) and (min-height: 500px)').matches;

/** Each system's row. A row keeps its place while its system does not run, and a new one goes last. */
const rows = new Map();

function element(className, textContent = '') {
  return Object.assign(document.createElement('div'), { className, textContent });
}

function addRow(name) {
  const row = { bar: element('bar'), time: element('time') };
  find('bars').append(element('name', name), row.bar, row.time);
  rows.set(name, row);
}

export function showNotice(text) {
  Object.assign(find('notice'), { textContent: text, className: '' });
}

export function showError(text) {
  Object.assign(find('notice'), { textContent: text, className: 'error' });
}

/** Replaces the whole page. */
export function showFailure(text) {
  const message = Object.assign(element('card error', text), { id: 'failure', role: 'alert' });
  document.body.replaceChildren(message);
}

export function showRoom(room, wanted) {
  find('room').textContent = room < wanted ? `This floor has room for a crowd of ${format(room)}.` : '';
}

export function showPlayer({ modeName, position }, reasons) {
  find('player').textContent = `${modeName()} at ${[...position].map((metres) => metres.toFixed(1)).join(', ')}`;
  find('trace').textContent = reasons.join('\n');
}

/** A bar for each system: its mean milliseconds a tick, summed over the threads. */
export function showProfile({ ticks, characters, tick, systems }, threads) {
  if (ticks === 0) return;
  const plural = (count, noun) => `${format(count)} ${noun}${Math.round(count) === 1 ? '' : 's'}`;
  find('summary').textContent =
    `${plural(characters, 'character')} on ${plural(threads, 'thread')}\n${tick.median.toFixed(1)} ms a tick`;
  const means = new Map(systems.map(({ name, mean }) => [name, mean]));
  const longest = Math.max(...means.values());
  for (const name of means.keys()) if (!rows.has(name)) addRow(name);
  for (const [name, { bar, time }] of rows) {
    const mean = means.get(name) ?? 0;
    bar.style.width = `${(100 * mean) / longest}%`;
    time.textContent = `${mean.toFixed(2)} ms`;
  }
}
