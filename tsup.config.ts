import { rmSync } from 'node:fs';
import { defineConfig, type Options } from 'tsup';
import { encloseModule } from './scripts/enclose-module.mjs';
import { inlineCalls } from './scripts/inline-calls.mjs';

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

// The main entry is built apart, so that none of its hot code is in a chunk that it shares with the optional parts.
export default defineConfig([
  {
    ...common,
    entry: { index: 'src/index.ts' },
    esbuildPlugins: [inlineCalls('src/index.ts')],
    esbuildOptions(options, { format }) {
      // A source map of the CommonJS build would add a sixth to the install.
      options.sourcemap = format === 'esm' && 'external';
      // A second entry makes esbuild put all that a tick runs into one chunk. A game's bundler can still drop the rest.
      if (format === 'esm') options.entryPoints = { ...options.entryPoints, step: 'src/api/step.ts' };
    },
    plugins: [
      {
        name: 'enclose-module',
        renderChunk: (code, { path }) => (/chunk-\w+\.js$/.test(path) ? { code: encloseModule(code) } : undefined),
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
