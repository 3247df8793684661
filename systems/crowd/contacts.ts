// Has the kernel find each agent's contacts.
import type { Simulation } from '../context/simulation';

/** A chunk takes its share of the grid, whichever characters those are, because the grid's order is the quickest. */
export function contactsSystem({ probe, chunks }: Simulation, _ids: Uint32Array, begin: number): void {
  probe.kernel.findContacts(chunks.chunkAt(begin), chunks.count);
}
