// What it costs to look for characters: round a point as the crowd grows, and along a ray on `city`.
import { isolate } from '../support/isolate.mjs';
import { createScene } from '../support/scenes.mjs';

/** Metres between neighbours, whatever the size of the crowd. */
const SPACING = 1.5;

function square(count) {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => [SPACING * (i % side), 0, SPACING * Math.floor(i / side)]);
}

export async function queries(sized) {
  const few = await isolate('queries', { kind: 'nearby', spawns: square(sized(2000)) });
  const many = await isolate('queries', { kind: 'nearby', spawns: square(sized(20000)) });
  const scene = createScene('city', sized(5000));
  const ours = await isolate('queries', { ...scene, kind: 'ours' });
  const rapier = await isolate('queries', { ...scene, kind: 'rapier' });
  const rewind = await isolate('rewind', { spawns: square(sized(5000)) });
  return [
    ['findCharacters among 20,000 / among 2,000', 'µs', many.microseconds, few.microseconds],
    ['what it allocates, with into', 'B', many.bytes],
    ['the first query after a tick, among 20,000 / among 2,000', 'ms', many.rebuildMs, few.rebuildMs],
    ["a ray at the level and 5,000 characters / Rapier's", 'µs', ours.microseconds, rapier.microseconds],
    ["how far those rays go / Rapier's", 'm', ours.meanLength, rapier.meanLength],
    ['a ray in a rewind, among 5,000 / a tick', 'ms', rewind.rewindMs, rewind.tickMs],
  ];
}
