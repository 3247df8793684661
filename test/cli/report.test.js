import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { createLevel } from '../../src/cli/levels/level';
import { triangulate } from '../../src/cli/levels/polygon';
import { curveChart } from '../../src/cli/report/charts';
import { LABEL_RADIUS, placeLabels } from '../../src/cli/report/labels';
import { mapChart } from '../../src/cli/report/map';
import { outlineOf } from '../../src/cli/report/outline';
import { coordinates } from '../../src/cli/report/wording';

const canvas = { document: parseHTML('<html></html>').document, width: 500 };
const numbersIn = (element, attribute) =>
  element
    .getAttribute(attribute)
    .match(/-?[\d.]+/g)
    .map(Number);

const tile = (x, z, side) =>
  triangulate([
    [x, 0, z],
    [x, 0, z + side],
    [x + side, 0, z + side],
    [x + side, 0, z],
  ]);
const tiles = (across, pitch, side) =>
  Array.from({ length: across ** 2 }, (_, i) =>
    tile(pitch * (i % across), pitch * Math.floor(i / across), side),
  ).flat();
const levelOf = (triangles) => createLevel('level', [{ name: '', triangles }]);

test("the outline is a floor's border and its walls, without the seams between its tiles", () => {
  const wall = triangulate([
    [2, 0, 1],
    [5, 0, 5],
    [5, 3, 5],
    [2, 3, 1],
  ]);
  const lengths = outlineOf(levelOf([...tiles(8, 1, 1), ...wall])).map(([a, b]) =>
    Math.hypot(a[0] - b[0], a[2] - b[2]),
  );
  expect(lengths.sort()).toEqual([...Array(4 * 8).fill(1), 5]);
});

test('the outline of 10,000 islands is thinned to fit a page', () => {
  const { length } = outlineOf(levelOf(tiles(100, 2, 1)));
  expect(length).toBeGreaterThan(1000);
  expect(length).toBeLessThanOrEqual(15_000);
});

test.each([
  [{ scale: 1, up: 'y' }, [3, 0, 7]],
  [{ scale: 0.01, up: 'z' }, [300, -700, 0]],
])('with %j a square, its outline and a place at its middle are drawn together, seen from above', (units, position) => {
  const squares = [
    [0, 0],
    [2, 6],
  ].map(([x, z]) => ({ x, z, position: [x + 1, 0, z + 1], microseconds: 1 + x }));
  const markers = [{ kind: 'stuck', position, title: '' }];
  const map = mapChart(canvas, {
    costs: { side: 2, squares },
    outline: [
      [
        [2, 0, 6],
        [4, 0, 8],
      ],
    ],
    markers,
    units,
  });

  const [first, second] = [...map.querySelectorAll('[aria-label=rect] rect')].map((rect) =>
    ['x', 'y', 'width', 'height'].flatMap((name) => numbersIn(rect, name)),
  );
  const [x, y, width, height] = second;
  const near = (pixels) => pixels.map((pixel) => expect.closeTo(pixel, 1));
  expect([x - first[0], y - first[1], height]).toEqual(near([width, 3 * width, width]));
  expect(numbersIn(map.querySelector('[aria-label=geo] path'), 'd')).toEqual(near([x, y, x + width, y + width]));
  const dot = map.querySelector('circle');
  expect([...numbersIn(dot, 'cx'), ...numbersIn(dot, 'cy')]).toEqual(near([x + width / 2, y + width / 2]));
});

test('the labels of places in one corner cover neither each other nor the edge', () => {
  const labels = placeLabels(Array(22).fill([2, 2]), 256);
  labels.forEach(([x, y], i) => {
    expect(Math.min(x, y)).toBeGreaterThanOrEqual(LABEL_RADIUS);
    for (const other of labels.slice(0, i)) {
      expect(Math.hypot(x - other[0], y - other[1])).toBeGreaterThanOrEqual(2 * LABEL_RADIUS);
    }
  });
});

test.each([
  ['a slow tick', 400, 4],
  ['a distant budget', 4, 1000],
])('%s leaves the medians most of the chart', (_, p99, budget) => {
  const curve = [0, 4].map((median) => ({ count: 100 * median, median, p99 }));
  const chart = curveChart(canvas, { curve, settings: { budget } });
  const [, bottom, , top] = numbersIn(chart.querySelector('[aria-label=line] path'), 'd');
  expect(bottom - top).toBeGreaterThan(chart.getAttribute('height') / 2);
});

test.each([
  [1, '1.2, 0.0, -12.0'],
  [0.01, '1, 0, -12'],
  [1000, '1.2346, -0.0100, -12.0000'],
])('at a scale of %d coordinates are good to 10 cm', (scale, text) => {
  expect(coordinates([1.23456, -0.01, -12], { scale })).toBe(text);
});
