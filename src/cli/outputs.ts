// Tries the files that a run will write, so that a mistyped path costs no waiting, and `--report level.glb` no level.
import { existsSync } from 'node:fs';
import { appendFile, realpath, rm } from 'node:fs/promises';
import { resolve } from 'node:path';

const REASONS: Record<string, string> = {
  ENOENT: 'its folder is missing',
  ENOTDIR: 'its folder is a file',
  EISDIR: 'it is a folder',
  EACCES: 'it or its folder is read-only',
};

export async function checkOutputs(paths: string[]): Promise<void> {
  if (new Set(paths.map((path) => resolve(path))).size < paths.length) {
    throw new Error('--report and --trace name the same file.');
  }
  for (const path of paths) await checkOutput(path);
}

async function checkOutput(path: string): Promise<void> {
  if (path === '') throw new Error('An output needs a file name.');
  if (/\.(glb|gltf|bin|obj)$/i.test(path)) {
    throw new Error(`${path} is named like a level, so it will not be overwritten.`);
  }
  const existed = existsSync(path);
  // Appending nothing meets every refusal that writing would, and keeps an earlier report if the run fails.
  await appendFile(path, '').catch((cause) => {
    throw new Error(`Cannot write ${path}: ${REASONS[cause.code] ?? cause.message}.`, { cause });
  });
  if (!existed) await rm(await realpath(path));
}
