// V8 takes what an object inherits for constant, and so compiles the address and length of each inherited typed array
// into the code, which saves about a fifth of a tick. Code that has met several such heirs is slow for all of them,
// so a thread has one heir of each kind. An heir serves one world until `disposeCharacters`, and then the next world.

interface Lease {
  /** Weak, so that a world which is dropped without being disposed of can still be collected. */
  readonly heir: WeakRef<object>;
  owner: symbol | null;
}

const leases = new Map<string, Lease>();
/** Keeps the heirs that are free, whose shapes the compiled code knows. */
const spare = new Set<object>();

/** Returns an object with the same typed arrays, which V8 takes for constants unless another owner holds that kind. */
export function asV8Constants<T extends object>(kind: string, owner: symbol, arrays: T): T {
  const lease = leases.get(kind);
  const heir = lease?.heir.deref() ?? Object.create(Object.create(Object.getPrototypeOf(arrays)));
  if (lease?.heir.deref() && lease.owner !== null && lease.owner !== owner) return arrays;
  leases.set(kind, { heir: new WeakRef(heir), owner });
  spare.delete(heir);
  Object.assign(emptyPrototypeOf(heir), arrays);
  return heir;
}

export function releaseV8Constants(owner: symbol): void {
  for (const lease of leases.values()) {
    const heir = lease.heir.deref();
    if (lease.owner !== owner || !heir) continue;
    lease.owner = null;
    spare.add(heir);
    emptyPrototypeOf(heir);
  }
}

/**
 * Deletes the inherited arrays.
 * V8 takes a property that is deleted and added again for constant, but never an overwritten one.
 */
function emptyPrototypeOf(heir: object): object {
  const prototype = Object.getPrototypeOf(heir);
  for (const key of Object.keys(prototype)) Reflect.deleteProperty(prototype, key);
  return prototype;
}
