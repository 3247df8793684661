/** Refuses options that are unknown, or of the wrong type. A number has to be from 0 to 100. */
export function checkNames(owner: string, options: object, types: Record<string, 'function' | 'number'>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(types, name))
      throw new TypeError(`${owner} has no option "${name}". Its options are ${Object.keys(types).join(', ')}.`);
    const fits =
      types[name] === 'number' ? typeof value === 'number' && value >= 0 && value <= 100 : typeof value === 'function';
    if (value !== undefined && !fits)
      throw new RangeError(`${name} must be ${types[name] === 'number' ? 'a number from 0 to 100' : 'a function'}.`);
  }
}
