// Bundles the worker's program into a string, in a module that loads only when a world asks for threads.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { inlineCalls } from './inline-calls.mjs';

const ENTRY = 'src/threads/worker.ts';

const { outputFiles } = await build({
  entryPoints: [ENTRY],
  plugins: [inlineCalls(ENTRY)],
  bundle: true,
  // Names stay, for profilers and stack traces.
  minifySyntax: true,
  minifyWhitespace: true,
  format: 'iife',
  target: 'es2022',
  write: false,
});
const source = outputFiles[0].text;

writeFileSync(
  'src/threads/worker.generated.ts',
  `// Written by scripts/build-worker.mjs.\nexport const WORKER_SOURCE: string = ${JSON.stringify(source)};\n`,
);
