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
    ...['--optimizeLevel', '3', '--noAssert', '--importMemory', '--initialMemory', '1'],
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

writeFileSync(
  'collision/binary.generated.ts',
  `// Written by scripts/build-kernel.mjs.\nexport const KERNEL_BASE64: string = '${Buffer.from(binary).toString('base64')}';\n`,
);
console.log(`kernel: ${binary.length} bytes`);
