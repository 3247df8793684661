import { expect } from 'vitest';
import { testOver } from '../../support/grid.js';
import { Network } from '../../support/network.js';
import { TICK } from '../../support/scene.js';

const FORWARD = [1, 0];
const SPEED = 5;

/** Holds forward, and measures how long the server had no input, and the largest step that was drawn. */
function walkOn(network, seconds) {
  const { server, player, client } = network;
  const result = { idle: 0, leap: 0 };
  let [last] = network.drawn(client.eid);
  const each = () => {
    const [x] = network.drawn(client.eid);
    result.leap = Math.max(result.leap, Math.abs(x - last));
    last = x;
    if (server.Input.x[player.eid] === 0) result.idle += TICK;
  };
  network.run(seconds, { input: FORWARD, each });
  return result;
}

function walking(link) {
  const network = new Network(link).join();
  network.run(3, { input: FORWARD });
  return network;
}

function expectInStep(network) {
  const { corrections } = network.client;
  for (const input of [[0, 1], [-1, 0], FORWARD]) network.run(0.5, { input });
  expect(network.client.corrections).toBe(corrections);
  // The link's lag one way, the default buffer, and the tick in which a packet is read.
  expect(Math.abs(network.client.nextTick - network.authority.nextTick - network.link.lag - 7)).toBeLessThanOrEqual(2);
}

testOver('one long frame costs little control', { ticks: [15, 18, 24, 27, 60, 600] }, ({ ticks }) => {
  const network = walking();
  network.run(ticks * TICK, { stalled: true });
  const { idle, leap } = walkOn(network, 3);
  expect(idle).toBeLessThan(0.4);
  expect(leap).toBeLessThanOrEqual(SPEED * (ticks + 1) * TICK);
  expectInStep(network);
});

testOver('a round trip that rises costs about one such trip of control', { lag: [12, 20, 30] }, ({ lag }) => {
  const network = walking();
  network.link.lag = lag;
  expect(walkOn(network, 5).idle).toBeLessThan(3 * lag * TICK);
  expectInStep(network);
});

testOver('a round trip that falls is caught up with, without a correction', { lag: [15, 35] }, ({ lag }) => {
  const network = walking({ lag });
  network.run(2, { input: FORWARD });
  const { corrections } = network.client;
  network.link.lag = 3;
  expect(walkOn(network, 8).idle).toBe(0);
  expect(network.client.corrections).toBe(corrections);
  expectInStep(network);
});
