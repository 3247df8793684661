import { getProfile } from 'bitecs-character';
import { expect, onTestFinished, test, vi } from 'vitest';
import { generateLevel } from '../../src/cli/levels/generated';
import { inArena } from '../../src/cli/measure/arena';
import { mapCost } from '../../src/cli/measure/cost-map';
import { Crowd } from '../../src/cli/measure/crowd';
import { findLargest } from '../../src/cli/measure/search';
import { findSpots } from '../../src/cli/measure/spots';
import { spotsAround, squaresOf } from '../../src/cli/measure/squares';
import { surveyLevel } from '../../src/cli/measure/survey';
import { load, room, save } from './files';

const SOLID = { collide: true, avoid: false, chase: false };
const GHOSTS = { ...SOLID, collide: false };
const siteOf = async (...rooms) => findSpots(await load(save('rooms.obj', rooms.join(''))));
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
    const crowd = new Crowd(world, site, 20, GHOSTS);
    const fallen = new Set();
    crowd.onFall = (id) => fallen.add(id);
    for (let tick = 0; tick < 300; tick++) crowd.step();
    expect(fallen.size).toBe(20);
    for (const id of crowd.ids) expect(crowd.positionOf(id)[1]).toBeGreaterThan(-2.5);
  });
});

test("the survey finds the generated level's shaft and broken wall, and nothing else", () => {
  const { places } = surveyLevel(findSpots(generateLevel()), SOLID);
  const found = new Set(places.map(({ kind, part }) => `${kind}: ${part}`));
  expect([...found]).toEqual(['stuck: Shaft', 'fell out: Broken wall']);
});

test('characters get stuck in a corridor too narrow to pass in, but only if they collide', async () => {
  const site = await siteOf(room('Corridor', [0, 0, 0], [60, 1]));
  expect(surveyLevel(site, SOLID).stuck).toBeGreaterThan(0);
  expect(surveyLevel(site, GHOSTS).stuck).toBe(0);
});

test.each([false, true])('nobody is stuck in an empty hall, with chase %s', async (chase) => {
  const site = await siteOf(room('Hall', [0, 0, 0], [20, 20]));
  expect(surveyLevel(site, { ...SOLID, chase }).places).toEqual([]);
});

test('two traps 4 m apart are two places', async () => {
  const site = await siteOf(room('West', [0, 0, 0], [2, 2]), room('East', [4, 0, 0], [2, 2]));
  const { places } = surveyLevel(site, GHOSTS);
  expect(places.map(({ part }) => part).sort()).toEqual(['East', 'West']);
  // As many start in each trap.
  expect(places[0].count / places[1].count).toBeCloseTo(1, 0);
});

test('a horde packs round its quarry', async () => {
  const site = await siteOf(room('Hall', [0, 0, 0], [40, 40]));
  inArena(site.level, 200, (world) => {
    const crowd = new Crowd(world, site, 200, { ...SOLID, chase: true });
    for (let tick = 0; tick < 240; tick++) crowd.step();
    const [[x, , z], ...horde] = crowd.ids.map((id) => crowd.positionOf(id));
    const distances = horde.map((position) => Math.hypot(position[0] - x, position[2] - z)).sort((a, b) => a - b);
    // The nearest hundred fill a disc: of 5.6 m as they start, a metre apart, and of 3.7 m when packed in hexagons.
    expect(distances[99]).toBeGreaterThan(3.3);
    expect(distances[99]).toBeLessThan(4.6);
  });
});

test.each([SOLID, GHOSTS, { ...SOLID, avoid: true }])("the map's squad behaves as asked: %j", async (behaviour) => {
  const site = await siteOf(room('Hall', [0, 0, 0], [4, 4]));
  const seen = new Set();
  const step = vi.spyOn(Crowd.prototype, 'step').mockImplementation(function () {
    const profile = getProfile(this.world, this.world.characters.MovementMode.profile[this.ids[0]]);
    seen.add(`${profile.characterCollision} ${profile.avoidance}`);
  });
  onTestFinished(() => step.mockRestore());
  mapCost(site, behaviour);
  expect([...seen]).toEqual([`${behaviour.collide} ${behaviour.avoid}`]);
});

test('each storey has its own squares, and a squad starts on different spots of one storey', async () => {
  const site = await siteOf(room('Cellar', [0, 0, 0], [6, 6]), room('Attic', [0, 5, 0], [6, 6]));
  const squares = squaresOf(site, 2);
  const heights = squares.map(({ position }) => Math.round(position[1]));
  expect(heights.sort()).toEqual([...Array(9).fill(0), ...Array(9).fill(5)]);
  for (const square of squares) {
    const starts = spotsAround(square, squares, 2, 12);
    expect(new Set(starts).size).toBe(12);
    expect(starts).toEqual(expect.arrayContaining(square.spots));
    for (const [, y] of starts) expect(y).toBeCloseTo(square.position[1], 2);
  }
});
