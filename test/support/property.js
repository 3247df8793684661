import fc from 'fast-check';

/** A number spread evenly over a range. `fc.double` would crowd round zero. */
export const between = (low, high) => fc.integer({ min: 0, max: 1e6 }).map((n) => low + ((high - low) * n) / 1e6);

export const oneOf = fc.constantFrom;
export const seeds = fc.nat();

/** Checks a property of a record of arbitraries. SEED and MORE_RUNS search further than the usual run does. */
export function forAll(fields, runs, check) {
  const { SEED = 1, MORE_RUNS = 1 } = process.env;
  const property = fc.property(fc.record(fields), (values) => void check(values));
  fc.assert(property, { seed: Number(SEED), numRuns: runs * Number(MORE_RUNS), endOnFailure: true });
}
