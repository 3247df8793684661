// Compiles the AssemblyScript kernel and writes it, as hex, into a module that the bundle inlines.
// Hex keeps the bytes apart, and so compresses better than base64.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

// `--names` keeps function names, for profilers.
const { names } = parseArgs({ options: { names: { type: 'boolean' } } }).values;

// V8 inlines nothing in WebAssembly, so a function's comment may end with a tag that says what to do here.
const rareFunctions = [];

/** `@inline` is AssemblyScript's own decorator, which TypeScript's tools would reject on a function. */
function readFile(name) {
  if (!existsSync(name)) return null;
  const source = readFileSync(name, 'utf8');
  for (const [, rare] of source.matchAll(/@rare \*\/\s+(?:export )?function (\w+)/g)) rareFunctions.push(rare);
  return source.replaceAll('@inline */', '*/ @inline');
}

/** `@rare` keeps a function out of its callers, where it would cost registers and bytes. */
function keepRareFunctionsApart(module) {
  for (const name of rareFunctions) {
    binaryen.setPassArgument('no-inline', `*/${name}`);
    module.runPasses(['no-inline']);
  }
}

let binary;
const { error } = await asc.main(
  [
    'collision/kernel/index.ts',
    ...['--outFile', 'kernel.wasm', '--enable', 'simd', '--runtime', 'minimal', '--use', 'abort='],
    ...['--optimizeLevel', '3', '--noAssert', '--importMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
    // Warns of v128 in any exported function, though only index.ts's exports leave the module.
    ...['--disableWarning', '112'],
    ...(names ? ['--debug'] : []),
  ],
  {
    stderr: process.stderr,
    readFile,
    transforms: [{ afterCompile: keepRareFunctionsApart }],
    writeFile(_name, contents) {
      binary = contents;
    },
  },
);
if (error) throw error;

// A module takes either shared memory or unshared, by the limits in its import, which the loader overwrites.
const memoryImport = Buffer.from('\x03env\x06memory\x02');
const limits = Buffer.from([1, 1, 0x80, 0x80, 4]);
const importAt = Buffer.from(binary).indexOf(Buffer.concat([memoryImport, limits]));
if (importAt < 0) throw new Error('The kernel does not import its memory as expected.');

writeFileSync(
  'collision/binary.generated.ts',
  `// Written by scripts/build-kernel.mjs.\nexport const KERNEL_HEX: string = '${Buffer.from(binary).toString('hex')}';\n` +
    `export const MEMORY_LIMITS_AT: number = ${importAt + memoryImport.length};\n`,
);
console.log(`kernel: ${binary.length} bytes`);
