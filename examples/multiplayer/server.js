// Serves the rooms and the page: npm run multiplayer -- [--port 2567] [--host 127.0.0.1] [--redis URL]
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { buildSync } from 'esbuild';
import { YardRoom } from './room.js';

const { values } = parseArgs({
  options: {
    host: { type: 'string', default: '127.0.0.1' },
    port: { type: 'string', default: '2567' },
    redis: { type: 'string' },
    'public-address': { type: 'string' },
  },
});
const { host, port, redis } = values;
const address = `${host.includes(':') ? `[${host}]` : host}:${port}`;

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const bundle = buildSync({
  entryPoints: [here('page.js')],
  bundle: true,
  format: 'esm',
  write: false,
  tsconfigRaw: {},
});
const files = new Map([
  ['/', ['text/html', readFileSync(here('index.html'))]],
  ['/page.js', ['text/javascript', bundle.outputFiles[0].text]],
]);
const http = createServer((request, response) => {
  const [type, body] = files.get(request.url.split('?')[0]) ?? ['text/plain'];
  response.writeHead(body ? 200 : 404, { 'Content-Type': type }).end(body);
});

const server = new Server({
  transport: new WebSocketTransport({ server: http }),
  greet: false,
  // A room lives in one process. The others find it through Redis, and send clients to that process's address.
  ...(redis && {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    publicAddress: values['public-address'] ?? address,
  }),
});
server.define('yard', YardRoom);
await server.listen(Number(port), host);
console.log(`Open http://${address} in two windows.`);
