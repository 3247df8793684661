import { defineConfig, type Options } from 'tsup';
import { restoreConst } from './scripts/restore-const.mjs';

const library: Options = {
  entry: { index: 'src/index.ts', net: 'src/net/index.ts', rapier: 'src/rapier/index.ts', three: 'src/three/index.ts' },
  // The optional parts use the main entry as a game does.
  external: ['bitecs-character'],
  format: ['esm', 'cjs'],
  target: 'es2022',
  dts: true,
  sourcemap: true,
  // The two builds run at once, and each clears only its own files.
  clean: ['!cli/**'],
  plugins: [{ name: 'restore-const', renderChunk: (code) => ({ code: restoreConst(code) }) }],
};

const commandLine: Options = {
  entry: ['src/cli/index.ts'],
  outDir: 'dist/cli',
  external: ['bitecs-character'],
  format: 'esm',
  target: 'node20',
  clean: true,
};

export default defineConfig([library, commandLine]);
