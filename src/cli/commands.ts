// What `stress` and `profile` measure.
import { writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import type { ProfilerReport } from 'bitecs-character';
import { generateLevel } from './levels/generated';
import { type Point, sizeOf } from './levels/level';
import { loadLevel, toWorld, type Units } from './levels/load';
import { findLargest } from './measure/search';
import { findSpots, type Site } from './measure/spots';
import { type Survey, surveyLevel } from './measure/survey';
import { type Setup, timeCrowd } from './measure/timing';

export const MAX_COUNT = 500_000;
export const DEFAULT_COUNT = 1000;

export interface Options extends Setup, Units {
  budget?: number;
  count?: number;
  json?: boolean;
  report?: string;
  trace?: string;
}

interface Findings {
  command: 'stress' | 'profile';
  /** The largest crowd that fits, or the one that was asked for. */
  count: number;
  /** Whether that crowd's median tick is within the budget. */
  fits: boolean;
  /** What ended the search for the largest crowd. */
  limitedBy?: 'budget' | 'room' | 'maximum';
  profile: ProfilerReport;
  /** Milliseconds a tick for each crowd that was timed, the smallest first. */
  curve: { count: number; median: number; p99: number }[];
}

/** What `--json` prints. */
export interface Result extends Findings {
  level: { name: string; triangles: number; size: Point; spots: number };
  settings: Setup & { budget: number | null };
  machine: { cpu: string; cores: number; node: string };
  survey: Survey;
}

export type Command = (site: Site, options: Options) => Promise<Findings>;

export async function openSite(path: string | undefined, units: Units): Promise<Site> {
  return findSpots(path === undefined ? generateLevel(toWorld(units)) : await loadLevel(path, units));
}

export async function measure(command: Command, site: Site, options: Options): Promise<Result> {
  const { name, positions, bounds } = site.level;
  const { budget = null, threads, ticks, collide, avoid } = options;
  // This goes first because it also gets the code compiled before anything is timed.
  const survey = surveyLevel(site);
  return {
    ...(await command(site, options)),
    level: { name, triangles: positions.length / 9, size: sizeOf(bounds), spots: site.spots.length },
    settings: { budget, threads, ticks, collide, avoid },
    machine: { cpu: cpus()[0]?.model ?? 'Unknown processor', cores: cpus().length, node: process.version },
    survey,
  };
}

/** Characters who heed each other need a spot each. */
const roomIn = ({ spots }: Site, { collide, avoid }: Setup): number =>
  collide || avoid ? Math.min(spots.length, MAX_COUNT) : MAX_COUNT;

const isWithin = ({ tick }: ProfilerReport, budget = Infinity): boolean => tick.median <= budget;

const curveOf = (profiles: ProfilerReport[]): Findings['curve'] =>
  profiles
    .map(({ characters, tick: { median, p99 } }) => ({ count: characters, median, p99 }))
    .sort((a, b) => a.count - b.count);

/** Other work on the machine can add this much to a tick, so a miss within it is timed again. */
const NOISE_RATIO = 1.6;

async function timeFairly(site: Site, count: number, options: Options): Promise<ProfilerReport> {
  const { budget = Infinity } = options;
  const { profile: first } = await timeCrowd(site, count, options);
  if (isWithin(first, budget) || !isWithin(first, NOISE_RATIO * budget)) return first;
  const { profile: second } = await timeCrowd(site, count, options);
  return second.tick.median < first.tick.median ? second : first;
}

export const stress: Command = async (site, options) => {
  const room = roomIn(site, options);
  const tried: ProfilerReport[] = [];
  const count = await findLargest(room, async (trial) => {
    const profile = await timeFairly(site, trial, options);
    tried.push(profile);
    return isWithin(profile, options.budget);
  });
  const ceiling = room < MAX_COUNT ? 'room' : 'maximum';
  return {
    command: 'stress',
    count,
    fits: count > 0,
    limitedBy: count < room ? 'budget' : ceiling,
    profile: tried.find(({ characters }) => characters === count) ?? tried[tried.length - 1],
    curve: curveOf(tried),
  };
};

/** The smaller crowds that give a report its curve, as shares of the count. */
const CURVE_SHARES = [0.125, 0.25, 0.5, 0.75];

export const profile: Command = async (site, options) => {
  const room = roomIn(site, options);
  const { count = Math.min(DEFAULT_COUNT, room) } = options;
  if (count > room) {
    throw new Error(`${site.level.name} has room for ${room} characters who collide or avoid. Lower --count.`);
  }
  const run = await timeCrowd(site, count, options);
  if (options.trace) await writeFile(options.trace, run.trace());

  const smaller = new Set(options.report ? CURVE_SHARES.map((share) => Math.floor(count * share)).filter(Boolean) : []);
  const profiles = [run.profile];
  for (const fewer of smaller) profiles.push((await timeCrowd(site, fewer, options)).profile);
  const curve = curveOf(profiles);
  return { command: 'profile', count, fits: isWithin(run.profile, options.budget), profile: run.profile, curve };
};
