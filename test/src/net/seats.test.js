import { removeEntity, removeQuery, resetWorld } from 'bitecs';
import { expect, test } from 'vitest';
import { createAuthority } from '../../../src/net/index.ts';
import { testOver } from '../../support/grid.js';
import { Network } from '../../support/network.js';
import { SKIN } from '../../support/scene.js';
import { createStage } from '../../support/stage.js';

const REMOVALS = {
  removeEntity: ({ world }, eid) => removeEntity(world, eid),
  resetWorld: ({ world }) => resetWorld(world),
  'removeQuery and removeEntity'({ world, MovementMode }, eid) {
    removeQuery(world, [MovementMode]);
    removeEntity(world, eid);
  },
};

testOver('a seat does not steer the next character with its id', { after: Object.keys(REMOVALS) }, ({ after }) => {
  const stage = createStage({ floor: false });
  const { eid } = stage.spawn([0, 0, 0]);
  createAuthority(stage.world).seat(eid);
  REMOVALS[after](stage, eid);
  expect(stage.spawn([0, 0, 0]).hold(1).eid).toBe(eid);
  stage.tick();
  expect(stage.Input.x[eid]).toBe(1);
});

testOver(
  'a client loses a character that is removed, and goes on watching',
  { reused: [false, true] },
  ({ reused }) => {
    const network = new Network().join([0, SKIN, 0], { range: 20 });
    const { server, player, client } = network;
    const others = [server.spawn([5, SKIN, 0])];
    network.run(1);
    removeEntity(server.world, player.eid);
    if (reused) others.push(server.spawn([10, SKIN, 0]));
    network.run(1, { input: [1, 0] });
    expect(client.eid).toBe(null);
    expect([...network.proxies().keys()].sort()).toEqual(others.map(({ eid }) => eid).sort());
    expect(others.map(({ x }) => x)).toEqual(reused ? [5, 10] : [5]);
  },
);

test('a client that is given a new seat steers the new character, and sees only those round it', () => {
  const network = new Network().join([0, SKIN, 0], { range: 20 });
  const { server, client } = network;
  const [, far] = [5, 105].map((z) => server.spawn([0, SKIN, z]));
  network.run(1);
  removeEntity(server.world, network.player.eid);
  network.run(1);
  network.join([0, SKIN, 100], { range: 20 }).run(1);
  network.run(1, { input: [1, 0] });
  network.run(1);
  expect(network.player.x).toBeGreaterThan(4);
  expect(network.drawn(client.eid)[0]).toBeCloseTo(network.player.x, 6);
  expect([...network.proxies().keys()]).toEqual([far.eid]);
});
