// Starts servers on loopback and joins them. Everything ends with the test that it is given.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { query } from 'bitecs';
import { joinYard } from '../../examples/multiplayer/client.js';

const SERVER = fileURLToPath(new URL('../../examples/multiplayer/server.js', import.meta.url));
/** Milliseconds. Only a failure waits this long. */
const PATIENCE = 90_000;
/** Ticks. Half a second, so that a busy machine seldom makes an input late. */
const BUFFER = 30;

export async function until(what, condition) {
  const deadline = performance.now() + PATIENCE;
  for (;;) {
    const result = condition();
    if (result) return result;
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(5);
  }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function start(t, command, args, ready) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => child.kill('SIGKILL'));
  await once(child, 'spawn');
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  await until(`${command} is ready`, () => {
    if (child.exitCode !== null) throw new Error(`${command} ended with ${child.exitCode}: ${output}`);
    return output.includes(ready);
  });
  return child;
}

export async function startRedis(t) {
  const port = await freePort();
  await start(t, 'redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], 'Ready to accept');
  return `redis://127.0.0.1:${port}`;
}

export async function startServer(t, ...args) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  return { url, child: await start(t, process.execPath, [SERVER, '--port', port, ...args], url) };
}

/** A player whose frames run by themselves. It resolves once the player has a character. */
export async function join(t, url) {
  const game = await joinYard(url, { buffer: BUFFER });
  let last = performance.now();
  const frames = setInterval(() => {
    const now = performance.now();
    game.update((now - last) / 1000);
    last = now;
  }, 8);
  t.after(() => {
    clearInterval(frames);
    game.leave();
  });
  await until('the player has a character', () => game.client.eid !== null);
  return game;
}

export function placeOf({ world, client }, eid = client.eid) {
  const { x, y, z } = world.characters.Position;
  return [x[eid], y[eid], z[eid]];
}

export const othersOf = ({ world, client }) =>
  Array.from(query(world, [world.characters.Position])).filter((eid) => client.describe(eid));

export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
