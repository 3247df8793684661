// Prints what each feature costs, beside a baseline from the same run.
import { parseArgs } from 'node:util';
import * as crowd from './costs/crowd.mjs';
import * as games from './costs/games.mjs';
import { goals } from './costs/goals.mjs';
import * as level from './costs/level.mjs';
import * as nav from './costs/nav.mjs';
import { net } from './costs/net.mjs';
import { queries } from './costs/queries.mjs';
import * as shipped from './costs/shipped.mjs';
import { size } from './costs/size.mjs';
import { MACHINE } from './support/machine.mjs';

/** Each takes a function that scales its counts, and returns rows of [name, unit, figure, baseline]. */
const SCENARIOS = { ...games, ...level, ...nav, goals, ...crowd, queries, net, ...shipped, size };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { shrink: { type: 'string', default: '1' } },
});
const shrink = Number(values.shrink);
if (!(shrink >= 1)) throw new Error('--shrink takes a number of at least 1, by which counts are divided.');
const known = Object.keys(SCENARIOS);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`Unknown scenario "${unknown}". Use ${known.join(', ')}.`);

const rounded = (value) => (value >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));

function cells([name, unit, figure, baseline]) {
  const row = { unit, figure: rounded(figure) };
  if (baseline !== undefined) row.baseline = rounded(baseline);
  if (baseline > 0) row.ratio = rounded(figure / baseline);
  return [name, row];
}

console.log(shrink === 1 ? MACHINE : `${MACHINE}, counts divided by ${shrink}`);
for (const name of positionals.length > 0 ? positionals : known) {
  const began = performance.now();
  const rows = await SCENARIOS[name]((count) => Math.ceil(count / shrink));
  console.log(`\n${name} (${Math.round((performance.now() - began) / 1000)} s)`);
  console.table(Object.fromEntries(rows.map(cells)));
}
