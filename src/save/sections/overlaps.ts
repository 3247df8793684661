// The volumes that the characters are in: a sorted list of pairs of a place and a volume.
import type { Overlaps } from '../../../components/overlaps';
import { corrupt } from '../errors';
import type { Section } from './section';

export const OVERLAPS: Section = {
  tag: 3,

  write(out, { ids }, { sim: { overlaps } }) {
    const pairs: number[] = [];
    for (let i = 0; i < ids.length; i++)
      for (let k = 0; k < overlaps.count(ids[i]); k++) pairs.push(i, overlaps.at(ids[i], k));
    out.u32s(pairs);
    return pairs.length > 0;
  },

  read(input, state) {
    const pairs = input.u32s();
    if (pairs.length % 2 !== 0) corrupt('an overlap is incomplete');
    for (let i = 0; i < pairs.length; i += 2) {
      const disordered = i > 0 && (pairs[i] - pairs[i - 2] || pairs[i + 1] - pairs[i - 1]) <= 0;
      if (disordered || pairs[i] >= state.ids.length) corrupt('an overlap is impossible');
    }
    state.overlaps = pairs;
  },
};

/** Replaces the overlaps of `ids`. The pairs' volumes are this world's, with 0 for one that is gone. */
export function restoreOverlaps(overlaps: Overlaps, pairs: Uint32Array, ids: Uint32Array): void {
  for (const id of ids) while (overlaps.count(id) > 0) overlaps.remove(id, 0);
  for (let i = 0; i < pairs.length; i += 2) {
    const id = ids[pairs[i]];
    const volume = pairs[i + 1];
    let index = 0;
    while (index < overlaps.count(id) && overlaps.at(id, index) < volume) index++;
    if (volume !== 0) overlaps.insert(id, index, volume);
  }
}
