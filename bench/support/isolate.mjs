import { fork } from 'node:child_process';

/** Runs `measures/<name>.mjs` in a process of its own, so that no other measurement shapes its JIT or its heap. */
export function isolate(name, job) {
  const child = fork(new URL('child.mjs', import.meta.url), [name], {
    serialization: 'advanced',
    execArgv: ['--expose-gc'],
  });
  let result;
  child.once('message', (message) => {
    result = message;
  });
  child.send(job);
  return new Promise((resolve, reject) => {
    child.once('close', (code) => {
      if (result) resolve(result);
      else reject(new Error(`${job.controller ?? name} ended with code ${code} and no result`));
    });
  });
}
