import { test } from 'vitest';

/** Every combination of a grid's values: `{ a: [1, 2], b: [3] }` gives `[{ a: 1, b: 3 }, { a: 2, b: 3 }]`. */
export const combinations = (grid) =>
  Object.entries(grid).reduce(
    (points, [name, values]) => points.flatMap((point) => values.map((value) => ({ ...point, [name]: value }))),
    [{}],
  );

const show = (value) => (typeof value === 'object' ? JSON.stringify(value) : String(value));

/** Declares one test for each combination of the grid's values. `declare` may be `test.fails` or `test.skip`. */
export function testOver(name, grid, check, declare = test) {
  for (const point of combinations(grid)) {
    const values = Object.entries(point).map(([key, value]) => `${key} = ${show(value)}`);
    declare(values.length > 0 ? `${name} (${values.join(', ')})` : name, () => check(point));
  }
}
