// Reads saved bytes as far as is possible without changing anything.
import { MAX_COORDINATE } from '../../components/limits';
import { MAX_OVERLAPS } from '../../components/overlaps';
import { reject } from '../options/checks';
import type { Runtime } from '../runtime/runtime';
import { checksum, corrupt, Reader } from './bytes';
import { customGroups, type Field, type Group, MAGIC, Rows, VERSION } from './layout';

export interface Section {
  readonly group: Group;
  /** Places in the list of ids, or null for all of them. */
  readonly places: Uint32Array | null;
  /** Where each field's values begin in the bytes. One that is missing has its initial value. */
  readonly starts: Map<Field, number>;
}

interface SavedPose {
  readonly id: number;
  /** Each a position and then a rotation. */
  readonly pose: number[];
  readonly target: number[];
}

export interface Saved {
  readonly view: DataView;
  /** Null unless it is a whole world. */
  readonly accumulated: number | null;
  readonly ids: Uint32Array;
  readonly sections: Section[];
  readonly overlaps: Uint32Array;
  readonly movables: SavedPose[];
}

/** No number that only the systems write is ever larger. */
const LARGEST = 1e15;
/** How far from 1 rounding may have taken the squared length of a rotation, with much to spare. */
const UNIT_ROUNDING = 1e-6;

export function parse(runtime: Runtime, bytes: Uint8Array): Saved {
  const input = open(bytes);
  const accumulated = input.u8() ? input.f64() : null;
  if (accumulated !== null && !(accumulated >= 0 && accumulated < LARGEST)) corrupt('the frame time is impossible');
  const ids = input.u32s();
  const sections = runtime.savedGroups.map((group) => readSection(input, group, ids.length));

  const own = customGroups(runtime);
  const savedModes = input.u8();
  for (let i = 0; i < savedModes; i++) {
    if (input.u32() !== own[i]?.fields.length)
      throw new RangeError("This state was saved in a world with other modes of the game's own.");
    sections.push(readSection(input, own[i], ids.length));
  }
  const overlaps = input.u32s();
  checkOverlaps(overlaps, ids.length);
  const movables: SavedPose[] = [];
  for (let left = input.u32(); left > 0; left--)
    movables.push({ id: input.u32(), pose: readPose(input), target: readPose(input) });
  if (input.at !== input.end) corrupt('they go on too long');
  return { view: input.view, accumulated, ids, sections, overlaps, movables };
}

function open(bytes: Uint8Array): Reader {
  if (!ArrayBuffer.isView(bytes)) reject('bytes', 'a Uint8Array from saveState', bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const input = new Reader(view, view.byteLength - 4);
  if (input.u32() !== MAGIC) corrupt('they do not begin as one');
  const version = input.u8();
  if (version > VERSION)
    throw new RangeError(
      `This state has format version ${version}, and needs a newer bitecs-character: this one reads up to ${VERSION}.`,
    );
  if (version === 0 || view.getUint32(input.end, true) !== checksum(view, input.end))
    corrupt('they are cut short or damaged');
  return input;
}

function readSection(input: Reader, group: Group, characters: number): Section {
  const kind = input.u8();
  if (kind > Rows.Some || (kind !== Rows.All && !group.applies)) corrupt('a section is of no known kind');
  const places = kind === Rows.All ? null : kind === Rows.Some ? input.u32s() : new Uint32Array(0);
  if (places?.some((place) => place >= characters)) corrupt('a section names a character that is not there');
  const starts = new Map<Field, number>();
  if (kind === Rows.None) return { group, places, starts };

  const rows = places?.length ?? characters;
  const bits = input.skip(Math.ceil(group.fields.length / 8));
  for (const [i, field] of group.fields.entries()) {
    if ((input.view.getUint8(bits + (i >> 3)) & (1 << (i & 7))) === 0) continue;
    const at = input.skip(rows * field.column.BYTES_PER_ELEMENT);
    starts.set(field, at);
    if (field.hidden && field.column instanceof Float64Array && !isBounded(input.view, at, rows))
      corrupt(`${field.name} is impossible`);
  }
  return { group, places, starts };
}

function isBounded(view: DataView, at: number, rows: number): boolean {
  for (let i = 0; i < rows; i++) if (!(Math.abs(view.getFloat64(at + 8 * i, true)) < LARGEST)) return false;
  return true;
}

function checkOverlaps(pairs: Uint32Array, characters: number): void {
  if (pairs.length % 2 !== 0) corrupt('an overlap is incomplete');
  for (let i = 0; i < pairs.length; i += 2) {
    const disordered = i > 0 && (pairs[i] - pairs[i - 2] || pairs[i + 1] - pairs[i - 1]) <= 0;
    if (disordered || pairs[i] >= characters || pairs[i] === pairs[i - 2 * MAX_OVERLAPS])
      corrupt('an overlap is impossible');
  }
}

function readPose(input: Reader): number[] {
  const pose = Array.from({ length: 7 }, () => input.f64());
  const size = pose.slice(3).reduce((sum, value) => sum + value * value, 0);
  if (!pose.every((value) => Math.abs(value) <= MAX_COORDINATE) || !(Math.abs(size - 1) < UNIT_ROUNDING))
    corrupt('a pose is impossible');
  return pose;
}
