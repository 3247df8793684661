// The sentences and tables that the terminal and the page share.
import type { Result } from '../commands';

export interface Table {
  head: string[];
  /** How many columns, from the left, hold words and not figures. */
  words: number;
  rows: string[][];
}

export const whole = (number: number): string => Math.round(number).toLocaleString('en');
const ms = (milliseconds: number): string => milliseconds.toFixed(milliseconds < 1 ? 3 : 2);
const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

export function headline({ command, count, fits, profile, settings: { budget } }: Result): string {
  const crowd = counted(count, 'character');
  if (command === 'stress') return fits ? `${budget} ms fits ${crowd}` : `Not even one character fits in ${budget} ms`;
  return `${ms(profile.tick.median)} ms a tick for ${crowd}${fits ? '' : `, over the budget of ${budget} ms`}`;
}

export function describeLevel({ level }: Result): string {
  const [width, height, depth] = level.size.map(whole);
  return `${level.name}: ${counted(level.triangles, 'triangle')}, ${width} × ${depth} m, ${height} m high.`;
}

export function describeTick({ profile: { tick, characters }, limitedBy }: Result): string {
  const each = ((1000 * tick.median) / characters).toFixed(2);
  const limit = { budget: '', room: ' The level is full before the budget is.', maximum: ' No larger crowd is tried.' };
  return `Median tick ${ms(tick.median)} ms, p99 ${ms(tick.p99)} ms, ${each} µs a character.${limit[limitedBy ?? 'budget']}`;
}

export function describeSetup({ settings: { threads, collide, avoid }, machine }: Result): string {
  const meeting = collide ? 'block each other' : 'pass through each other (see --collide)';
  const steering = avoid ? 'steer round and ' : '';
  return `${counted(threads, 'thread')} on ${machine.cpu}, Node ${machine.node}. Characters ${steering}${meeting}.`;
}

export function describeSurvey({ survey: { characters, seconds, stuck, fellOut } }: Result): string {
  const outcome = `got stuck ${counted(stuck, 'time')} and fell out ${counted(fellOut, 'time')}`;
  return `Roaming for ${seconds} s, ${whole(characters)} characters ${outcome}.`;
}

export function systemTable({ profile: { systems }, settings }: Result): Table {
  const total = systems.reduce((sum, { mean }) => sum + mean, 0);
  const shown = settings.threads > 1 ? settings.threads : 0;
  return {
    head: ['System', 'Median ms', 'p99 ms', 'Share', ...Array.from({ length: shown }, (_, i) => `Thread ${i}`)],
    words: 1,
    rows: systems.map(({ name, median, p99, mean, threads }) => [
      name,
      ms(median),
      ms(p99),
      `${((100 * mean) / total).toFixed(1)}%`,
      ...threads.slice(0, shown).map((thread) => ms(thread.median)),
    ]),
  };
}

export function counterTable({ profile: { counters, characters } }: Result): Table {
  const rows = Object.entries(counters).map(([name, count]) => [name, whole(count), (count / characters).toFixed(2)]);
  return { head: ['Counter', 'A tick', 'A character'], words: 1, rows };
}

export function curveTable({ curve }: Result): Table {
  const rows = curve.map(({ count, median, p99 }) => [whole(count), ms(median), ms(p99)]);
  return { head: ['Characters', 'Median ms', 'p99 ms'], words: 0, rows };
}

/** The first places of each kind, so that a level with open edges cannot bury those where characters stick. */
export function worstPlaces({ survey: { places } }: Result, each: number): Result['survey']['places'] {
  return ['stuck', 'fell out'].flatMap((kind) => places.filter((place) => place.kind === kind).slice(0, each));
}

export function troubleTable(places: Result['survey']['places']): Table {
  const rows = places.map(({ kind, part, count, position }, i) => [
    `${i + 1}`,
    kind,
    part,
    whole(count),
    ...position.map((metres) => metres.toFixed(1)),
  ]);
  return { head: ['#', 'What', 'Near', 'Times', 'x', 'y', 'z'], words: 3, rows };
}
