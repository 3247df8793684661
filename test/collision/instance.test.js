import { addEntity, createWorld } from 'bitecs';
import { afterEach, expect, test, vi } from 'vitest';
import { addCollider, disposeCharacters, raycast, withCharacters } from '../../src/index.ts';

const PAGE = 65536;
const { Memory } = WebAssembly;

afterEach(() => {
  vi.restoreAllMocks();
});

/** What a world asks of WebAssembly for its memory. */
function memoryOf(options) {
  const spy = vi.spyOn(WebAssembly, 'Memory').mockImplementation(
    class {
      constructor(descriptor) {
        // biome-ignore lint/correctness/noConstructorReturn: the kernel needs a real memory.
        return new Memory(descriptor);
      }
    },
  );
  disposeCharacters(withCharacters(createWorld(), options));
  return spy.mock.calls.at(-1)[0];
}

test('a world with one thread asks for no maximum', () => {
  expect(memoryOf({ maxEntities: 1000 })).not.toHaveProperty('maximum');
});

test('a shared memory has room for the characters and the level, and is under 1 GB by default', () => {
  expect(memoryOf({ maxEntities: 50_000, threads: 2 }).maximum * PAGE).toBeLessThan(2 ** 30);
  const { maximum } = memoryOf({ maxEntities: 100, threads: 2, maxLevelBytes: 50e6 });
  expect(maximum * PAGE).toBeGreaterThan(50e6);
  expect(maximum * PAGE).toBeLessThan(51e6);
});

test('a level that outgrows maxLevelBytes is refused by name, and the world goes on', () => {
  const world = withCharacters(createWorld(), { maxEntities: 10, threads: 2, maxLevelBytes: 16e6 });
  const heights = new Float32Array(400 * 400);
  expect(() => addCollider(world, addEntity(world), { heightfield: { heights, columns: 400, spacing: 1 } })).toThrow(
    /do not fit in maxLevelBytes, 16000000/,
  );
  addCollider(world, addEntity(world), { box: [2, 2, 2] });
  expect(raycast(world, [0, 5, 0], [0, -1, 0], 10).distance).toBeCloseTo(4, 3);
  disposeCharacters(world);
});

test('a refusal to compile names the policy that allows it', async () => {
  vi.resetModules();
  const fresh = await import('../../collision/instance.ts');
  vi.spyOn(WebAssembly, 'Module').mockImplementation(
    class {
      constructor() {
        throw new WebAssembly.CompileError('Wasm code generation disallowed by embedder');
      }
    },
  );
  expect(() => fresh.instantiate(1, null)).toThrow(/'wasm-unsafe-eval'/);
});
