// Node's figures leave out WebAssembly memory, so importing this file keeps hold of each one made afterwards.
const memories = [];
WebAssembly.Memory = class extends WebAssembly.Memory {
  constructor(limits) {
    super(limits);
    memories.push(this);
  }
};

const PAGE_WORDS = 1024;

function writtenBytes({ buffer }) {
  const words = new Uint32Array(buffer);
  let pages = 0;
  for (let i = 0; i < words.length; i++) {
    if (words[i] === 0) continue;
    pages++;
    i |= PAGE_WORDS - 1;
  }
  return pages * PAGE_WORDS * 4;
}

/** Bytes, after collecting garbage. `written` shows a leak that still fits in the `reserved` WebAssembly memory. */
export function memoryInUse() {
  // Array buffers that one collection finds dead are not all freed until the next.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, heapTotal, arrayBuffers, rss } = process.memoryUsage();
  return {
    resident: rss,
    heap: heapUsed,
    heapReserved: heapTotal,
    script: heapUsed + arrayBuffers,
    reserved: memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0),
    written: memories.reduce((sum, memory) => sum + writtenBytes(memory), 0),
  };
}
