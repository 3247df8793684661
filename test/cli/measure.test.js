import { expect, test } from 'vitest';
import { generateLevel } from '../../src/cli/levels/generated';
import { inArena } from '../../src/cli/measure/arena';
import { ALONE, Crowd } from '../../src/cli/measure/crowd';
import { findLargest } from '../../src/cli/measure/search';
import { findSpots } from '../../src/cli/measure/spots';
import { surveyLevel } from '../../src/cli/measure/survey';
import { load, save } from './files';

const SQUARE = 'v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n';

test.each([0, 1, 7, 250, 12_345])('the search finds a limit of %i to within 4%', async (most) => {
  const found = await findLargest(100_000, (count) => count <= most);
  expect(found).toBeLessThanOrEqual(most);
  expect(found).toBeGreaterThanOrEqual(most / 1.04);
});

test('the search stops at its ceiling', async () => {
  for (const limit of [16, 777]) expect(await findLargest(limit, () => true)).toBe(limit);
});

test.each(['1 2 3 4', '4 3 2 1'])('a floor wound %s has a spot on each square metre', async (face) => {
  expect(findSpots(await load(save('floor.obj', `${SQUARE}f ${face}`))).spots).toHaveLength(16);
});

test('a crowd on an open floor is put back as it falls out', async () => {
  const site = findSpots(await load(save('floor.obj', `${SQUARE}f 1 2 3 4`)));
  inArena(site.level, 20, (world) => {
    const crowd = new Crowd(world, site, 20, ALONE);
    const fallen = new Set();
    crowd.onFall = (id) => fallen.add(id);
    for (let tick = 0; tick < 300; tick++) crowd.step();
    expect(fallen.size).toBe(20);
    for (const id of crowd.ids) expect(crowd.positionOf(id)[1]).toBeGreaterThan(-2.5);
  });
});

test("the survey finds the generated level's shaft and broken wall, and nothing else", () => {
  const { places } = surveyLevel(findSpots(generateLevel()));
  const found = new Set(places.map(({ kind, part }) => `${kind}: ${part}`));
  expect([...found]).toEqual(['stuck: Shaft', 'fell out: Broken wall']);
});
