import { defineConfig } from 'tsup';
import { restoreConst } from './scripts/restore-const.mjs';

export default defineConfig({
  entry: {
    index: 'src/index.ts',
    net: 'src/net/index.ts',
    rapier: 'src/rapier/index.ts',
    recast: 'src/recast/index.ts',
    three: 'src/three/index.ts',
  },
  // The optional parts use the main entry as a game does.
  external: ['bitecs-character'],
  format: ['esm', 'cjs'],
  target: 'es2022',
  dts: true,
  sourcemap: true,
  // scripts/build-cli.mjs writes and clears that folder.
  clean: ['!cli/**'],
  plugins: [{ name: 'restore-const', renderChunk: (code) => ({ code: restoreConst(code) }) }],
});
