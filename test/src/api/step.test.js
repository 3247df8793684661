import { describe, expect, test } from 'vitest';
import { getTickFraction, teleport, updateCharacters } from '../../../src/index.ts';
import { createScene, SKIN, TICK } from '../../support/scene.js';
import { ramp, stairs, times } from '../../support/shapes.js';

const running = (options) => createScene(options).hold(1, 0).setVelocity(5, 0, 0);

describe('updateCharacters', () => {
  test.each([24, 60, 144])('runs 60 ticks a second at %d frames a second', (hertz) => {
    const { world } = createScene();
    let ticks = 0;
    for (let i = 0; i < hertz; i++) updateCharacters(world, 1 / hertz, () => ticks++);
    expect(ticks).toBe(60);
  });

  test('caps the ticks of one frame, and drops the rest', () => {
    const { world } = createScene({ options: { maxTicksPerFrame: 3 } });
    let ticks = 0;
    for (const seconds of [100, 0]) updateCharacters(world, seconds, () => ticks++);
    expect(ticks).toBe(3);
  });

  test('draws one tick behind, evenly', () => {
    const { world, eid, RenderPosition } = running();
    for (let frame = 1; frame <= 30; frame++) {
      updateCharacters(world, 0.007);
      expect(RenderPosition.x[eid]).toBeCloseTo(5 * Math.max(0.007 * frame - TICK, 0), 9);
    }
    expect(getTickFraction(world)).toBeCloseTo((0.21 / TICK) % 1, 9);
  });

  test('interpolates rotation', () => {
    const { world, eid, RenderRotation } = running();
    updateCharacters(world, 2.5 * TICK);
    expect(2 * Math.asin(RenderRotation.y[eid])).toBeCloseTo((9 * Math.PI) / 180, 6);
  });

  test('never blends across a teleport', () => {
    const { world, eid, RenderPosition } = running();
    updateCharacters(world, 1.3 * TICK);
    teleport(world, eid, [30, SKIN, 0]);
    const drawn = times(4, () => updateCharacters(world, 0.3 * TICK) && RenderPosition.x[eid]);
    expect(Math.min(...drawn)).toBe(30);
  });

  function heights(mesh, profile) {
    const { world, eid, Position, RenderPosition } = createScene({
      meshes: [mesh],
      position: [-1, SKIN, 0],
      profile,
    }).hold(1, 0);
    return times(120, () => updateCharacters(world, TICK) && { real: Position.y[eid], drawn: RenderPosition.y[eid] });
  }

  test('smooths a step, and ends on the real height', () => {
    const jolt = (trace) => Math.max(...trace.slice(1).map(({ drawn }, i) => drawn - trace[i].drawn));
    const smooth = heights(stairs(1, 0.4, 0));
    expect(jolt(smooth)).toBeLessThan(jolt(heights(stairs(1, 0.4, 0), { stepSmoothingTime: 0 })) / 3);
    expect(smooth.at(-1).drawn).toBeCloseTo(0.4 + SKIN, 4);
  });

  test('does not lag on a slope', () => {
    const trace = heights(ramp(30, 20));
    expect(trace.at(-1).drawn).toBeCloseTo(trace.at(-2).real, 3);
  });
});
