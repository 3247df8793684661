// `toBeCloseTo` counts digits, and a scene's tolerance is a length or a time.
import { expect } from 'vitest';

expect.extend({
  toBeNear(received, expected, tolerance) {
    return {
      pass: typeof received === 'number' && Math.abs(received - expected) <= tolerance,
      message: () => `expected ${received} ${this.isNot ? 'not ' : ''}to be ${expected} ± ${tolerance}`,
    };
  },
});
