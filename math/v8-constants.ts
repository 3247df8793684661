const pinned = new Set<string>();

/**
 * The same typed arrays, for hot code to use. V8 takes what an object inherits for constant, and so compiles the
 * address and length of each inherited array into the code, which saves about a sixth of a tick. Only a thread's first
 * of each kind gets that: each heir has a shape of its own, and code that has met many shapes is slow for every one.
 */
export function asV8Constants<T extends object>(kind: string, arrays: T): T {
  if (pinned.has(kind)) return arrays;
  pinned.add(kind);
  return Object.create(arrays);
}
