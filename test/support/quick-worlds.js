// Makes the thousands of small worlds in the quick tests cheap to create. `npm test` runs them as games get them.
import { newWorld } from './scene.js';

/** 64 KB pages. A world reserves over a thousand, and V8 collects all garbage for every thousand that are reserved. */
const FIRST_PAGES = 48;

if (!globalThis.holderOfConstants) {
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct: (Memory, [limits]) => new Memory({ ...limits, initial: Math.min(limits.initial, FIRST_PAGES) }),
  });
  // Each world that takes over V8's constant columns has the passes compiled again, so this one keeps them.
  globalThis.holderOfConstants = newWorld({ maxEntities: 1 });
}
