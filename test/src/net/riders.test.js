import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { Mode, observeTicks, setMode, teleport } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { distance, rotationAbout } from '../../support/layout.js';
import { Network } from '../../support/network.js';
import { SKIN, TICK } from '../../support/scene.js';

const DECK = 2.5 + SKIN;
/** Metres. Both the rider and the platform are sent to the nearest 5 mm on each axis. */
const ROUNDING = 0.01;

/** The player and one other, 2 m apart, on a platform that sets off after a second. Its ids differ between the sides. */
function ride(velocity, degreesPerSecond = 0) {
  const network = new Network();
  addEntity(network.local.world);
  network.platform({ box: [12, 1, 12] }, (time) => {
    const moving = Math.max(time - 1, 0);
    const [x, y, z] = velocity.map((speed) => speed * moving);
    return [[x, y + 2, z], rotationAbout('y', degreesPerSecond * moving)];
  });
  network.join([0, DECK, 0]);
  const other = network.server.spawn([2, DECK, 0]);
  network.run(3);
  const offset = () => {
    const own = network.drawn(network.client.eid);
    return network.drawn(network.proxies().get(other.eid)).map((value, axis) => value - own[axis]);
  };
  return { network, other, offset };
}

const VELOCITIES = [
  [0, 2, 0],
  [5, 0, 0],
  [15, 0, 0],
  [-15, 0, 0],
];

testOver('a fellow rider is drawn where it stands on the platform', { velocity: VELOCITIES }, ({ velocity }) => {
  const { network, offset } = ride(velocity);
  network.run(2, { each: () => expect(distance(offset(), [2, 0, 0])).toBeLessThan(ROUNDING) });
  expect(network.client.corrections).toBe(0);
});

testOver('a projectile is drawn where it rests on the platform', { velocity: VELOCITIES }, ({ velocity }) => {
  const { network, other, offset } = ride(velocity);
  setMode(network.server.world, other.eid, Mode.Projectile);
  network.run(2);
  expect(network.server.MovementMode.resting[other.eid]).toBe(1);
  network.run(1, { each: () => expect(distance(offset(), [2, 0, 0])).toBeLessThan(ROUNDING) });
});

test('a fellow rider goes round with a turntable', () => {
  const { network, offset } = ride([0, 0, 0], 90);
  const angle = ((network.client.nextTick - 1) * TICK - 1) * (Math.PI / 2);
  const { Position } = network.local;
  const [proxy] = network.proxies().values();
  expect(distance([Position.x[proxy], Position.z[proxy]], [2 * Math.cos(angle), -2 * Math.sin(angle)])).toBeLessThan(
    ROUNDING,
  );
  expect(Math.hypot(...offset())).toBeCloseTo(2, 1);
});

testOver('a fellow rider blocks the player where it stands', { velocity: VELOCITIES }, ({ velocity }) => {
  const { network, other, offset } = ride(velocity);
  network.run(1, { input: [0.4, 0] });
  network.run(0.5, { input: [0.4, 0], each: () => expect(offset()[0]).toBeCloseTo(other.x - network.player.x, 1) });
  expect(offset()[0]).toBeCloseTo(0.71, 1);
});

test('a rider that jumps on a train stays above the same place', () => {
  const { network, other, offset } = ride([15, 0, 0]);
  other.jump();
  let peak = 0;
  const each = () => {
    peak = Math.max(peak, offset()[1]);
    expect(offset()[0]).toBeCloseTo(2, 0);
  };
  network.run(2, { each });
  expect(peak).toBeCloseTo(4.2 ** 2 / (2 * 9.81), 1);
});

test('a rider that walks off a train is let go of gradually', () => {
  const { network, other } = ride([5, 0, 0]);
  const proxy = network.proxies().get(other.eid);
  other.hold(0, 0, 1);
  let last = network.drawn(proxy);
  const each = () => {
    expect(distance(last, network.drawn(proxy))).toBeLessThan(12 * TICK);
    last = network.drawn(proxy);
  };
  network.run(3, { each });
  other.hold(0);
  network.run(2, { each });
  expect(distance(last, other.position)).toBeLessThan(ROUNDING);
});

// Three ticks in a row, so that one teleport comes between a tick and its update.
testOver('a rider that is teleported away is drawn where it arrives', { wait: [0, 1, 2] }, ({ wait }) => {
  const { network, other } = ride([5, 0, 0], 60);
  const { world } = network.server;
  const proxy = network.proxies().get(other.eid);
  const place = [0, SKIN, 40];
  let tick = 0;
  observeTicks(world, { after: () => tick++ === wait && teleport(world, other.eid, place) });
  const each = () =>
    network.drawn(proxy)[2] > 20 && expect(distance(network.drawn(proxy), place)).toBeLessThan(ROUNDING);
  network.run(1, { each });
  expect(network.drawn(proxy)[2]).toBeCloseTo(40, 2);
});
