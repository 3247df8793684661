// What it costs a server to tell 64 clients of a crowd on `city`.
import { isolate } from '../support/isolate.mjs';
import { createScene } from '../support/scenes.mjs';

export async function net(sized) {
  const job = { ...createScene('city', sized(5000)), collide: true, clients: sized(64), range: 30 };
  const result = await isolate('net', job);
  return [
    ['sent to the busiest client', 'kB/s', result.maxBytesPerSecond / 1000],
    ['characters that a client is shown', '', result.shown],
    ['all seats, for one update / the steps between updates', 'ms', result.seatsMs, result.stepsMs],
    ["a client's frame", 'ms', result.frameMs],
  ];
}
