// Checks on what a game passes in. Each throws an error that names the value and says what was expected.
import { MAX_COORDINATE } from '../../components/limits';

export type Optional<T> = { [Name in keyof T]?: T[Name] | undefined };

export type Check = (name: string, value: unknown) => void;

/** The longest list whose items an error shows. */
const MAX_SHOWN_ITEMS = 16;

export function describe(value: unknown): string {
  if (isList(value) && value.length <= MAX_SHOWN_ITEMS) return `[${Array.from(value, describeItem).join(', ')}]`;
  return describeItem(value);
}

function describeItem(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return 'an array';
  const kind = value.constructor?.name;
  return kind && kind !== 'Object' ? `an instance of ${kind}` : 'an object';
}

export function isList(value: unknown): value is ArrayLike<number> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function reject(name: string, expected: string, value: unknown): never {
  throw new RangeError(`${name} must be ${expected}, but it is ${describe(value)}.`);
}

export function between(low: number, high: number): Check {
  return (name, value) => {
    if (typeof value !== 'number' || !(value >= low && value <= high))
      reject(name, `a number from ${low} to ${high}`, value);
  };
}

export function wholeBetween(low: number, high: number): Check {
  return (name, value) => {
    if (!Number.isInteger(value) || (value as number) < low || (value as number) > high) {
      reject(name, `a whole number from ${low} to ${high}`, value);
    }
  };
}

export function orNull(check: Check): Check {
  return (name, value) => value === null || check(name, value);
}

export function oneOf(...choices: unknown[]): Check {
  return (name, value) => {
    if (!choices.includes(value)) reject(name, `one of ${choices.map(describe).join(', ')}`, value);
  };
}

export const flag: Check = (name, value) => {
  if (typeof value !== 'boolean') reject(name, 'true or false', value);
};

export const callable: Check = (name, value) => {
  if (typeof value !== 'function') reject(name, 'a function', value);
};

/** Thirty-two bits, signed or not. */
export const bits: Check = wholeBetween(-(2 ** 31), 2 ** 32 - 1);

export const checkedLater: Check = () => {};

function numbers(count: number, name: string, value: unknown): asserts value is ArrayLike<number> {
  let sound = isList(value) && value.length === count;
  for (let i = 0; sound && i < count; i++) {
    const number = (value as ArrayLike<unknown>)[i];
    sound = typeof number === 'number' && Math.abs(number) <= MAX_COORDINATE;
  }
  if (!sound) reject(name, `an array of ${count} finite numbers, each within ±${MAX_COORDINATE}`, value);
}

export const vector: Check = (name, value) => numbers(3, name, value);

/** Anything shorter than this has no direction. */
const MIN_LENGTH = 1e-6;

function nonZero(count: number): Check {
  return (name, value) => {
    numbers(count, name, value);
    for (let i = 0; i < count; i++) if (Math.abs(value[i]) > MIN_LENGTH) return;
    reject(name, 'of some length', value);
  };
}

export const direction: Check = nonZero(3);
export const quaternion: Check = nonZero(4);

/** A capsule's height includes both of its caps. */
export function checkCaps(name: string, height: number, radius: number): void {
  if (height < 2 * radius) reject(name, `at least twice the radius, ${2 * radius}`, height);
}

/** Checks each option that is given, and refuses those that have no check. */
export function checkOptions(owner: string, options: unknown, checks: Readonly<Record<string, Check>>): void {
  if (typeof options !== 'object' || options === null || isList(options))
    reject(`${owner}'s options`, 'an object', options);
  // `Object.entries` would allocate, and queries are checked too.
  for (const name in options) {
    if (!Object.hasOwn(options, name)) continue;
    const value = (options as Record<string, unknown>)[name];
    if (!Object.hasOwn(checks, name)) {
      throw new TypeError(`${owner} has no option "${name}". Its options are ${Object.keys(checks).join(', ')}.`);
    }
    if (value !== undefined) checks[name](name, value);
  }
  if (Object.getPrototypeOf(options) !== Object.prototype) checkInherited(owner, options, checks);
}

/** Checks the options that come from a prototype, as a class's methods and getters do. */
function checkInherited(owner: string, options: object, checks: Readonly<Record<string, Check>>): void {
  // Neither has fields of its own, so either would pass for no options at all.
  if (options instanceof Promise || options instanceof Map) reject(`${owner}'s options`, 'a plain object', options);
  for (const name in checks) {
    const value = (options as Record<string, unknown>)[name];
    if (value !== undefined && !Object.hasOwn(options, name)) checks[name](name, value);
  }
}

/** Copies the options that are given and that `known` has a key for. Unlike a spread, the copy has inherited ones too. */
export function copyOptions<Options extends object>(options: Options, known: object): Options {
  const copy: Record<string, unknown> = {};
  for (const name in known) {
    const value = (options as Record<string, unknown>)[name];
    if (value !== undefined) copy[name] = isList(value) ? Array.from(value) : value;
  }
  return copy as Options;
}
