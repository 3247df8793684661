// Loads the WebAssembly kernel.
import { CROWD_BYTES_PER_AGENT } from './agent-layout';
import { KERNEL_HEX, MEMORY_LIMITS_AT } from './binary.generated';
import { CACHE_BYTES } from './query-layout';

/** The exports of `kernel/index.ts`. Addresses are signed here, so use `>>> 0` to index memory with one. */
export interface Kernel {
  createScratch(): number;
  createLevel(): number;
  createCaches(count: number): number;
  useScratch(address: number): void;
  useLevel(address: number): void;
  useCaches(address: number): void;
  allocate(bytes: number): number;
  free(address: number): void;
  buildMesh(positions: number, indices: number, materials: number, triangles: number): number;
  freeMesh(address: number): void;
  meshCoordinate(mesh: number, index: number): number;
  addCollider(kind: number, mesh: number, group: number, entity: number, layers: number): number;
  moveCollider(collider: number): void;
  removeCollider(collider: number): void;
  findSweptBounds(collider: number): void;
  surveyRegion(): number;
  takeSweeps(): number;
  takeNarrowphaseTests(): number;
  sweepBatch(firstSlot: number, endSlot: number): void;
  castGroundBatch(firstSlot: number, endSlot: number): void;
  sweep(): void;
  findDeepest(): void;
  nextTouched(after: number): number;
  nextPassing(after: number): number;
  listTouching(ignore: number, loose: number): number;
  listEntered(ignore: number, from: number, until: number): number;
  listedAt(index: number): number;
  measureContact(id: number): void;
  measureEntry(id: number): void;
  castAtAgents(ignore: number, loose: number, x: number, y: number, z: number, maxDistance: number): number;
  createCrowd(capacity: number): number;
  useCrowd(address: number, capacity: number): void;
  agentsAddress(): number;
  contactsAddress(): number;
  contactBlockStride(): number;
  membersAddress(): number;
  nearestAddress(): number;
  placeMembers(begin: number, end: number): void;
  sortGrid(count: number): void;
  findContacts(share: number, shares: number): void;
  contactHeight(id: number, other: number): number;
  solvePressure(): number;
  noteNewDrive(id: number): void;
  pushAndHoldBack(): void;
  holdBack(straight: boolean): void;
  prefetchRooms(begin: number, end: number): void;
  shareRoom(id: number, seconds: number): number;
  sweepAgents(id: number, from: number, until: number): void;
  listAround(id: number, distance: number): number;
  findNearest(id: number, range: number, mask: number): number;
}

/**
 * 64 KB pages, for about 250,000 triangles. Unused pages cost nothing, whereas growing the memory detaches
 * its buffer, after which V8 checks every typed-array access in the process.
 */
const SPARE_PAGES = 1024;

/** The allocator looks for a block this much larger than is asked for. */
const ALLOCATOR_ROUNDING = 1.07;

const PAGE_BYTES = 65536;
/** 4 GB, which is all that WebAssembly can address. */
const MAX_PAGES = 65536;

// The limits of the module's memory import: a byte of flags, then LEB128 counts of pages. Both take five bytes.
/** Shared, from one page to `MAX_PAGES`. */
const SHARED_LIMITS = [3, 1, 0x80, 0x80, 4];
/** Unshared, from one page, with no maximum. */
const OPEN_LIMITS = [0, 0x81, 0x80, 0x80, 0];

/** For unshared memory, and for shared. */
const compiled: WebAssembly.Module[] = [];

function compile(shared: boolean): WebAssembly.Module {
  const bytes = Uint8Array.from(KERNEL_HEX.match(/../g) as string[], (pair) => Number.parseInt(pair, 16));
  bytes.set(shared ? SHARED_LIMITS : OPEN_LIMITS, MEMORY_LIMITS_AT);
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(bytes)) {
    throw new Error(
      'bitecs-character needs WebAssembly SIMD, which this runtime lacks. ' +
        'Use Chrome or Edge 115, Firefox 94, Safari 16.4, Node 20.19, or a later version of one of them.',
    );
  }
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new Error(
      "bitecs-character was not allowed to compile WebAssembly. A content security policy needs 'wasm-unsafe-eval' in its script-src.",
      { cause },
    );
  }
}

/**
 * A kernel with a memory of its own. `sharedLevelBytes` makes that memory shared, with so much room for colliders:
 * engines reserve a shared memory's maximum at once, so it has to be known. Unshared memory grows as it is needed.
 */
export function instantiate(rows: number, sharedLevelBytes: number | null, sparePages = SPARE_PAGES) {
  const shared = sharedLevelBytes !== null;
  compiled[+shared] ??= compile(shared);
  const module = compiled[+shared];
  const rowPages = Math.ceil((rows * (CACHE_BYTES + CROWD_BYTES_PER_AGENT) * ALLOCATOR_ROUNDING) / PAGE_BYTES);
  const levelPages = Math.ceil((sharedLevelBytes ?? Infinity) / PAGE_BYTES);
  const initial = rowPages + Math.min(sparePages, levelPages);
  const maximum = Math.min(rowPages + levelPages, MAX_PAGES);
  const memory = new WebAssembly.Memory(shared ? { initial, maximum, shared } : { initial });
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return { kernel: exports as unknown as Kernel, module, memory };
}
