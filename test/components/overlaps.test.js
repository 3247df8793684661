import { expect, test } from 'vitest';
import { Overlaps } from '../../components/overlaps.ts';
import { createRandom } from '../support/random.js';
import { times } from '../support/shapes.js';

test('rows of overlaps hold what plain arrays do, and give their spare blocks back', () => {
  const rows = 100;
  const overlaps = new Overlaps(new Int32Array(Overlaps.bytesFor(rows) / 4), rows);
  const random = createRandom(1);
  const lists = [[], [], [], []];
  const contents = (id) => times(overlaps.count(id), (index) => overlaps.at(id, index));
  // Over all the cycles, far more blocks are taken than there are.
  for (let step = 0; step < 40_000; step++) {
    const id = Math.floor(random(1, lists.length));
    const list = lists[id];
    const index = Math.floor(random(0, list.length));
    if (list.length === 0 || step % 400 < 180) {
      list.splice(index, 0, step);
      expect(overlaps.insert(id, index, step)).toBe(true);
    } else {
      list.splice(index, 1);
      overlaps.remove(id, index);
    }
    if (step % 97 === 0) expect(contents(id)).toEqual(list);
  }
});
