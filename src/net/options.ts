// The checks on the options of an authority, a seat and a client.

interface Rule {
  readonly expected: string;
  fits(value: unknown): boolean;
}

export const FUNCTION: Rule = { expected: 'a function', fits: (value) => typeof value === 'function' };

export const numberFrom = (min: number, max: number): Rule => ({
  expected: `a number from ${min} to ${max}`,
  fits: (value) => typeof value === 'number' && value >= min && value <= max,
});

/** Refuses options that are unknown, or that break their rules. */
export function checkOptions(owner: string, options: object, rules: Record<string, Rule>): void {
  if (typeof options !== 'object' || options === null) throw new TypeError(`${owner}'s options must be an object.`);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name))
      throw new TypeError(`${owner} has no option "${name}". Its options are ${Object.keys(rules).join(', ')}.`);
    if (value !== undefined && !rules[name].fits(value))
      throw new RangeError(`${name} must be ${rules[name].expected}.`);
  }
}
