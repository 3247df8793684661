import { defineConfig } from 'tsup';

export default defineConfig({
  entry: { index: 'src/index.ts', rapier: 'src/rapier/index.ts' },
  // The optional parts use the main entry as a game does.
  external: ['bitecs-character'],
  format: ['esm', 'cjs'],
  target: 'es2022',
  dts: true,
  sourcemap: true,
  clean: true,
  plugins: [
    {
      // esbuild turns every top-level const into a var, which V8 then has to load and check at each use.
      name: 'restore-const',
      renderChunk: (code) => ({ code: code.replace(/^var (\w+ = )/gm, 'const $1') }),
    },
  ],
});
