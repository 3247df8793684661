// The arrays of one crowd, in one block that every thread shares.
import { AGENT_BYTES, CONTACT_BLOCK_BYTES, CONTACTS_BYTES, CROWD_BYTES_PER_AGENT } from '../../agent-layout';
import { allocateAligned } from '../scratch';

const HEADER_BYTES = 4096;
/** The grid's table has at least this many cells. */
export const MIN_CELLS = 256;

/** The grid's own notes. */
export let header: usize = 0;
export let agents: usize = 0;
export let contacts: usize = 0;
/** Bytes from one block of an agent's contacts to its next. */
export let blockStride: usize = 0;
/** The agent at each place in the tick's order, or 0. */
export let members: usize = 0;
/** Two vectors for each agent, which the grid sorts from. */
export let unsorted: usize = 0;
/** A vector for each entry of the grid. A fast agent has two. */
export let entries: usize = 0;
/** A byte for each entry: 1 if the agent's drive runs into another. */
export let conflicts: usize = 0;
/** The pressure solver's two lists of agents. */
export let queue: usize = 0;
export let nextQueue: usize = 0;
/** Where each cell's entries begin. There are fewer than four cells an agent. */
export let cells: usize = 0;

/** Keeps every array aligned to a cache line. */
function rounded(capacity: u32): u32 {
  return (capacity + 63) & ~63;
}

/** Allocates a crowd, whose agents are numbered from 1 to below `capacity`. */
export function createCrowd(capacity: u32): usize {
  const crowd = allocateAligned(HEADER_BYTES + rounded(capacity) * CROWD_BYTES_PER_AGENT + 2 * MIN_CELLS * 4);
  memory.fill(crowd, 0, HEADER_BYTES);
  return crowd;
}

export function useCrowd(crowd: usize, capacity: u32): void {
  const count = rounded(capacity);
  header = crowd;
  agents = header + HEADER_BYTES;
  contacts = agents + count * AGENT_BYTES;
  blockStride = count * CONTACT_BLOCK_BYTES;
  unsorted = contacts + count * CONTACTS_BYTES;
  entries = unsorted + count * 32;
  members = entries + count * 32;
  queue = members + count * 4;
  nextQueue = queue + count * 4;
  conflicts = nextQueue + count * 4;
  cells = conflicts + count * 4;
}

export function agentsAddress(): usize {
  return agents;
}

export function contactsAddress(): usize {
  return contacts;
}

export function contactBlockStride(): usize {
  return blockStride;
}

export function membersAddress(): usize {
  return members;
}
