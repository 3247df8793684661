// What the main entry adds to a game's download.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

async function kilobytes(external) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('../../src/index.ts', import.meta.url))],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
    external: ['bitecs', ...external],
  });
  const { contents } = outputFiles[0];
  return { minified: contents.length / 1024, gzipped: gzipSync(contents, { level: 9 }).length / 1024 };
}

export async function size() {
  const whole = await kilobytes([]);
  const bare = await kilobytes(['*/worker.generated']);
  return [
    ['minified, with the worker / without', 'KB', whole.minified, bare.minified],
    ['and gzipped, with the worker / without', 'KB', whole.gzipped, bare.gzipped],
  ];
}
