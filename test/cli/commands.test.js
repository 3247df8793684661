// Runs the built program, as a user does.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { folder, room, save } from './files';

const run = (...args) => spawnSync(process.execPath, ['dist/cli/index.js', ...args], { encoding: 'utf8' });
const NAME = '<script>alert(1)</script>&amp;';
const floor = save('floor.obj', `o ${NAME}\nvp 0\nv 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4`);

test('--help lists the options and succeeds', () => {
  expect(run('profile', '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--trace') });
});

test('profile prints only JSON, and writes a trace and a page on which names are text', () => {
  const [report, trace] = ['report.html', 'trace.json'].map((name) => join(folder, name));
  const { status, stdout } = run(
    'profile',
    floor,
    '--count=32',
    '--ticks=5',
    '--threads=2',
    '--avoid',
    '--json',
    '--report',
    report,
    '--trace',
    trace,
  );
  expect(status).toBe(0);
  const { profile, curve } = JSON.parse(stdout);
  expect(profile).toMatchObject({ characters: 32, ticks: 5 });
  expect(profile.systems[0].threads).toHaveLength(2);
  expect(curve.map(({ count }) => count)).toEqual([4, 8, 16, 24, 32]);
  expect(JSON.parse(readFileSync(trace, 'utf8')).traceEvents.map(({ name }) => name)).toContain('floor');

  const { document } = parseHTML(readFileSync(report, 'utf8'));
  expect(document.querySelectorAll('.wide svg')).toHaveLength(4);
  expect(document.querySelectorAll('script, [src]')).toHaveLength(0);
  expect(document.body.textContent).toContain(NAME);
  expect(document.querySelector('header').textContent).toContain('Over 5 ticks');
  const explained = [...document.querySelectorAll('small')].map((note) => note.previousSibling.textContent);
  expect(explained).toEqual([...profile.systems.map(({ name }) => name), ...Object.keys(profile.counters)]);
});

test.each([
  [[], 'wander, and block each other', true],
  [['--collide'], 'wander, and block each other', true],
  [['--no-collide'], 'wander, and pass through each other', false],
  [['--chase'], 'chase one target, and block each other', true],
])('with %j characters %s', (args, words, collide) => {
  const { stdout } = run('profile', floor, '--count=20', '--ticks=2', ...args);
  expect(stdout).toContain(`Characters ${words}.`);
  expect(stdout.includes('neighbours')).toBe(collide);
});

test("places and squares are in the file's own coordinates", () => {
  const inCentimetres = ([x, y, z]) => [100 * x, -100 * z, 100 * y];
  const level = save('z-up.obj', room('North Tower 2', [10, 7, -21], [1, 1], inCentimetres));
  const report = join(folder, 'z-up.html');
  const { stdout } = run('profile', level, '--scale=0.01', '--up=z', '--ticks=2', '--json', '--report', report);
  // A capsule has 14 cm of play in the cell, and keeps a skin of 1 cm from the floor.
  const [{ part, position }] = JSON.parse(stdout).survey.places;
  expect(part).toBe('North Tower 2');
  expect(position).toEqual([expect.closeTo(1050, -1.5), expect.closeTo(2050, -1.5), expect.closeTo(701, 0)]);

  const { document } = parseHTML(readFileSync(report, 'utf8'));
  const rows = [...document.querySelectorAll('tr')].map((row) => [...row.children].map((cell) => cell.textContent));
  expect(rows).toContainEqual(['A', 'North Tower 2', expect.any(String), '1050, 2050, 701']);
  expect(document.body.textContent).toContain('in units of 0.01 m with Z up');
});

test('a place in a level without names says so, in the terminal and on the page', () => {
  const level = save('nameless.obj', room('', [0, 0, 0], [1, 1]));
  const report = join(folder, 'nameless.html');
  expect(run('profile', level, '--ticks=2', '--report', report).stdout).toMatch(/stuck.*\(no name\)/);
  const { document } = parseHTML(readFileSync(report, 'utf8'));
  expect([...document.querySelectorAll('td.name')].map((cell) => cell.textContent)).toEqual(['(no name)', '(no name)']);
});

test('a run that fails keeps an earlier report, and leaves no new file', () => {
  const [report, trace] = [save('earlier.html', 'earlier'), join(folder, 'unwritten.json')];
  expect(run('profile', floor, '--count=37', '--report', report, '--trace', trace).status).toBe(2);
  expect([readFileSync(report, 'utf8'), existsSync(trace)]).toEqual(['earlier', false]);
});

test('--threads gives a worker some of the work', () => {
  const { systems } = JSON.parse(
    run('profile', floor, '--count=4000', '--no-collide', '--threads=2', '--json').stdout,
  ).profile;
  expect(systems.find(({ name }) => name === 'floor').threads[1].mean).toBeGreaterThan(0);
});

test('stress says when the level is full before the budget is', () => {
  const { status, stdout } = run('stress', floor, '--budget=1e6', '--ticks=2');
  expect(status).toBe(0);
  expect(stdout).toMatch(/fits 36 characters.*level is full/s);
});

test.each(['stress', 'profile'])('%s exits with 1 over the budget', (command) => {
  const { status, stdout } = run(command, floor, '--budget=1e-9', '--ticks=2', '--json');
  expect([status, JSON.parse(stdout).fits]).toEqual([1, false]);
});

test.each([
  [['--count=many'], /whole number/],
  [['--up=z'], /Nobody can stand.*--scale.*--up z/],
  [['--scale=0.01'], /Nobody can stand/],
  [['--count=37'], /room for 36.*--no-collide/],
  [['--report', floor], /will not be overwritten/],
  [['--report', join(folder, 'gone', 'report.html')], /folder is missing/],
  [['--report', folder], /it is a folder/],
  [['--trace', join(floor, 'trace.json')], /its folder is a file/],
  [['--report', join(folder, 'x'.repeat(300))], /Cannot write.*too long/],
  [['--report', ''], /needs a file name/],
  [['--report', join(folder, 'out'), '--trace', `${folder}/./out`], /the same file/],
])('profile %j exits with 2 and says why', (args, message) => {
  expect(run('profile', floor, ...args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
