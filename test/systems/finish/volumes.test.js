import { addEntity, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addVolume, EventType, getOverlaps, moveCollider, teleport } from '../../../src/index.ts';
import { record, settled } from '../../support/events.js';
import { RADIUS, SKIN, TICK } from '../../support/scene.js';
import { box, floor, times } from '../../support/shapes.js';

const { OverlapBegin, OverlapEnd } = EventType;
const types = (events) => events.map(({ type }) => type);

describe('volumes', () => {
  const trigger = (scene, options) => addVolume(scene.world, addEntity(scene.world), { box: [1, 9, 9], ...options });
  const overlaps = (events) => events.filter(({ volume }) => volume).map(({ type, volume }) => [type, volume]);

  test('report begin and end where the capsule meets and leaves them, and block nothing', () => {
    const scene = settled().hold(1, 0).setVelocity(5, 0, 0);
    const volume = trigger(scene, { position: [3, 0, 0] });
    const [begin] = record(scene, 36);
    expect(getOverlaps(scene.world, scene.eid)).toEqual([volume]);
    const [end] = record(scene, 36);
    const firstPast = (x) => expect.closeTo(Math.ceil(x / (5 * TICK)) * 5 * TICK, 6);
    expect([begin, end]).toMatchObject([
      { type: OverlapBegin, volume, position: { 0: firstPast(2.5 - RADIUS) } },
      { type: OverlapEnd, volume, position: { 0: firstPast(3.5 + RADIUS) } },
    ]);
  });

  test('crossed within a tick report both, and beyond a wall nothing', () => {
    const scene = settled({ meshes: [floor(), box([6, 0, -9], [6.1, 9, 9])], profile: { maxSpeed: 600 } });
    const [near] = [3, 8].map((x) => trigger(scene, { position: [x, 0, 0] }));
    expect(overlaps(record(scene.hold(1, 0).setVelocity(600, 0, 0), 1))).toEqual([
      [OverlapBegin, near],
      [OverlapEnd, near],
    ]);
  });

  test('a teleport refreshes overlaps and crosses nothing', () => {
    const scene = settled();
    const [here, , there] = [0, 5, 10].map((x) => trigger(scene, { position: [x, 0, 0] }));
    scene.step();
    teleport(scene.world, scene.eid, [10, SKIN, 0]);
    expect(overlaps(record(scene, 2))).toEqual([
      [OverlapEnd, here],
      [OverlapBegin, there],
    ]);
  });

  test('that come, move and go are noticed by a sleeping character', () => {
    const scene = settled();
    const volume = trigger(scene, { box: undefined, sphere: 1 });
    const seen = record(scene, 5);
    for (const x of [9, 0]) {
      moveCollider(scene.world, volume, [x, 0, 0]);
      seen.push(...record(scene, 5));
    }
    removeEntity(scene.world, volume);
    trigger(scene);
    seen.push(...record(scene, 5));
    removeEntity(scene.world, scene.eid);
    seen.push(...record(scene, 5));
    expect(types(seen)).toEqual(times(3, () => [OverlapBegin, OverlapEnd]).flat());
  });
});
