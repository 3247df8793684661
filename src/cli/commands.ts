// What `stress` and `profile` measure.
import { writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import type { ProfilerReport } from 'bitecs-character';
import { sizeOf } from '../../math/bounds';
import { generateLevel } from './levels/generated';
import type { Point } from './levels/level';
import { loadLevel, toFile, toWorld, type Units } from './levels/load';
import { roomIn } from './measure/crowd';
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
  settings: Setup & Units & { budget: number | null };
  machine: { cpu: string; cores: number; node: string };
  /** The survey's places are in the file's own coordinates. */
  survey: Survey;
}

export type Command = (site: Site, options: Options) => Promise<Findings>;

export async function openSite(path: string | undefined, units: Units): Promise<Site> {
  return findSpots(path === undefined ? generateLevel(toWorld(units)) : await loadLevel(path, units));
}

function checkRoom(site: Site, options: Options): void {
  const room = roomIn(site, options);
  if ((options.count ?? 0) <= room) return;
  const remedy = options.avoid ? 'use --no-collide without --avoid' : 'use --no-collide';
  throw new Error(`${site.level.name} has room for ${room} characters. Lower --count, or ${remedy}.`);
}

export async function measure(command: Command, site: Site, options: Options): Promise<Result> {
  checkRoom(site, options);
  const { name, positions, bounds } = site.level;
  const { budget = null, threads, ticks, collide, avoid, chase, scale, up } = options;
  // The survey goes first, because it also gets the code compiled before anything is timed.
  const survey = surveyLevel(site, options);
  const places = survey.places.map((place) => ({ ...place, position: toFile(options)(place.position) }));
  return {
    ...(await command(site, options)),
    level: { name, triangles: positions.length / 9, size: sizeOf(bounds), spots: site.spots.length },
    settings: { budget, threads, ticks, collide, avoid, chase, scale, up },
    machine: { cpu: cpus()[0]?.model ?? 'Unknown processor', cores: cpus().length, node: process.version },
    survey: { ...survey, places },
  };
}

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
  const room = Math.min(roomIn(site, options), MAX_COUNT);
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
  const { count = Math.min(DEFAULT_COUNT, roomIn(site, options)) } = options;
  const run = await timeCrowd(site, count, options);
  if (options.trace) await writeFile(options.trace, run.trace());

  const smaller = new Set(options.report ? CURVE_SHARES.map((share) => Math.floor(count * share)).filter(Boolean) : []);
  const profiles = [run.profile];
  for (const fewer of smaller) profiles.push((await timeCrowd(site, fewer, options)).profile);
  const curve = curveOf(profiles);
  return { command: 'profile', count, fits: isWithin(run.profile, options.budget), profile: run.profile, curve };
};
