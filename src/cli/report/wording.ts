// The sentences and tables that the terminal and the page share.
import { sum } from 'd3-array';
import type { Result } from '../commands';
import type { Point } from '../levels/level';
import type { Units } from '../levels/load';
import type { Trouble } from '../measure/survey';
import { COUNTER_NOTES, SYSTEM_NOTES } from './glossary';

export interface Table {
  head: string[];
  /** How many columns, from the left, hold words and not figures. */
  words: number;
  rows: string[][];
  /** What a row means, by the text of its first cell. Only the page has room for these. */
  notes?: Record<string, string>;
}

/** More decimals than a double holds would be noise. */
const MAX_DIGITS = 15;

export const whole = (number: number): string => Math.round(number).toLocaleString('en');
const ms = (milliseconds: number): string => milliseconds.toFixed(milliseconds < 1 ? 3 : 2);
export const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

export function headline({ command, count, fits, profile, settings: { budget } }: Result): string {
  const crowd = counted(count, 'character');
  if (command === 'stress') return fits ? `${budget} ms fits ${crowd}` : `Not even one character fits in ${budget} ms`;
  return `${ms(profile.tick.median)} ms a tick for ${crowd}${fits ? '' : `, over the budget of ${budget} ms`}`;
}

export function describeLevel({ level }: Result): string {
  const [width, height, depth] = level.size.map(whole);
  return `${level.name}: ${counted(level.triangles, 'triangle')}, ${width} × ${depth} m, ${height} m high.`;
}

export function describeTick({ profile: { tick, ticks, characters }, limitedBy }: Result): string {
  const each = ((1000 * tick.median) / characters).toFixed(2);
  const limit = { budget: '', room: ' The level is full before the budget is.', maximum: ' No larger crowd is tried.' };
  return `Over ${counted(ticks, 'tick')}: median ${ms(tick.median)} ms, p99 ${ms(tick.p99)} ms, ${each} µs a character.${limit[limitedBy ?? 'budget']}`;
}

/** Follows "characters" or "they". */
export function describeMeeting({ settings: { collide, avoid } }: Result): string {
  return `${avoid ? 'steer round and ' : ''}${collide ? 'block' : 'pass through'} each other`;
}

export function describeSetup(result: Result): string {
  const { settings, machine } = result;
  const crowd = `Characters ${settings.chase ? 'chase one target' : 'wander'}, and ${describeMeeting(result)}.`;
  return `${counted(settings.threads, 'thread')} on ${machine.cpu}, Node ${machine.node}. ${crowd}`;
}

export function describeSurvey(result: Result): string {
  const { characters, seconds, stuck, fellOut } = result.survey;
  const crowd = `${counted(characters, 'wanderer')} who ${describeMeeting(result)}`;
  return `In ${seconds} s, ${crowd} got stuck ${counted(stuck, 'time')} and fell out ${counted(fellOut, 'time')}.`;
}

export function describeCoordinates({ scale, up }: Units): string {
  const unit = scale === 1 ? 'metres' : `units of ${scale} m`;
  return `Coordinates are the file's own, in ${unit} with ${up.toUpperCase()} up.`;
}

/** To a tenth of a metre or better, whatever the file's unit. */
export function coordinates(position: Point, { scale }: Units): string {
  const digits = Math.min(Math.max(Math.ceil(Math.log10(scale)) + 1, 0), MAX_DIGITS);
  // Rounded first, so that nothing reads "-0.0".
  return position.map((value) => Number(value.toFixed(digits)).toFixed(digits)).join(', ');
}

/** An empty cell would look like a fault of the report. */
export const partName = (part: string): string => part || '(no name)';

export function systemTable({ profile: { systems } }: Result): Table {
  const total = sum(systems, ({ mean }) => mean);
  const share = (mean: number): string => `${((100 * mean) / total).toFixed(1)}%`;
  const rows = systems.map(({ name, median, p99, mean }) => [name, ms(median), ms(p99), share(mean)]);
  return { head: ['System', 'Median ms', 'p99 ms', 'Share'], words: 1, rows, notes: SYSTEM_NOTES };
}

/** A row for each thread, so that any number of them fits. */
export function threadTable({ profile: { systems, tick }, settings }: Result): Table {
  const working = systems.filter(({ name }) => name !== 'waiting');
  const rows = Array.from({ length: settings.threads }, (_, thread) => {
    const busy = sum(working, ({ threads }) => threads[thread].mean);
    return [thread ? `worker ${thread}` : 'calling thread', ms(busy), `${whole((100 * busy) / tick.mean)}%`];
  });
  return { head: ['Thread', 'Mean ms at work', 'Of the tick'], words: 1, rows };
}

export function counterTable({ profile: { counters, characters } }: Result): Table {
  const rows = Object.entries(counters).map(([name, count]) => [name, whole(count), (count / characters).toFixed(2)]);
  return { head: ['Counter', 'A tick', 'A character'], words: 1, rows, notes: COUNTER_NOTES };
}

export function curveTable({ curve }: Result): Table {
  const rows = curve.map(({ count, median, p99 }) => [whole(count), ms(median), ms(p99)]);
  return { head: ['Characters', 'Median ms', 'p99 ms'], words: 0, rows };
}

/** The first places of each kind, so that a level with open edges cannot bury those where characters stick. */
export function worstPlaces({ survey: { places } }: Result, each: number): Trouble[] {
  return ['stuck', 'fell out'].flatMap((kind) => places.filter((place) => place.kind === kind).slice(0, each));
}

export function troubleTable(places: Trouble[], units: Units): Table {
  const rows = places.map(({ kind, part, count, position }, i) => [
    `${i + 1}`,
    kind,
    partName(part),
    whole(count),
    coordinates(position, units),
  ]);
  return { head: ['#', 'What', 'Near', 'Times', 'x, y, z'], words: 3, rows };
}
