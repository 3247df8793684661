// Starts a worker from source text, in Node or in a browser.

export interface Thread {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

interface NodeWorker extends Thread {
  on(event: 'error' | 'exit', listener: (cause: unknown) => void): void;
  unref(): void;
}

interface NodeProcess {
  getBuiltinModule?(name: string): { Worker: new (source: string, options: object) => NodeWorker };
}

export function spawn(source: string, onDeath: (cause: unknown) => void): Thread {
  // Not an import, which a bundler would try to resolve for the browser.
  const node = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.('node:worker_threads');
  if (node) {
    const listen =
      "const listen = (receive) => process.getBuiltinModule('node:worker_threads').parentPort.on('message', receive);";
    const worker = new node.Worker(`'use strict';${listen}${source}`, { eval: true, execArgv: [] });
    worker.on('error', onDeath);
    worker.on('exit', onDeath);
    worker.unref();
    return worker;
  }
  const listen = 'const listen = (receive) => { onmessage = (event) => receive(event.data); };';
  const url = URL.createObjectURL(new Blob([`'use strict';${listen}${source}`], { type: 'text/javascript' }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  worker.onerror = onDeath;
  return worker;
}
