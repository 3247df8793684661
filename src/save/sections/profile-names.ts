// The names of the profiles that the saved characters have: a number of them, each with its number and its name.
import { lacks } from '../errors';
import type { Section } from './section';

export const PROFILE_NAMES: Section = {
  tag: 7,

  write(out, { ids }, { sim: { profiles }, components: { MovementMode, Last } }) {
    if (profiles.every(({ name }) => name === null)) return false;
    const used = new Uint8Array(profiles.length);
    for (const id of ids) used[MovementMode.profile[id]] = used[Last.profile[id]] = 1;
    const named = profiles.flatMap(({ name }, number) => (name !== null && used[number] ? { name, number } : []));
    out.varint(named.length);
    for (const { name, number } of named) {
      out.varint(number);
      out.text(name);
    }
    return named.length > 0;
  },

  read(input, state, { sim: { profiles } }) {
    for (let left = input.varint(); left > 0; left--) {
      const [number, name] = [input.varint(), input.text()];
      const here = profiles.findIndex((profile) => profile.name === name);
      state.profiles.set(number, here >= 0 ? here : lacks(`a profile named "${name}"`));
    }
  },
};
