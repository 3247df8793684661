import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const SEED = 20_240_607;

/** The same numbers in every run, so that two runs differ only in their timing. */
export function createRandom(): () => number {
  const generator = xoroshiro128plus(SEED);
  generator.jump();
  return () => uniformFloat64(generator);
}
