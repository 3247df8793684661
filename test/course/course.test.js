import { describe, expect, test } from 'vitest';
import { play } from './play.js';

for (const group of ['walk', 'slope', 'step', 'corner', 'air', 'robust']) {
  const { default: cases } = await import(`./cases/${group}.js`);
  describe(group, () => {
    for (const { name, about, variants = { '': {} }, ...scene } of cases) {
      test.each(Object.entries(variants))(`${name}: ${about} %s`, (_label, overrides) => {
        expect(play({ ...scene, ...overrides })).toBeUndefined();
      });
    }
  });
}
