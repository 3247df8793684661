import { rmSync } from 'node:fs';
import { defineConfig, type Options } from 'tsup';
import { encloseModule } from './scripts/enclose-module.mjs';

// The two builds run side by side, so neither may clear the folder itself.
rmSync('dist', { recursive: true, force: true });

const common: Options = {
  // The optional parts use the main entry as a game does.
  external: ['bitecs-character'],
  format: ['esm', 'cjs'],
  target: 'es2022',
  dts: true,
  sourcemap: true,
};

// The main entry is built apart, so that none of its hot code is imported from a chunk that it shares.
export default defineConfig([
  {
    ...common,
    entry: { index: 'src/index.ts' },
    plugins: [
      {
        name: 'enclose-module',
        renderChunk: (code, { path }) => (path.endsWith('index.js') ? { code: encloseModule(code) } : undefined),
      },
    ],
  },
  {
    ...common,
    entry: {
      net: 'src/net/index.ts',
      rapier: 'src/rapier/index.ts',
      recast: 'src/recast/index.ts',
      three: 'src/three/index.ts',
    },
  },
]);
