// The built-in columns: a number of blocks, each with its places, a number of columns, and each one's key and values.
import { isAll, type Writer } from '../bytes';
import { needsNewerRelease } from '../errors';
import { type Block, blockOf, isUsed, readPlaces, writePlaces } from '../places';
import type { Section } from './section';

export const COLUMNS: Section = {
  tag: 1,

  write(out, { ids }, { saveLayout }) {
    const blocks = saveLayout.groups.map((group) => blockOf(group, ids)).filter(isUsed);
    out.varint(blocks.length);
    for (const block of blocks) writeBlock(out, block);
    return blocks.length > 0;
  },

  read(input, state, { saveLayout }) {
    for (let blocks = input.varint(); blocks > 0; blocks--) {
      const places = readPlaces(input, state.ids.length);
      for (let columns = input.varint(); columns > 0; columns--) {
        const key = input.u16();
        state.takeColumn(
          input,
          saveLayout.byKey.get(key) ?? needsNewerRelease(`an unknown column, key ${key}`),
          places,
        );
      }
    }
  },
};

function writeBlock(out: Writer, { fields, places, rows }: Block): void {
  const changed = fields.filter(({ column, initial }) => !isAll(column, rows, initial));
  writePlaces(out, places);
  out.varint(changed.length);
  for (const { key, column } of changed) {
    out.u16(key);
    out.column(column, rows);
  }
}
