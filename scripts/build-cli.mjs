// Bundles the command line with its libraries, so that a game does not install them, and lists their licences.
import { appendFileSync, chmodSync, copyFileSync, readFileSync } from 'node:fs';
import { build } from 'vite';

const OUT = 'dist/cli';
const LICENCES = 'THIRD-PARTY-LICENSES.md';
const DRACO_DECODER = 'draco_decoder_gltf.wasm';

const { name, dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  // Draco is CommonJS, and reads its WebAssembly from beside its own file.
  define: { __dirname: 'import.meta.dirname' },
  build: {
    ssr: 'src/cli/index.ts',
    outDir: OUT,
    target: 'node20',
    license: { fileName: LICENCES },
    rolldownOptions: {
      external: [name, ...Object.keys({ ...dependencies, ...peerDependencies })],
      output: { chunkFileNames: '[name].js' },
    },
  },
});

chmodSync(`${OUT}/index.js`, 0o755);
copyFileSync(`node_modules/draco3dgltf/${DRACO_DECODER}`, `${OUT}/${DRACO_DECODER}`);
// Draco's package names its licence, but has no copy of the text.
appendFileSync(
  `${OUT}/${LICENCES}`,
  `\n## Note on draco3dgltf\n\nDraco, with ${DRACO_DECODER}, is by the Google Draco Team. ` +
    'It is under the Apache License 2.0, whose text is above.\n',
);
