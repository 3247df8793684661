import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matchMaker, Protocol, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { observeTicks } from 'bitecs-character';
import { DECK_HEIGHT, LIFT, RANGE } from '../../examples/multiplayer/level.js';
import { YardRoom } from '../../examples/multiplayer/room.js';
import { distance, freePort, join, othersOf, placeOf, startRedis, startServer, until } from './support.mjs';

/** Metres. Others' positions are sent to the nearest 5 mm on each axis. */
const ROUNDING = 0.005;
const TRIES = 20;

/** Steers after every tick, so that slow frames cannot make it overshoot. Resolves when it stands there. */
async function walk(game, x, z) {
  const { Input, Velocity } = game.world.characters;
  const { eid } = game.client;
  let arrived = false;
  const after = () => {
    const [atX, , atZ] = placeOf(game);
    arrived = Math.hypot(x - atX, z - atZ) < 0.6;
    [Input.x[eid], Input.z[eid]] = arrived ? [0, 0] : [(x - atX) / 2, (z - atZ) / 2];
  };
  const stop = observeTicks(game.world, { after });
  await until(`the player stands at ${x}, ${z}`, () => arrived && Velocity.x[eid] === 0 && Velocity.z[eid] === 0);
  stop();
}

const playersOf = (game) => othersOf(game).filter(game.isPlayer);

/** The watcher knows only what the server says, and the player shows what it predicts. */
const seen = (player, watcher) =>
  until('one player sees the other where that one predicts itself', () =>
    playersOf(watcher).find((eid) => distance(placeOf(watcher, eid), placeOf(player)) < ROUNDING),
  );

/** A stalled process makes inputs late, which is rightly corrected. A wrong prediction is corrected on every try. */
async function withoutCorrection({ client }, attempt) {
  for (let i = 0; i < TRIES; i++) {
    const before = client.corrections;
    await attempt();
    if (client.corrections === before) return;
  }
  assert.fail(`Each of ${TRIES} tries was corrected.`);
}

async function climbsInSight(player, watcher) {
  const [x] = placeOf(player);
  const proxy = await seen(player, watcher);
  await withoutCorrection(player, async () => {
    await walk(player, x, 13);
    await walk(player, x, 4);
    assert.equal(await seen(player, watcher), proxy);
  });
  assert.ok(Math.abs(placeOf(watcher, proxy)[1] - DECK_HEIGHT) < 0.1);
}

async function meet(a, b) {
  assert.equal(a.room.roomId, b.room.roomId);
  await until('both see the crowd and one player', () =>
    [a, b].every((game) => playersOf(game).length === 1 && othersOf(game).length > 100),
  );
  // A proxy lingers up to a tenth beyond the range.
  assert.ok(othersOf(a).every((eid) => distance(placeOf(a, eid), placeOf(a)) < 1.1 * RANGE));
  const first = othersOf(a).map((eid) => [eid, placeOf(a, eid)]);
  await climbsInSight(a, b);
  await climbsInSight(b, a);
  await until('the crowd has moved', () => first.filter(([eid, at]) => distance(at, placeOf(a, eid)) > 1).length > 20);
  await b.room.leave();
  await until('the one who left is gone', () => playersOf(a).length === 0);
}

test('one process serves the page and a room, with no other service', async (t) => {
  const { url } = await startServer(t);
  assert.match(await (await fetch(`${url}/?x=1`)).text(), /<canvas/);
  assert.match(await (await fetch(`${url}/page.js`)).text(), /joinYard/);
  assert.equal((await fetch(`${url}/server.js`)).status, 404);
  await meet(await join(t, url), await join(t, url));
});

test('players who come through two processes meet in one room, by way of Redis', async (t) => {
  const redis = await startRedis(t);
  const servers = [await startServer(t, '--redis', redis), await startServer(t, '--redis', redis)];
  await meet(await join(t, servers[0].url), await join(t, servers[1].url));
});

test('a room outlives bad messages', async (t) => {
  const { url } = await startServer(t);
  const [player, vandal] = [await join(t, url), await join(t, url)];
  const { room } = vandal;
  const long = 'x'.repeat(200);
  for (const type of ['input', 'unknown', long, 7, '*', '__no_message_handler']) {
    for (const message of [undefined, null, long, { length: 1e9, toString: 1 }]) room.send(type, message);
    for (const length of [0, 1, 19, 3000]) room.sendBytes(type, new Uint8Array(length).fill(0xc3));
  }
  // Frames whose type is missing, cut short, or claims to be gigabytes long.
  for (const type of [[], [0xcb], [0xdb, 0x7f, 0xff, 0xff, 0xff]])
    room.connection.send(Uint8Array.of(Protocol.ROOM_DATA_BYTES, ...type));
  // The room still takes its input, so it has read all of those.
  await walk(vandal, 5, 13);
  await seen(vandal, player);

  // Colyseus hangs up on a message that it cannot decode, and logs that.
  room.connection.send(Uint8Array.of(Protocol.ROOM_DATA, 7, 1, 2, 3));
  await until('the vandal is cut off, and gone', () => !vandal.connected && playersOf(player).length === 0);
  const next = await join(t, url);
  assert.equal(next.room.roomId, player.room.roomId);
  await seen(player, next);
});

test("a ride on the lift is predicted to the server's bits, and an empty room lets go of its world", async (t) => {
  const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
  server.define('yard', YardRoom);
  const port = await freePort();
  await server.listen(port, '127.0.0.1');
  t.after(() => server.gracefullyShutdown(false));
  const player = await join(t, `http://127.0.0.1:${port}`);
  const { level, authority, seats } = matchMaker.getLocalRoomById(player.room.roomId);
  const [{ eid }] = seats.values();

  const [predicted, decided] = [new Map(), new Map()];
  observeTicks(player.world, { after: () => predicted.set(player.client.nextTick - 1, placeOf(player)) });
  observeTicks(level.world, { after: () => decided.set(authority.nextTick - 1, placeOf(level, eid)) });
  // From the deck, so that the lift is never overhead.
  await walk(player, -7, 4);
  await walk(player, LIFT.position[0], LIFT.position[2]);
  let ticks;
  await withoutCorrection(player, async () => {
    await until('the lift is down', () => placeOf(player)[1] < 0.2);
    const from = player.client.nextTick;
    await until('the lift is up', () => placeOf(player)[1] > DECK_HEIGHT - 0.1);
    const to = player.client.nextTick;
    await until('the server has caught up', () => authority.nextTick > to);
    ticks = [...predicted.keys()].filter((tick) => tick >= from && tick < to);
  });
  assert.ok(ticks.length > 30);
  for (const tick of ticks) assert.deepEqual(predicted.get(tick), decided.get(tick));

  await player.room.leave();
  await until('both worlds are disposed of', () => !level.world.characters && !player.world.characters);
});

test('a shot knocks another player back by 3 m', async (t) => {
  const { url } = await startServer(t);
  const [shooter, victim] = [await join(t, url), await join(t, url)];
  await seen(victim, shooter);
  const [start] = placeOf(victim);
  shooter.world.characters.Input.yaw[shooter.client.eid] = Math.PI / 2;
  // A stalled process makes an input late, and its shot is then dropped.
  let firedAt = 0;
  await until('the victim is hit', () => {
    if (shooter.client.nextTick > firedAt + 300 || firedAt === 0) {
      firedAt = shooter.client.nextTick;
      shooter.fire();
    }
    return placeOf(victim)[0] > start + 0.1;
  });
  await until('the victim has flown 3 m', () => Math.abs(placeOf(victim)[0] - start - 3) < 0.05);
});
