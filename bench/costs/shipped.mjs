// The package as games ship it: bundled, minified and run in a browser.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { BROWSERS, measureInBrowser } from '../support/browser.mjs';
import { isolate } from '../support/isolate.mjs';
import { createScene } from '../support/scenes.mjs';
import { median } from '../support/timing.mjs';

const ENTRY = fileURLToPath(new URL('../measures/ours.mjs', import.meta.url));
const RUNS = 5;

/** Each bundler writes `measure.mjs` into a folder. */
const BUNDLERS = {
  esbuild: (outdir) =>
    esbuild.build({
      entryPoints: [ENTRY],
      outfile: join(outdir, 'measure.mjs'),
      bundle: true,
      minify: true,
      format: 'esm',
      // The project's own settings would lead the package's name to its source.
      tsconfigRaw: {},
    }),
  Vite: (outDir) =>
    vite.build({
      configFile: false,
      logLevel: 'error',
      build: {
        outDir,
        modulePreload: false,
        rolldownOptions: { input: ENTRY, preserveEntrySignatures: 'strict', output: { entryFileNames: 'measure.mjs' } },
      },
    }),
};

const street = (sized) => ({ ...createScene('city', sized(4000)), collide: true, warmTicks: 200, ticks: 100 });

/** Gives `use` a folder, and each bundler's file in it. */
async function withBundles(use) {
  const folder = mkdtempSync(join(tmpdir(), 'bitecs-character-'));
  try {
    const files = {};
    for (const [name, bundle] of Object.entries(BUNDLERS)) {
      await bundle(join(folder, name));
      files[name] = join(folder, name, 'measure.mjs');
    }
    return await use(files, folder);
  } finally {
    rmSync(folder, { recursive: true, maxRetries: 10 });
  }
}

export function bundled(sized) {
  const job = street(sized);
  return withBundles(async (bundles) => {
    const files = { dist: ENTRY, ...bundles };
    const times = Object.fromEntries(Object.keys(files).map((name) => [name, []]));
    for (let run = 0; run < RUNS; run++)
      for (const [name, file] of Object.entries(files))
        times[name].push((await isolate('bundle', { ...job, url: pathToFileURL(file).href })).stepMicros);
    return Object.keys(bundles).map((name) => [`${name} / dist`, 'µs', median(times[name]), median(times.dist)]);
  });
}

export function browsers(sized) {
  const job = street(sized);
  return withBundles(async ({ esbuild: file }, folder) => {
    const inNode = (await isolate('ours', job)).stepMicros;
    const rows = [];
    for (const name of Object.keys(BROWSERS))
      rows.push([`${name} / Node`, 'µs', (await measureInBrowser(name, file, job, folder)).stepMicros, inNode]);
    return rows;
  });
}
