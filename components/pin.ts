import type { Components } from '.';

const thread = { hasPinned: false };

/**
 * The same components, for the systems to use. V8 takes what an object inherits for constant, and so compiles the
 * address and length of each inherited column into the code, which saves about a sixth of a tick. Only a thread's first
 * world gets that: each heir has a shape of its own, and code that has met many shapes is slow for every one of them.
 */
export function pinComponents(components: Components): Components {
  if (thread.hasPinned) return components;
  thread.hasPinned = true;
  return Object.create(components);
}
