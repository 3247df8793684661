import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** What `npm run test:unit` leaves out: the suites that need `dist/`, and those that play long scenes. */
const SLOW = [
  'test/cli/**',
  'test/collision/kernel.test.js',
  'test/course/**',
  'test/docs.test.js',
  'test/horde.test.js',
  'test/inline-calls.test.js',
  'test/recast.test.js',
  'test/soak/**',
  'test/src/api/character-queries.test.js',
  'test/src/goals/**',
  'test/src/net/{clock,interest,net,rewind,riders}.test.js',
  'test/src/options/bad-input.test.js',
  'test/src/save/bad-bytes.test.js',
  'test/src/save/round-trip.test.js',
  'test/src/threads/**',
  'test/systems/crowd/{avoidance,contacts,crowds-on-levels,dense-crowds,doorways,pile}.test.js',
  'test/systems/goals/follow.test.js',
  'test/systems/reference.test.js',
];

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [{ find: /^bitecs-character$/, replacement: fileURLToPath(new URL('src/index.ts', import.meta.url)) }],
  },
  test: {
    include: ['test/**/*.test.js'],
    exclude: ['test/browser/**', ...(mode === 'unit' ? SLOW : [])],
    // Most of a short file's time would go on loading and warming up the package again.
    ...(mode === 'unit' && { isolate: false, setupFiles: ['test/support/quick-worlds.js'] }),
    maxWorkers: '100%',
    testTimeout: 120_000,
  },
}));
