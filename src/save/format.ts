// A save is MAGIC, VERSION, the characters' ids, tagged sections in order of tag, and a checksum.
// New columns and new sections need no new version. Changing how an existing section is written does.
import { reject } from '../options/checks';
import type { Runtime } from '../runtime/runtime';
import { checksum, Reader, Writer } from './bytes';
import { corrupt, needsNewerRelease } from './errors';
import { ParsedState } from './parsed';
import { COLUMNS } from './sections/columns';
import { CUSTOM_MODES } from './sections/custom-modes';
import { FRAME_TIME } from './sections/frame-time';
import { GOALS } from './sections/goals';
import { OVERLAPS } from './sections/overlaps';
import { POSES } from './sections/poses';
import { PROFILE_NAMES } from './sections/profile-names';
import type { Section, Selection } from './sections/section';
import { readVersion1 } from './version-1';

/** "BECC". */
const MAGIC = 0x43434542;
const VERSION = 2;
const CHECKSUM_BYTES = 4;

/** In order of tag. */
const SECTIONS: readonly Section[] = [COLUMNS, CUSTOM_MODES, OVERLAPS, POSES, FRAME_TIME, GOALS, PROFILE_NAMES];

/** Guesses, to spare most saves from growing their buffer. */
const FIXED_BYTES = 256;
const BYTES_PER_CHARACTER = 400;

export function encode(runtime: Runtime, selection: Selection): Uint8Array {
  const out = new Writer(FIXED_BYTES + selection.ids.length * BYTES_PER_CHARACTER);
  out.u32(MAGIC);
  out.u8(VERSION);
  out.u32s(selection.ids);
  for (const section of SECTIONS) {
    const start = out.length;
    out.u8(section.tag);
    if (!section.write(out, selection, runtime)) out.length = start;
  }
  return out.finish();
}

/** Reads a save of any version, without changing the world. */
export function parse(runtime: Runtime, bytes: Uint8Array): ParsedState {
  if (!ArrayBuffer.isView(bytes)) reject('bytes', 'a Uint8Array from saveState', bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const input = new Reader(view, view.byteLength - CHECKSUM_BYTES);
  if (input.u32() !== MAGIC) corrupt('they do not begin as one');
  const version = input.u8();
  if (version > VERSION) needsNewerRelease(`format version ${version}, where this release reads up to ${VERSION}`);
  if (version === 0 || view.getUint32(input.end, true) !== checksum(view, input.end))
    corrupt('they are cut short or damaged');
  return version === 1 ? readVersion1(input, runtime) : readSections(input, runtime);
}

function readSections(input: Reader, runtime: Runtime): ParsedState {
  const state = new ParsedState(input.view, input.u32s());
  let lastTag = 0;
  while (input.at < input.end) {
    const tag = input.u8();
    if (tag <= lastTag) corrupt('their sections are out of order');
    const section = SECTIONS.find((known) => known.tag === tag) ?? needsNewerRelease(`an unknown section, tag ${tag}`);
    section.read(input, state, runtime);
    lastTag = tag;
  }
  return state;
}
