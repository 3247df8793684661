// WebAssembly has no prefetch instruction, but a short loop of plain loads has many cache misses under way at once.
// A crowd outgrows the processor's caches, so this is far quicker than missing one at a time in a long computation.
import { PREFETCHED, scratch } from './scratch';

/** Loads from an address, to bring its cache line in. The results, joined by `|`, go to `endPrefetch`. @inline */
export function touch(address: usize): i32 {
  return load<i32>(address);
}

/** Without this store, the compiler would drop the loads. @inline */
export function endPrefetch(touched: i32): void {
  store<i32>(scratch, touched, PREFETCHED);
}
