// Loads the WebAssembly kernel.
import { KERNEL_BASE64 } from './binary.generated';

/** The exports of `kernel/index.ts`. Addresses are signed here, so use `>>> 0` to index memory with one. */
export interface Kernel {
  createScratch(): number;
  createLevel(): void;
  createCaches(count: number): void;
  allocate(bytes: number): number;
  free(address: number): void;
  buildMesh(positions: number, indices: number, triangles: number): number;
  addCollider(mesh: number, entity: number, layers: number): number;
  removeCollider(collider: number): void;
  levelVersion(): number;
  gather(cache: number): void;
  sweep(cache: number, mask: number): number;
  drop(cache: number, mask: number): number;
  nearest(cache: number, mask: number): number;
}

let compiled: WebAssembly.Module | undefined;

function compile(): WebAssembly.Module {
  const bytes = Uint8Array.from(atob(KERNEL_BASE64), (character) => character.charCodeAt(0));
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(bytes)) {
    throw new Error(
      'bitecs-character needs WebAssembly SIMD, which this runtime lacks. ' +
        'Use Chrome or Edge 115, Firefox 89, Safari 16.4, Node 20, or a later version of one of them.',
    );
  }
  return new WebAssembly.Module(bytes);
}

/** A kernel with a memory of its own. */
export function instantiate(): { kernel: Kernel; memory: WebAssembly.Memory } {
  compiled ??= compile();
  const memory = new WebAssembly.Memory({ initial: 1 });
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  return { kernel: exports as unknown as Kernel, memory };
}
