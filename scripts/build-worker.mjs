// Bundles the worker's program into a string, in a module that loads only when a world asks for threads.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { restoreConst } from './restore-const.mjs';

const { outputFiles } = await build({
  entryPoints: ['src/threads/worker.ts'],
  bundle: true,
  format: 'esm',
  target: 'es2022',
  write: false,
});
const source = `(() => {\n${restoreConst(outputFiles[0].text)}})();`;

writeFileSync(
  'src/threads/worker.generated.ts',
  `// Written by scripts/build-worker.mjs.\nexport const WORKER_SOURCE: string = ${JSON.stringify(source)};\n`,
);
