import { describe, expect, test } from 'vitest';
import { updateCharacters } from '../../../src/index.ts';
import { createScene, row, TICK } from '../../support/scene.js';
import { times } from '../../support/shapes.js';

const running = (options) => createScene(options).hold(1, 0).setVelocity(5, 0, 0);

describe("the game's transform", () => {
  const x = expect.closeTo(5 * TICK, 6);
  const turned = expect.closeTo(Math.sin(Math.PI / 60), 6);

  test('is written to columns, which are never read', () => {
    const columns = (fields) => Object.fromEntries([...fields].map((field) => [field, new Float32Array(401).fill(9)]));
    const transform = { position: columns('xyz'), rotation: columns('xyzw') };
    const scene = running({ options: { transform } });
    scene.step();
    expect([row(transform.position, scene.eid), row(transform.rotation, scene.eid)]).toMatchObject([
      { x, z: 0 },
      { y: turned },
    ]);
  });

  test('is written to an array for each entity', () => {
    const transform = { position: [], rotation: times(5, () => new Float32Array(4)) };
    const scene = running({ options: { transform } });
    scene.step();
    expect([transform.position[scene.eid][0], transform.rotation[scene.eid][1]]).toEqual([x, turned]);
  });

  test('is passed to a hook, which updateCharacters gives the drawn pose', () => {
    const calls = [];
    const scene = running({ options: { transform: (eid, position) => calls.push([eid, position[0]]) } });
    updateCharacters(scene.world, 2 * TICK);
    expect(calls).toEqual([[scene.eid, x]]);
  });
});
