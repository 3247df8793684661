import { expect, test } from 'vitest';
import {
  addImpulse,
  addMotionSource,
  captureSurroundings,
  defineProfile,
  getOverlaps,
  loadState,
  moveCollider,
  replayTicks,
  saveState,
  setGravity,
  teleport,
} from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { Network } from '../../support/network.js';
import { SKIN } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { createStage } from '../../support/stage.js';

testOver(
  'a player at rest is never corrected',
  {
    gravity: [
      [0, -9.81, 0],
      [1, -9, 2],
    ],
  },
  ({ gravity }) => {
    const network = new Network().join([1.3, 0.5, 2.1]);
    setGravity(network.server.world, network.player.eid, gravity);
    network.run(5);
    expect([network.client.eid === null, network.client.corrections]).toEqual([false, 0]);
  },
);

test('shapes that both sides stream in, in any order, bring no correction though their ids differ', () => {
  const network = new Network().join();
  const { server, local, client } = network;
  network.run(1.5);
  server.spawn([50, SKIN, 0]);
  const additions = [
    (side) => side.box([3.5, 0, -4], [12, 0.2, 4]),
    (side) => side.box([23.5, 0, -4], [32, 0.2, 4]),
    (side) => side.volume([5, 0, -4], [12, 3, 4]),
  ];
  const [serverFloor] = additions.map((add) => add(server));
  const [volume, , floor] = additions.toReversed().map((add) => add(local));
  expect(floor).not.toBe(serverFloor);
  network.run(1.5, { input: [1, 0] });
  network.run(2);
  expect(client.corrections).toBe(0);

  addImpulse(server.world, network.player.eid, [100, 0, 0]);
  network.run(1);
  expect(client.corrections).toBe(1);
  expect([local.FloorState.collider[client.eid], getOverlaps(local.world, client.eid)]).toEqual([floor, [volume]]);
});

test('an update with any one bit flipped is refused, and later ones are taken', () => {
  const network = new Network().join();
  network.server.spawn([3, SKIN, 0]).hold(1);
  network.run(1);
  const update = network.seat.encode();
  const before = network.client.encode();
  for (let bit = 0; bit < 8 * update.length; bit++) {
    const damaged = update.with(bit >> 3, update[bit >> 3] ^ (1 << (bit & 7)));
    expect(() => network.client.receive(damaged)).toThrow(RangeError);
  }
  for (let length = 0; length < update.length; length++)
    expect(() => network.client.receive(update.subarray(0, length))).toThrow(RangeError);
  expect(network.client.encode()).toEqual(before);

  teleport(network.server.world, network.player.eid, [0, SKIN, 50]);
  network.run(1);
  expect(network.local.Position.z[network.client.eid]).toBe(50);
});

test('an input packet with a flipped bit is dropped', () => {
  const network = new Network().join();
  network.run(1);
  const packet = network.client.encode();
  for (let i = 0; i < packet.length; i++) {
    network.server.tick();
    expect(network.seat.receive(packet.with(i, packet[i] ^ 16))).toBe(false);
  }
  expect(network.seat.receive(packet)).toBe(true);
});

test('an update that names a profile which the client lacks is refused whole', () => {
  const network = new Network().join();
  network.run(1);
  network.server.spawn([3, SKIN, 0]);
  network.server.spawn([5, SKIN, 0], { maxSpeed: 1 });
  network.server.tick();
  expect(() => network.client.receive(network.seat.encode())).toThrow(/profile must be/);
  for (let frame = 0; frame < 30; frame++) network.client.update(1 / 60);
  expect(network.proxies().size).toBe(0);
});

test('surroundings leave out triggers that never move', () => {
  const stage = createStage();
  const [moved] = times(50, (i) => stage.volume([i, 0, 50], [i + 1, 1, 51]));
  moveCollider(stage.world, moved, [0, 0, 60]);
  stage.tick();
  expect(captureSurroundings(stage.world, null).moves.map(({ collider }) => collider.id)).toEqual([moved]);
});

test('a replay has a door shut in the ticks before it first moved', () => {
  const stage = createStage();
  const { world } = stage;
  const door = stage.box([1, 0, -2], [2, 3, 2], { kinematic: true });
  const walker = stage.spawn([0, SKIN, 0]).hold(1);
  const start = saveState(world, [walker.eid]);
  const ticks = times(60, (tick) => {
    if (tick === 45) moveCollider(world, door, [1.5, 1.5, 20]);
    stage.tick();
    return captureSurroundings(world, walker.eid);
  });
  const end = walker.position;
  replayTicks(world, walker.eid, (step) => {
    loadState(world, start);
    for (const surroundings of ticks) step(surroundings);
  });
  expect(walker.position).toEqual(end);
  expect(walker.x).toBeLessThan(1 + 5 * (15 / 60));
});

test('a drop and a cut jump are predicted with no correction', () => {
  const network = new Network({ lag: 5 });
  const { server, local, client } = network;
  const [profile] = [server, local].map((side) => {
    side.box([-3, 1, -3], [3, 1.2, 3], { oneWay: true });
    return defineProfile(side.world, { jumpSpeed: 8, jumpCutScale: 2, fallGravityScale: 2 });
  });
  network.join([0, 1.2 + SKIN, 0]);
  server.MovementMode.profile[network.player.eid] = profile;
  network.run(2);
  for (const [button, y] of [
    ['drop', 0],
    ['jump', 1.2],
  ]) {
    local.Input[button][client.eid] = 1;
    network.run(2);
    expect(network.player.y).toBeNear(y + SKIN, 1e-3);
  }
  expect(client.corrections).toBe(0);
});

const SURPRISES = {
  scales({ MovementMode }, eid) {
    MovementMode.timeScale[eid] = 0.5;
    MovementMode.gravityScale[eid] = 0.3;
    MovementMode.frictionScale[eid] = 0.2;
  },
  freeze: ({ MovementMode }, eid) => MovementMode.timeScale.fill(0, eid, eid + 1),
  curve: ({ world }, eid) => addMotionSource(world, eid, { velocity: [0, 3, 9], seconds: 1, curve: [0, 1, 0.5] }),
};

testOver("the authority's surprise takes one correction", { surprise: Object.keys(SURPRISES) }, ({ surprise }) => {
  const network = new Network({ lag: 5 }).join();
  network.run(2, { input: [1, 0] });
  SURPRISES[surprise](network.server, network.player.eid);
  network.run(2, { input: [0, -1] });
  expect(network.client.corrections).toBe(1);
});

test("a drop is predicted, and the authority's slowing of the player is replayed", () => {
  const network = new Network().join([0, 2 + SKIN, 0]);
  const { server, local, client, player } = network;
  for (const side of [server, local]) side.box([-5, 1.8, -5], [5, 2, 5], { oneWay: true });
  network.run(1.5);
  local.Input.drop[client.eid] = 1;
  network.run(1.5);
  expect([player.y, client.corrections]).toEqual([expect.closeTo(SKIN, 4), 0]);

  server.MovementMode.timeScale[player.eid] = 0.5;
  network.run(2, { input: [1, 0] });
  network.run(1);
  expect([local.Position.x[client.eid], client.corrections]).toEqual([player.x, 1]);
});
