// The figures and messages over the scene. All of it is set as text, since some comes from the user's files.
const find = (id) => document.getElementById(id);

function element(className, textContent = '') {
  return Object.assign(document.createElement('div'), { className, textContent });
}

export function showNotice(text) {
  find('notice').textContent = text;
}

export function showPlayer({ modeName, position }, trace) {
  find('player').textContent = `${modeName()} at ${[...position].map((metres) => metres.toFixed(1)).join(', ')}`;
  find('trace').textContent = trace;
}

/** A bar for each system: its mean milliseconds a tick, summed over the threads. */
export function showProfile({ ticks, characters, tick, systems }, threads) {
  if (ticks === 0) return;
  const count = Math.round(characters).toLocaleString('en');
  find('summary').textContent =
    `${count} characters on ${threads} ${threads > 1 ? 'threads' : 'thread'}\n${tick.median.toFixed(1)} ms a tick`;
  const longest = Math.max(...systems.map(({ mean }) => mean));
  const cells = systems.flatMap(({ name, mean }) => {
    const bar = element('bar');
    bar.style.width = `${(100 * mean) / longest}%`;
    return [element('name', name), bar, element('time', mean.toFixed(2))];
  });
  find('bars').replaceChildren(...cells);
}
