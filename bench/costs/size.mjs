// What the main entry adds to a game's download.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const WORKER = './worker.generated*';

async function kilobytes(names, external) {
  const { outputFiles } = await build({
    stdin: {
      contents: `export ${names} from './index.js';`,
      resolveDir: fileURLToPath(new URL('../../dist', import.meta.url)),
    },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
    external: ['bitecs', ...external],
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1024;
}

export async function size() {
  const everything = await kilobytes('*', [WORKER]);
  const least = await kilobytes('{ withCharacters, addCollider, addCharacter, updateCharacters }', [WORKER]);
  return [
    ['gzipped, a game that only walks / every export', 'KB', least, everything],
    ['with the worker / without', 'KB', await kilobytes('*', []), everything],
  ];
}
