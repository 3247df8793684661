// The build's inliner changes how code is written, and never what it does.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as source from 'bitecs-character';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import * as built from '../dist/index.js';
import { inlineCalls } from '../scripts/inline-calls.mjs';
import { createEverything, playEverything } from './support/everything.js';

const HELPERS = `
const { step } = { step: 10 };
let calls = 0;
export const countCalls = (): number => calls;
export function counted(x: number): number { calls++; return x; }
export function twice(x: number): number { return x + x; }
export function bumped(x: number, by = step): number { x += by; return x; }
export function signOf({ at: { x } }: { at: { x: number } }): number {
  if (x !== 0) { if (x < 0) return -1; }
  const step = x > 0 ? 1 : 0;
  return step;
}
export function sumTo(n: number): number { let sum = 0; for (let i = 1; i <= n; i++) sum += i; return sum; }
export function inBranch(x: number): number { return -x; }
/** @inline */
export function tagged(x: number): number { return 3 * x; }
export class Tally { total = 0; add(x: number): void { this.total += twice(x); } }
`;

const ENTRY = `
import { bumped, countCalls, counted, inBranch, signOf, sumTo, tagged, Tally, twice } from './helpers';
/** @flatten */
export function run(x: number): object {
  const step = 1000;
  const tally = new Tally();
  tally.add(x);
  return {
    twice: twice(counted(x)), calls: countCalls(), bumped: bumped(x), x, step, sign: signOf({ at: { x } }),
    sum: sumTo(x), branch: x > 0 ? tagged(x) : inBranch(x), total: tally.total,
  };
}
`;

async function flatten(entrySource = ENTRY, helpers = HELPERS) {
  const folder = mkdtempSync(join(tmpdir(), 'inline-calls-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const entry = join(folder, 'entry.ts');
  writeFileSync(entry, entrySource);
  writeFileSync(join(folder, 'helpers.ts'), helpers);
  const options = { bundle: true, write: false, globalName: 'bundle', preserveSymlinks: true };
  const { outputFiles } = await build({ ...options, entryPoints: [entry], plugins: [inlineCalls(entry)] });
  return new Function(`${outputFiles[0].text}; return bundle.run;`)();
}

test('inlined calls keep their arguments, names and early returns, and the others stay calls', async () => {
  const run = await flatten();
  expect(run(4)).toEqual({ twice: 8, calls: 1, bumped: 14, x: 4, step: 1000, sign: 1, sum: 10, branch: 12, total: 8 });
  expect(run(-2)).toEqual({
    twice: -4,
    calls: 2,
    bumped: 8,
    x: -2,
    step: 1000,
    sign: -1,
    sum: 0,
    branch: 2,
    total: -4,
  });
  expect(String(run).match(/\w+(?=\()/g)).toEqual(['run', 'Tally', 'counted', 'sumTo', 'inBranch']);
});

test('numeric constants become their values, and variables stay', async () => {
  const helpers = `
    export enum Bit { First = 1, Second = 2 }
    export const ZERO = -0, BACK = -2, THIRD = 1 / 3, BOTH = Bit.First | Bit.Second, NAME = 'a';
    export let count = 1;
    export function bump(): void { count++; }`;
  const entry = `
    import * as all from './helpers';
    import { BACK, BOTH, bump, count, NAME, THIRD, ZERO } from './helpers';
    export function run(): unknown[] {
      const shadowed = (BACK: number): number => BACK;
      const typed: typeof all.BACK = all.BACK;
      bump();
      return [ZERO, BACK ** 2, 1 / THIRD, BOTH.toFixed(1), { BOTH }, shadowed(7), typed, NAME, count];
    }`;
  const run = await flatten(entry, helpers);
  expect(run()).toEqual([-0, 4, 3, '3.0', { BOTH: 3 }, 7, -2, 'a', 2]);
  expect(String(run)).not.toMatch(/ZERO|THIRD/);
});

test.each([1, 2])('the built package plays scene %i to the same bits as its source', (seed) => {
  const [expected, actual] = [source, built].map((api) => {
    const scene = createEverything(api, { seed });
    playEverything(api, scene, 0, 400);
    return api.saveState(scene.world);
  });
  expect(actual).toEqual(expected);
});
