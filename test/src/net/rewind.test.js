import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addMotionSource, observeTicks, raycast, teleport } from '../../../src/index.ts';
import { decodeInputs, encodeInputs, NO_RECEIPT } from '../../../src/net/wire/input-packet.ts';
import { testOver } from '../../support/grid.js';
import { Network, TICKS_PER_UPDATE } from '../../support/network.js';
import { createRandom } from '../../support/random.js';
import { SKIN, TICK } from '../../support/scene.js';
import { times } from '../../support/shapes.js';

const EYE = [0, 1, 0];

/** The client shoots at any part of its proxy of `target` in every tick. Returns the shares that hit on the server. */
function shootAt(network, target, seconds, each) {
  const { client, local, server, authority, seat } = network;
  const random = createRandom(5);
  const shots = new Map();
  const hits = (world, direction, ignore) =>
    raycast(world, EYE, direction, 99, { characters: 2, mask: 0, ignore })?.collider;
  const judged = [];
  observeTicks(local.world, {
    before() {
      const proxy = network.proxies().get(target.eid);
      const aim = [
        local.Position.x[proxy] + random(-0.4, 0.4),
        local.Position.y[proxy] + random(0, 1.8) - 1,
        local.Position.z[proxy],
      ];
      if (hits(local.world, aim, client.eid) === proxy) shots.set(client.nextTick, aim);
    },
  });
  observeTicks(server.world, {
    before() {
      const aim = shots.get(authority.nextTick);
      const judge = () => hits(server.world, aim, seat.eid) === target.eid;
      if (aim) judged.push({ rewound: seat.rewind(judge), plain: judge() });
    },
  });
  network.run(seconds, { each });
  expect(judged.length).toBeGreaterThan(30 * seconds);
  const share = (kind) => judged.filter((shot) => shot[kind]).length / judged.length;
  return { rewound: share('rewound'), plain: share('plain') };
}

/** Both sides need the profile, and the target is the only one in its layer. */
function spawnTarget({ local, server }, position) {
  removeEntity(local.world, local.spawn([0, 0, 0], { characterLayers: 2 }).eid);
  return server.spawn(position, { characterLayers: 2 });
}

testOver(
  '99% of the shots that hit a runner on a bad link hit on the server',
  { lag: [6, 12], crowd: [0, 150] },
  ({ lag, crowd }) => {
    const network = new Network({ lag, jitter: 2, loss: 0.1 }).join();
    const runner = spawnTarget(network, [0, SKIN, 25]);
    const others = times(crowd, (i) => network.server.spawn([(i % 15) * 2 - 14, SKIN, -3 - 2 * Math.floor(i / 15)]));
    let tick = 0;
    const steer = () => {
      runner.hold(Math.sign(Math.cos(++tick / 30))).crouch(tick % 300 > 250);
      for (const other of others) other.hold(Math.cos(tick / 40));
    };
    network.run(3, { each: steer });
    const { rewound, plain } = shootAt(network, runner, 10, steer);
    expect(rewound).toBeGreaterThanOrEqual(0.99);
    expect(plain).toBeLessThan(0.4);
  },
);

test('a rider is hit where the client shows it on its platform', () => {
  const network = new Network({ lag: 6 }).join();
  network.platform({ box: [30, 0.4, 4] }, (time) => [[4 * time - 16, 0.2, 10]]);
  const rider = spawnTarget(network, [-16, 0.5, 10]);
  network.run(3);
  expect(shootAt(network, rider.hold(0.4), 3).rewound).toBeGreaterThanOrEqual(0.99);
});

testOver(
  'a target that has stood for long is hit where the client still shows it',
  { move: ['runs', 'blinks', 'crouches'], crowd: [0, 150] },
  ({ move, crowd }) => {
    const network = new Network({ lag: 8 }).join();
    const target = spawnTarget(network, [0, SKIN, 25]);
    for (let i = 0; i < crowd; i++)
      network.server.spawn([(i % 15) * 2 - 14, SKIN, -3 - 2 * Math.floor(i / 15)]).hold(0.2);
    network.run(5);
    let tick = 0;
    const act = () => {
      const isMoving = ++tick % 170 > 40 && tick % 170 < 60;
      if (move === 'runs') target.hold(Number(isMoving));
      else if (move === 'crouches') target.crouch(isMoving);
      else if (tick % 100 === 40) teleport(network.server.world, target.eid, [target.x + 7, SKIN, 25]);
    };
    expect(shootAt(network, target, 4, act).rewound).toBeGreaterThanOrEqual(0.99);
  },
);

/** A client watches a runner at 5 m/s. */
function watchRunner(link, options) {
  const network = new Network(link).join(undefined, options);
  const runner = network.server.spawn([0, SKIN, 9]).hold(1);
  network.run(4);
  return { network, runner, ticksBack: () => (runner.x - network.seat.rewind(() => runner.x)) / (5 * TICK) };
}

testOver('a rewind stops at its limit', { maxRewind: [1, 20, undefined] }, ({ maxRewind }) => {
  const { ticksBack } = watchRunner({ lag: 30 }, { maxRewind });
  // The limit counts from the next tick, and may fall between two updates.
  const limit = (maxRewind ?? 60) - 1;
  expect(ticksBack()).toBeGreaterThan(limit - 0.1);
  expect(ticksBack()).toBeLessThan(limit + TICKS_PER_UPDATE);
});

test('a client cannot hold a target still by denying its updates', () => {
  const { network, ticksBack } = watchRunner({}, { maxRewind: 30 });
  const encode = network.client.encode.bind(network.client);
  network.client.encode = () => encodeInputs({ ...decodeInputs(encode()), receipt: NO_RECEIPT, delay: 255 });
  network.run(2);
  expect(ticksBack()).toBeLessThan(30 + 3);
});

test("whoever got a removed character's id is not rewound", () => {
  const { network, runner } = watchRunner();
  removeEntity(network.server.world, runner.eid);
  const fresh = network.server.spawn([-40, SKIN, 0]);
  expect([fresh.eid, network.seat.rewind(() => fresh.x)]).toEqual([runner.eid, -40]);
  network.run(0.1);
  expect(network.seat.rewind(() => fresh.x)).toBeCloseTo(-40, 2);
});

test('walking along a wall that has other ids on the two sides brings no correction', () => {
  const network = new Network().join();
  for (const side of [network.local, network.server]) side.box([1, 0, -50], [2, 3, 50]);
  network.run(2);
  const { corrections } = network.client;
  network.run(2, { input: [0.7, 0.7] });
  expect(network.server.Contacts.wall[network.player.eid]).not.toBe(0);
  expect(network.client.corrections).toBe(corrections);
});

test("a dash through a character on the server's word is corrected once", () => {
  const network = new Network().join();
  network.server.spawn([2, SKIN, 0]);
  network.run(2);
  const { client, local, player, server } = network;
  const { corrections } = client;
  addMotionSource(server.world, player.eid, { velocity: [8, 0, 0], seconds: 0.5, finishSpeed: 0, characters: 'pass' });
  network.run(2);
  expect([local.Position.x[client.eid], client.corrections]).toEqual([expect.closeTo(4, 3), corrections + 1]);
});
