// Compiles the AssemblyScript kernel and writes it, as base64, into a module that the bundle inlines.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import asc from 'assemblyscript/asc';

// `--names` keeps function names, for profilers.
const { names } = parseArgs({ options: { names: { type: 'boolean' } } }).values;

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
    writeFile(_name, contents) {
      binary = contents;
    },
  },
);
if (error) throw error;

// A module takes either shared memory or unshared, by one flag in its import: env.memory, a memory, with a maximum.
const memoryImport = Buffer.from('\x03env\x06memory\x02\x01');
const importAt = Buffer.from(binary).indexOf(memoryImport);
if (importAt < 0) throw new Error('The kernel does not import its memory as expected.');

writeFileSync(
  'collision/binary.generated.ts',
  `// Written by scripts/build-kernel.mjs.\nexport const KERNEL_BASE64: string = '${Buffer.from(binary).toString('base64')}';\n` +
    `export const MEMORY_FLAGS_AT: number = ${importAt + memoryImport.length - 1};\n`,
);
console.log(`kernel: ${binary.length} bytes`);
