import { addEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { Mode, observeTicks, setMode, teleport } from '../../../src/index.ts';
import { testOver } from '../../support/grid.js';
import { distance, rotationAbout } from '../../support/layout.js';
import { Network } from '../../support/network.js';
import { SKIN, TICK } from '../../support/scene.js';
import { changeOf } from '../../support/stage.js';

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

/** The most by which a walker's drawn speed along Z differs from `speeds[0]`, as it crosses to a second platform. */
function jerkOfCrossing(speeds) {
  const network = new Network();
  for (const [i, speed] of speeds.entries())
    network.platform({ box: [10, 1, 100] }, (time) => [[10 * i, 2, speed * time]]);
  const walker = network.join([0, DECK, 3]).server.spawn([2, DECK, 0]);
  network.run(2);
  walker.hold(1);
  const advance = changeOf(() => network.drawn(network.proxies().get(walker.eid))[2]);
  let jerk = 0;
  network.run(2, { each: () => (jerk = Math.max(jerk, Math.abs(advance() / TICK - speeds[0]))) });
  return jerk;
}

testOver('a rider that crosses to a platform of another speed does not leap', { from: [0, 6] }, ({ from }) => {
  // Taking up a platform's motion about doubles its speed for a while.
  expect(jerkOfCrossing([from, -6])).toBeLessThan(from + 2 * 6);
});

test('a rider that crosses between the wagons of a train keeps its place along the train', () => {
  expect(jerkOfCrossing([15, 15])).toBeLessThan(0.5);
});

test('a rider that falls far off a turntable is drawn where it lands', () => {
  const network = new Network();
  network.platform({ cylinder: { radius: 4, height: 1 } }, (time) => [[0, 9.5, 0], rotationAbout('y', 60 * time)]);
  const faller = network.join([0, 10 + SKIN, 0]).server.spawn([3, 10 + SKIN, 0]);
  network.run(2);
  const proxy = network.proxies().get(faller.eid);
  const path = [];
  const each = () => {
    if (faller.y > 9) faller.head(9 * faller.x, 9 * faller.z);
    else faller.hold(0);
    path.push(faller.position);
    const drawn = network.drawn(proxy);
    if (drawn[1] < 3) expect(Math.min(...path.map((place) => distance(place, drawn)))).toBeLessThan(0.2);
  };
  network.run(3, { each });
  expect(network.drawn(proxy)[1]).toBeCloseTo(SKIN, 2);
});

test("a rider that drops from a ship's mast to its deck stays above the same place", () => {
  const network = new Network();
  network.platform({ box: [30, 1, 30] }, (time) => [[15 * time, 2, 0]]);
  network.platform({ box: [1, 1, 1] }, (time) => [[15 * time + 2, 8, 0]]);
  const sailor = network.join([0, DECK, 0]).server.spawn([2, DECK + 6, 0]);
  network.run(2);
  const proxy = network.proxies().get(sailor.eid);
  const ahead = () => network.drawn(proxy)[0] - network.drawn(network.client.eid)[0];
  const start = ahead();
  sailor.hold(0, 0, 0.3);
  network.run(3, { each: () => expect(ahead()).toBeNear(start, 0.3) });
  expect(sailor.y).toBeCloseTo(DECK, 2);
});
