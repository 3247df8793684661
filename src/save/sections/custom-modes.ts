// The state of a game's own modes: a number of modes, each with its index, its places, and its fields' names and values.
// Names are spelled out, because a game's could share a hash. Initial values are written too, because a game may change them.
import { FIRST_CUSTOM_MODE } from '../../../components/movement-mode';
import type { Runtime } from '../../runtime/runtime';
import { customModeGroup, type Group } from '../../runtime/save-layout';
import { otherModes } from '../errors';
import { blockOf, isUsed, readPlaces, writePlaces } from '../places';
import type { Section } from './section';

export const customModeGroups = ({ customModes, components }: Runtime): Group[] =>
  customModes.map(({ schema, columns }, index) => customModeGroup(components, index, schema, columns));

export const CUSTOM_MODES: Section = {
  tag: 2,

  write(out, { ids }, runtime) {
    const blocks = customModeGroups(runtime).map((group) => blockOf(group, ids));
    const used = blocks.filter(isUsed);
    out.varint(used.length);
    for (const block of used) {
      out.u8(blocks.indexOf(block));
      writePlaces(out, block.places);
      out.varint(block.fields.length);
      for (const { name, column } of block.fields) {
        out.text(name);
        out.column(column, block.rows);
      }
    }
    return used.length > 0;
  },

  read(input, state, runtime) {
    const groups = customModeGroups(runtime);
    for (let modes = input.varint(); modes > 0; modes--) {
      const index = input.u8();
      const mode = `mode ${FIRST_CUSTOM_MODE + index}`;
      const { fields } = groups[index] ?? otherModes(`there is no ${mode} here`);
      const places = readPlaces(input, state.ids.length);
      for (let left = input.varint(); left > 0; left--) {
        const name = input.text();
        const field = fields.find((own) => own.name === name) ?? otherModes(`${mode} has no "${name}" here`);
        state.takeColumn(input, { name, type: 'f64', field }, places);
      }
    }
  },
};
