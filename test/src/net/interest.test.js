import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { launch, Mode, teleport } from '../../../src/index.ts';
import { decodeUpdate } from '../../../src/net/wire/update-packet.ts';
import { testOver } from '../../support/grid.js';
import { distance } from '../../support/layout.js';
import { Network, TICKS_PER_UPDATE } from '../../support/network.js';
import { forAll, seeds } from '../../support/property.js';
import { createRandom } from '../../support/random.js';
import { SKIN, TICK } from '../../support/scene.js';
import { times } from '../../support/shapes.js';
import { changeOf } from '../../support/stage.js';

/** A round trip of 200 ms. */
const BAD_LINK = { lag: 6, jitter: 1.5, loss: 0.1 };
/** Metres. Positions are sent to the nearest 5 mm on each axis. */
const ROUNDING = 0.005;

/** Walkers that circle the origin at 2.5 m/s, from 3 to 28 m out, through each other. `steer` keeps them on course. */
function addCirclers({ server, local }, count) {
  const ghost = { characterCollision: false };
  const profile = server.MovementMode.profile[server.spawn([150, SKIN, 0], ghost).eid];
  removeEntity(local.world, local.spawn([0, SKIN, 0], ghost).eid);
  const crowd = times(count, (i) => {
    const radius = 3 + (25 * i) / count;
    const walker = server.spawn([radius * Math.cos(2.4 * i), SKIN, radius * Math.sin(2.4 * i)]);
    server.MovementMode.profile[walker.eid] = profile;
    return Object.assign(walker, { orbit: radius });
  });
  const steer = () => {
    for (const walker of crowd) {
      const { x, z } = walker;
      const radius = Math.hypot(x, z);
      const outwards = walker.orbit - radius;
      walker.hold((-z + x * outwards) / radius / 2, 0, (x + z * outwards) / radius / 2);
    }
  };
  return { crowd, steer };
}

const recordsIn = (updates) => updates.map(decodeUpdate).flatMap(({ records }) => records);

testOver('updates keep to their bytes, nearest first, and nobody starves', { bytes: [500, 1200] }, ({ bytes }) => {
  const network = new Network().join([0, SKIN, 0], { range: 30, bytesPerUpdate: bytes });
  const { crowd, steer } = addCirclers(network, 200);
  network.run(8, { each: steer });
  expect(Math.max(...network.updates.map(({ length }) => length))).toBeLessThanOrEqual(bytes);
  expect(Math.min(...network.updates.map(({ length }) => length))).toBeGreaterThan(bytes - 27);
  expect(network.proxies().size).toBe(crowd.length);

  const records = recordsIn(network.updates.slice(-80));
  const counts = crowd.map(({ eid }) => records.filter(({ id }) => id === eid).length);
  // Records go in inverse proportion to distance, but for the rounding of each wait to whole updates.
  const inverseSum = crowd.reduce((sum, { orbit }) => sum + 1 / orbit, 0);
  for (const [i, { orbit }] of crowd.entries()) {
    const share = records.length / orbit / inverseSum;
    expect(counts[i]).toBeGreaterThan(Math.min(0.55 * share, 39));
    expect(counts[i]).toBeLessThan(1.6 * share);
  }
});

test('proxies that are seldom sent move evenly along their paths, over a bad link', () => {
  const network = new Network(BAD_LINK).join([0, SKIN, 0], { range: 30 });
  const { crowd, steer } = addCirclers(network, 200);
  network.run(3, { each: steer });
  const proxies = crowd.map(({ eid }) => network.proxies().get(eid));
  let last = proxies.map((eid) => network.drawn(eid));
  const speeds = [];
  const each = () => {
    steer();
    const now = proxies.map((eid) => network.drawn(eid));
    speeds.push(...now.map((at, i) => distance(at, last[i]) / TICK));
    last = now;
  };
  network.run(5, { each });
  expect(speeds.filter((speed) => Math.abs(speed / 2.5 - 1) < 0.3).length / speeds.length).toBeGreaterThan(0.97);
  expect(speeds.reduce((a, b) => Math.max(a, b))).toBeLessThan(4 * 2.5);
  for (const [i, [x, , z]] of last.entries()) expect(Math.abs(Math.hypot(x, z) - crowd[i].orbit)).toBeLessThan(0.3);
});

test('a seat that waits before its first update does not show the crowd any later', () => {
  const lagsAfter = (seconds) => {
    const network = new Network().join([0, SKIN, 0], { range: 30 });
    addCirclers(network, 200);
    network.server.run(seconds);
    return recordsIn([network.seat.encode()]).map(({ lag }) => lag);
  };
  expect(Math.max(...lagsAfter(0.05))).toBeGreaterThan(0);
  expect(lagsAfter(2)).toEqual(lagsAfter(0.05));
});

test('one who paces across the edge keeps its proxy, and is never sent from outside', () => {
  const network = new Network(BAD_LINK).join([0, SKIN, 0], { range: 20 });
  const pacer = network.server.spawn([19, SKIN, 0]).hold(0.4);
  const outsider = network.server.spawn([0, SKIN, 20.1]);
  network.run(1, { each: () => pacer.x > 19.5 && pacer.hold(0) });
  const proxy = network.proxies().get(pacer.eid);
  pacer.hold(0.4);
  let crossings = 0;
  const each = () => {
    if (Math.abs(pacer.x - 20) > 0.8) pacer.hold(0.4 * Math.sign(20 - pacer.x));
    if (Math.abs(pacer.x - 20) < TICK) crossings++;
    expect([...network.proxies()]).toEqual([[pacer.eid, proxy]]);
  };
  network.run(8, { each });
  expect(crossings).toBeGreaterThan(5);
  for (const { id, position } of recordsIn(network.updates)) {
    expect(id).not.toBe(outsider.eid);
    expect(position[0]).toBeLessThanOrEqual(20 + ROUNDING);
  }

  teleport(network.server.world, pacer.hold(0).eid, [20.5, SKIN, 0]);
  network.run(3);
  expect(network.proxies().size).toBe(0);
});

test('whatever comes, goes and is lost, the client ends with those in range, at their places, and is sent no more', () => {
  forAll({ seed: seeds }, 5, ({ seed }) => {
    const network = new Network({ ...BAD_LINK, loss: 0.3, seed }).join([0, SKIN, 0], {
      range: 20,
      bytesPerUpdate: 500,
    });
    const { server } = network;
    const random = createRandom(seed);
    const place = () => [random(2, 30), SKIN, random(-20, 20)];
    const spawn = () => server.spawn(place(), { radius: random(0.2, 0.5) });
    const crowd = times(60, spawn);
    const each = () => {
      const i = Math.floor(random(0, crowd.length));
      if (random() < 0.5) return teleport(server.world, crowd[i].eid, place());
      removeEntity(server.world, crowd[i].eid);
      crowd[i] = spawn();
    };
    network.run(4, { each });
    network.run(5);

    const proxies = network.proxies();
    const inRange = crowd.filter(({ position }) => distance(position, network.player.position) <= 20);
    expect(new Set(proxies.keys())).toEqual(new Set(inRange.map(({ eid }) => eid)));
    for (const { eid, position } of inRange) {
      expect(distance(network.drawn(proxies.get(eid)), position)).toBeLessThan(ROUNDING);
      expect(network.local.Capsule.radius[proxies.get(eid)]).toBeCloseTo(server.Capsule.radius[eid], 2);
    }
    expect(decodeUpdate(network.updates.at(-1))).toMatchObject({ records: [], removed: [] });
    expect(Math.max(...network.updates.map(({ length }) => length))).toBeLessThanOrEqual(500);
  });
});

test('a bullet is not drawn as a row of teleports', () => {
  const network = new Network().join();
  const bullet = network.server.spawn([0, 5, 0], { mode: Mode.Projectile });
  launch(network.server.world, bullet.eid, [180, 20, 0]);
  network.run(2);
  const advance = changeOf(() => network.drawn(network.proxies().get(bullet.eid))[0]);
  network.run(0.2, { each: () => expect(advance()).toBeNear(3, 0.3) });
});

testOver('a teleport is not drawn as a slide', { metres: [2.5, 7, 190] }, ({ metres }) => {
  const network = new Network().join();
  const other = network.server.spawn([0, SKIN, 5]);
  network.run(2);
  teleport(network.server.world, other.eid, [metres, SKIN, 5]);
  const places = new Set();
  network.run(1, { each: () => places.add(network.drawn(network.proxies().get(other.eid))[0]) });
  expect([...places]).toEqual([0, metres]);
});

test("the seat's view tick says where the client was showing a runner, over a bad link", () => {
  const network = new Network(BAD_LINK).join();
  const { client, authority, seat, local } = network;
  const runner = network.server.spawn([-30, SKIN, 5]).hold(1);
  network.run(2);
  const proxy = network.proxies().get(runner.eid);
  const [shown, errors] = [new Map(), []];
  const each = () => {
    const tick = authority.nextTick - 1;
    shown.set(client.nextTick, local.Position.x[proxy]);
    if (shown.has(tick)) errors.push(Math.abs(runner.x - 5 * TICK * (tick - seat.viewTick) - shown.get(tick)));
  };
  network.run(10, { each });
  expect(errors.length).toBeGreaterThan(500);
  expect(errors.filter((error) => error < ROUNDING).length / errors.length).toBeGreaterThanOrEqual(0.99);
  expect(authority.nextTick - seat.viewTick).toBeGreaterThan(2 * BAD_LINK.lag + TICKS_PER_UPDATE);
});

test.each([
  [{ range: -1 }, /range must be a number from 0/],
  [{ range: Number.NaN }, /range must be/],
  [{ bytesPerUpdate: 100 }, /bytesPerUpdate must be a number from 400/],
  [{ radius: 30 }, /no option "radius"/],
  [null, /must be an object/],
])('a seat refuses %j, and the character stays free', (options, message) => {
  const { server, authority } = new Network();
  const { eid } = server.spawn([0, SKIN, 0]);
  expect(() => authority.seat(eid, options)).toThrow(message);
  expect(authority.seat(eid).eid).toBe(eid);
});
