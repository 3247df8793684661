import { expect, test } from 'vitest';
import { angleOf } from '../../math/angle.ts';
import { between, forAll } from '../support/property.js';

test('the portable sine and cosine match Math.sin and Math.cos to rounding', () => {
  forAll({ x: between(-100, 100) }, 500, ({ x }) => {
    expect(Math.hypot(angleOf(x).sin - Math.sin(x), angleOf(x).cos - Math.cos(x))).toBeLessThan(1e-13);
  });
});
