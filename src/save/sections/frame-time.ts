// The frame time that no tick has used yet. Only a save of a whole world has this section.
import type { Reader } from '../bytes';
import { corrupt } from '../errors';
import { MAX_HIDDEN_VALUE } from '../parsed';
import type { Section } from './section';

export const FRAME_TIME: Section = {
  tag: 5,

  write(out, { wholeWorld }, { accumulated }) {
    out.f64(accumulated);
    return wholeWorld;
  },

  read(input, state) {
    state.frameTime = readFrameTime(input);
  },
};

export function readFrameTime(input: Reader): number {
  const seconds = input.f64();
  if (!(seconds >= 0 && seconds < MAX_HIDDEN_VALUE)) corrupt('the frame time is impossible');
  return seconds;
}
