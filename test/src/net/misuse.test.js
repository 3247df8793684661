// A game that removes a client's characters, disposes of things in any order, or passes the wrong values.
import { addEntity, entityExists, removeEntity, resetWorld } from 'bitecs';
import { expect, test } from 'vitest';
import { disposeCharacters, stepCharacters } from '../../../src/index.ts';
import { createAuthority, createClient } from '../../../src/net/index.ts';
import { Network } from '../../support/network.js';
import { SKIN, TICK } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

function createGame() {
  const net = new Network().join();
  const other = net.server.spawn([3, SKIN, 0]).eid;
  net.run(1);
  return Object.assign(net, { other });
}

test("a removed proxy comes back, and leaves its id's next owner alone", () => {
  const net = createGame();
  const proxy = net.proxies().get(net.other);
  removeEntity(net.local.world, proxy);
  const { eid } = net.local.spawn([9, SKIN, 0]);
  expect(eid).toBe(proxy);
  net.run(0.1);
  expect(net.local.Position.x[eid]).toBe(9);
  removeEntity(net.local.world, eid);
  expect(net.drawn(net.proxies().get(net.other))[0]).toBe(3);
});

test('a removed local character comes back', () => {
  const net = createGame();
  removeEntity(net.local.world, net.client.eid);
  expect(net.client.eid).toBeNull();
  net.run(1, { input: [1, 0] });
  expect(net.local.Position.x[net.client.eid]).toBeGreaterThan(1);
});

test("after resetWorld, a client removes none of the game's new entities", () => {
  const { client, local } = createGame();
  resetWorld(local.world);
  const eids = times(9, () => addEntity(local.world));
  client.dispose();
  expect(eids.filter((eid) => !entityExists(local.world, eid))).toEqual([]);
});

test('after disposeCharacters, cleaning up is quiet and anything else names the cause', () => {
  const { server, local, authority, seat, client, other } = createGame();
  stepCharacters(server.world);
  disposeCharacters(server.world);
  client.update(3 * TICK, () => disposeCharacters(local.world));
  for (const call of [() => seat.encode(), () => authority.seat(other), () => client.update(TICK)])
    expect(call).toThrow(/disposeCharacters/);
  seat.leave();
  authority.dispose();
  client.dispose();
});

test('a disposed authority gives no seat', () => {
  const { authority, other } = createGame();
  authority.dispose();
  expect(() => authority.seat(other)).toThrow(/disposed/);
});

test("an error in one seat's act costs the other seats nothing", () => {
  const stage = createStage();
  const played = [];
  const authority = createAuthority(stage.world, {
    act(eid) {
      if (played.push(eid) === 1) throw new Error('boom');
    },
  });
  const eids = [0, 3].map((x) => authority.seat(stage.spawn([x, SKIN, 0]).eid).eid);
  expect(() => stepCharacters(stage.world)).toThrow('boom');
  expect([played, authority.nextTick]).toEqual([eids, 2]);
});

test("an error in a client's act leaves the player's yaw alone", () => {
  const net = new Network().join();
  net.client.dispose();
  const act = (_, buttons) => {
    if (buttons) throw new Error('boom');
  };
  net.client = createClient(net.local.world, { act });
  net.run(1);
  net.local.Input.yaw[net.client.eid] = 1;
  net.client.buttons = 1;
  expect(() => net.client.update(2 * TICK)).toThrow('boom');
  expect(net.local.Input.yaw[net.client.eid]).toBe(1);
});

test.each([
  [/frameSeconds .* "0.1"/, (client) => client.update('0.1')],
  [/beforeTick must be a function/, (client) => client.update(TICK, 5)],
  [/Uint8Array, but .* ArrayBuffer/, (client) => client.receive(new ArrayBuffer(99))],
  [/buttons must be eight bits/, (client) => Object.assign(client, { buttons: 256 })],
])('a client refuses with %s', (message, call) => {
  expect(() => call(createClient(createStage().world))).toThrow(message);
});
