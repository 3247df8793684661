// The arguments, the output and the exit code.
import { writeFile } from 'node:fs/promises';
import { CommanderError, InvalidArgumentError, Option, Command as Program } from 'commander';
import { version } from '../../package.json';
import { type Command, DEFAULT_COUNT, MAX_COUNT, measure, type Options, openSite, profile, stress } from './commands';
import { mapCost } from './measure/cost-map';
import { checkOutputs } from './outputs';
import { printable, renderText } from './report/text';

const Exit = { Done: 0, OverBudget: 1, Failed: 2 } as const;

const EXIT_HELP = `
Exit codes:
  0  measured, and within any budget
  1  measured, and over the budget
  2  nothing measured: a bad argument, level or output`;

function positive(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value < Infinity)) throw new InvalidArgumentError('It must be a number above 0.');
  return value;
}

const wholeUpTo =
  (max: number) =>
  (text: string): number => {
    const value = Number(text);
    if (Number.isInteger(value) && value >= 1 && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${max}.`);
  };

function withSharedOptions(command: Program, ticks: number): Program {
  return (
    command
      .argument('[level]', 'a .glb, .gltf or .obj file (default: a generated level)')
      .option('--threads <n>', 'threads that step the crowd', wholeUpTo(256), 1)
      .option('--ticks <n>', 'ticks to time for each crowd', wholeUpTo(100_000), ticks)
      // Left undeclared, --collide would be answered with "Did you mean --no-collide?", which is its opposite.
      .addOption(new Option('--collide').default(true).hideHelp())
      .option('--no-collide', 'characters pass through each other')
      .option('--avoid', 'characters steer round each other', false)
      .option('--chase', 'characters run at one of their number, as a horde does', false)
      .option('--scale <factor>', "metres in one of the level's units", positive, 1)
      .addOption(new Option('--up <axis>', 'the axis that points up in the level').choices(['y', 'z']).default('y'))
      .option('--report <out.html>', 'write a page with charts and a map of the level')
      .option('--json', 'print JSON instead of tables')
      .addHelpText('after', EXIT_HELP)
  );
}

async function run(command: Command, level: string | undefined, options: Options): Promise<void> {
  await checkOutputs([options.report, options.trace].filter((path) => path !== undefined));
  const site = await openSite(level, options);
  const result = await measure(command, site, options);
  console.log(options.json ? JSON.stringify(result, null, 2) : renderText(result));
  if (options.report) {
    const costs = mapCost(site, options);
    // The charting library is slow to load, and most runs do without it.
    const { renderPage } = await import('./report/page');
    await writeFile(options.report, renderPage(result, site.level, costs));
    console.error(`Wrote ${options.report}`);
  }
  process.exitCode = result.fits ? Exit.Done : Exit.OverBudget;
}

export async function main(argv: string[]): Promise<void> {
  const program = new Program('bitecs-character')
    .description('Measures what a crowd of characters costs in a level.')
    .version(version)
    .exitOverride();
  const budget = ['--budget <ms>', 'milliseconds that the median tick may take'] as const;

  withSharedOptions(program.command('stress').option(...budget, positive, 8), 100)
    .description('find the largest crowd that fits a frame budget')
    .action((level, options) => run(stress, level, options));
  withSharedOptions(
    program.command('profile').option('--count <n>', `characters (default: ${DEFAULT_COUNT})`, wholeUpTo(MAX_COUNT)),
    300,
  )
    .description('show which systems the time goes to')
    .option(...budget, positive)
    .option('--trace <out.json>', "write a trace for Chrome's DevTools or Perfetto")
    .action((level, options) => run(profile, level, options));

  try {
    await program.parseAsync(argv);
  } catch (error) {
    // Commander has printed its own message, and also throws after --help.
    if (!(error instanceof CommanderError)) console.error(`error: ${printable((error as Error).message)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? Exit.Done : Exit.Failed;
  }
}
