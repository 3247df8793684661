import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  addCharacter,
  addCollider,
  addImpulse,
  addMovementInput,
  addVolume,
  defineProfile,
  EventType,
  Mode,
  moveCollider,
  readEvents,
  stepCharacters,
} from '../../../src/index.ts';
import { createAuthority, createClient } from '../../../src/net/index.ts';
import { encodeInputs } from '../../../src/net/wire/input-packet.ts';
import { createWire, Network } from '../../support/network.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { addMesh, newWorld, row, TICK } from '../../support/scene.js';
import { stairs, times } from '../../support/shapes.js';

/** Stairs from x = 0, a lift at z = 30 and a pool at z = -20. Both sides build it, with ids `padding` apart. */
function createLevel(padding) {
  const world = newWorld();
  times(padding, () => addEntity(world));
  addMesh(world, stairs(12, 0.18, 0.3));
  addVolume(world, addEntity(world), { box: [20, 6, 20], position: [-15, 0, -20], water: true });
  const lift = addCollider(world, addEntity(world), { box: [30, 1, 30], position: [0, 0, 50], kinematic: true });
  const moveLift = (tick) =>
    moveCollider(
      world,
      lift,
      [Math.sin(tick / 70), 3 * Math.sin(tick / 50), 50],
      [0, Math.sin(tick / 300), 0, Math.cos(tick / 300)],
    );
  const act = (eid, buttons) => buttons && addImpulse(world, eid, [0, 300, 0]);
  return { world, moveLift, act };
}

/** A round trip of 150 ms, with 20 ms of jitter each way, and so reordering, and 5% loss. */
const BAD_LINK = { lag: 4.5, jitter: 1.2, loss: 0.05 };

function connect(position, seed = 1) {
  const random = createRandom(seed);
  const [server, local] = [createLevel(0), createLevel(7)];
  const authority = createAuthority(server.world, { act: server.act });
  const serverTick = () => {
    server.moveLift(authority.nextTick);
    stepCharacters(server.world);
  };
  times(100, serverTick);
  const player = addCharacter(server.world, addEntity(server.world), { position });
  const seat = authority.seat(player);
  const client = createClient(local.world, { act: local.act, mapLevel: (eid) => eid + 7 });
  const up = createWire(BAD_LINK, random, (bytes) => seat.receive(bytes));
  const down = createWire(BAD_LINK, random, (bytes) => client.receive(bytes));
  let now = 0;

  function run(ticks, play = () => {}) {
    for (let i = 0; i < ticks; i++) {
      now++;
      up.flush(now);
      serverTick();
      if (authority.nextTick % 3 === 0) down.send(seat.encode(), now);
      down.flush(now);
      play(i);
      client.update(TICK, () => local.moveLift(client.nextTick));
      up.send(client.encode(), now);
    }
  }
  run(90);
  return {
    server: server.world,
    world: local.world,
    ...local.world.characters,
    authority,
    seat,
    client,
    player,
    run,
    random,
  };
}

function wander({ world, client, Input, Position, random }, [homeX, , homeZ]) {
  return () => {
    const { eid } = client;
    if (random() < 0.05)
      [Input.x[eid], Input.z[eid]] = [
        random(-1, 1) + (homeX - Position.x[eid]) / 4,
        random(-1, 1) + (homeZ - Position.z[eid]) / 4,
      ];
    if (random() < 0.02) Input.jump[eid] = 1;
    if (random() < 0.01) Input.crouch[eid] ^= 1;
    if (random() < 0.1) addMovementInput(world, eid, [0.3, 0.4, 0]);
    client.buttons = random() < 0.005 ? 1 : 0;
  };
}

describe('over a bad connection', () => {
  test.each([
    ['on stairs', [1, 1.5, 0], Mode.Walking],
    ['in water', [-15, 1, -20], Mode.Swimming],
    ['on a lift', [0, 5, 50], Mode.Walking],
  ])('a player %s needs no correction', (_name, home, mode) => {
    forAll({ seed: seeds }, 3, ({ seed }) => {
      const game = connect(home, seed);
      const play = wander(game, home);
      const modes = new Set();
      game.run(900, () => modes.add(game.MovementMode.mode[game.client.eid]) && play());
      expect([game.client.corrections, modes.has(mode)]).toEqual([0, true]);
    });
  });

  test('a shove on a lift is corrected once, smoothly, without repeating an event or moving the lift', () => {
    const game = connect([0, 5, 50]);
    const { eid } = game.client;
    game.run(60);
    addImpulse(game.server, game.player, [900, 0, 0]);
    game.Input.jump[eid] = 1;
    const events = [];
    const drawn = [];
    const watch = () => {
      events.push(...readEvents(game.world).map(({ type }) => type));
      drawn.push(row(game.RenderPosition, eid));
    };
    // Half a round trip and the wait for an update.
    game.run(9, watch);
    expect(game.client.corrections).toBe(1);
    game.run(200, watch);
    expect(game.client.corrections).toBe(1);
    expect(events.filter((type) => type === EventType.Apex)).toHaveLength(1);
    expect(Math.max(...drawn.slice(1).map(({ x }, i) => Math.abs(x - drawn[i].x)))).toBeLessThan(0.3);
  });

  test('remote characters come, move evenly, rest and go', () => {
    const game = connect([-5, 0, 0]);
    const other = addCharacter(game.server, addEntity(game.server), { position: [-25, 0, 10], radius: 0.5 });
    game.server.characters.Input.z[other] = -0.5;
    game.run(120);
    const proxy = times(99, (i) => i).find((eid) => game.client.describe(eid)?.id === other);
    const places = [];
    game.run(120, () => places.push(game.RenderPosition.z[proxy]));
    places.slice(1).forEach((z, i) => void expect(z - places[i]).toBeCloseTo(-2.5 * TICK, 1.7));
    expect(game.client.describe(proxy)).toMatchObject({
      mode: Mode.Walking,
      grounded: true,
      radius: expect.closeTo(0.5, 2),
    });

    const moving = game.seat.encode().length;
    game.server.characters.Input.z[other] = 0;
    game.run(120);
    expect(game.Position.z[proxy]).toBeCloseTo(game.server.characters.Position.z[other], 2);
    expect(moving - game.seat.encode().length).toBe(19);
    removeEntity(game.server, other);
    game.run(30);
    expect([game.client.describe(proxy), game.client.corrections]).toEqual([undefined, 0]);
  });

  test('a bump into a remote character is replayed against its past position, and settles', () => {
    const game = connect([-9, 0, 0]);
    addCharacter(game.server, addEntity(game.server), { position: [-6.0013, 0, 0] });
    game.run(30);
    game.Input.x[game.client.eid] = 1;
    game.run(120, () => expect(game.Position.x[game.client.eid]).toBeLessThan(-6.69));
    expect(game.Position.x[game.client.eid]).toBeCloseTo(game.server.characters.Position.x[game.player], 2);
  });
});

test('the authority gives a client that floods, lies and sends rubbish no more than full speed', () => {
  const { world } = createLevel(0);
  const authority = createAuthority(world);
  const [cheat, bystander] = [0, 9].map((z) => addCharacter(world, addEntity(world), { position: [-29, 0.01, z] }));
  const seat = authority.seat(cheat);
  const random = createRandom(3);
  const flatOut = Uint8Array.of(127, 127, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  for (let tick = 0; tick < 120; tick++) {
    seat.receive(
      encodeInputs({
        era: 1,
        delay: 10,
        receipt: { seat: 1, latest: 2 ** 32 - 1, bits: -1 },
        tick: authority.nextTick + 31,
        inputs: times(32, () => flatOut),
      }),
    );
    for (const rubbish of [null, 'text', { length: 1e9 }, new Uint8Array(1e6).fill(0xc3), Uint8Array.of(0xc3)])
      expect(seat.receive(rubbish)).toBe(false);
    for (let i = 0; i < 100; i++)
      seat.receive(Uint8Array.from(times(21 + 11 * (i % 33), (k) => (k ? random(0, 256) : 0xc3))));
    stepCharacters(world);
    seat.encode();
  }
  const { Position } = world.characters;
  expect(Position.x[cheat] + 29).toBeCloseTo(10 - (5 * 14) / 120, 6);
  expect(row(Position, bystander)).toEqual({ x: -29, y: 0.01, z: 9 });
  expect(seat.inputs.waiting.size).toBeLessThanOrEqual(128);
});

test.each([3, 15.75, 20, 40, 70])("a proxy's velocity holds a fall at %d m/s", (terminalSpeed) => {
  const network = new Network().join();
  const faller = network.server.spawn([5, 2000, 0], { terminalSpeed });
  defineProfile(network.local.world, { terminalSpeed });
  network.run(8);
  expect(network.client.describe(network.proxies().get(faller.eid)).velocity).toEqual([0, -terminalSpeed, 0]);
});
