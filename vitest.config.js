import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    alias: [{ find: /^bitecs-character$/, replacement: fileURLToPath(new URL('src/index.ts', import.meta.url)) }],
  },
  test: { include: ['test/**/*.test.js'], exclude: ['test/browser/**'], testTimeout: 120_000 },
});
