// Runs the built program, as a user does.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { folder, save } from './files';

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
    '--count=40',
    '--ticks=5',
    '--threads=2',
    '--json',
    '--report',
    report,
    '--trace',
    trace,
  );
  expect(status).toBe(0);
  const { profile, curve } = JSON.parse(stdout);
  expect(profile).toMatchObject({ characters: 40, ticks: 5 });
  expect(profile.systems[0].threads).toHaveLength(2);
  expect(curve.map(({ count }) => count)).toEqual([5, 10, 20, 30, 40]);
  expect(JSON.parse(readFileSync(trace, 'utf8')).traceEvents.map(({ name }) => name)).toContain('floor');

  const { document } = parseHTML(readFileSync(report, 'utf8'));
  expect(document.querySelectorAll('svg')).toHaveLength(4);
  expect(document.querySelectorAll('script, [src]')).toHaveLength(0);
  expect(document.body.textContent).toContain(NAME);
});

test('--threads gives a worker some of the work', () => {
  const { systems } = JSON.parse(run('profile', floor, '--count=4000', '--threads=2', '--json').stdout).profile;
  expect(systems.find(({ name }) => name === 'floor').threads[1].mean).toBeGreaterThan(0);
});

test('stress says when the level is full before the budget is', () => {
  const { status, stdout } = run('stress', floor, '--collide', '--budget=1e6', '--ticks=2');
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
  [['--count=37', '--collide'], /room for 36/],
  [['--report', floor], /will not be overwritten/],
  [['--report', join(folder, 'gone', 'report.html')], /folder is missing/],
])('profile %j exits with 2 and says why', (args, message) => {
  expect(run('profile', floor, ...args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
