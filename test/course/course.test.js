import { describe, expect, test } from 'vitest';
import { forAll, seeds } from '../support/property.js';
import { createRandom } from '../support/random.js';
import { randomRotation } from '../support/soup.js';
import { play } from './play.js';

for (const group of ['walk', 'slope', 'step', 'corner', 'air', 'robust', 'platform']) {
  const { default: cases } = await import(`./cases/${group}.js`);
  describe(group, () => {
    for (const { name, about, variants = { '': {} }, ...scene } of cases) {
      test.each(Object.entries(variants))(`${name}: ${about} %s`, (_label, overrides) => {
        expect(play({ ...scene, ...overrides })).toBeUndefined();
        // Again, with level, gravity and input all turned.
        forAll({ seed: seeds }, 2, ({ seed }) => {
          expect(play({ ...scene, ...overrides }, randomRotation(createRandom(seed + name.length)))).toBeUndefined();
        });
      });
    }
  });
}
