// Which of the saved characters a group of columns has values for.

import type { Group } from '../runtime/save-layout';
import type { Reader, Writer } from './bytes';
import { corrupt } from './errors';
import type { Places } from './parsed';

enum Coverage {
  /** Only version 1 writes this. */
  None = 0,
  All = 1,
  /** A list of places follows. */
  Some = 2,
}

/** A group, with the characters that it applies to: as places in the save, and as rows of its columns. */
export interface Block extends Group {
  readonly places: Places;
  readonly rows: Uint32Array;
}

export const NOBODY = new Uint32Array(0);

export function blockOf({ fields, applies }: Group, ids: Uint32Array): Block {
  if (!applies) return { fields, places: null, rows: ids };
  const found: number[] = [];
  for (let i = 0; i < ids.length; i++) if (applies(ids[i])) found.push(i);
  if (found.length === ids.length) return { fields, places: null, rows: ids };
  if (found.length === 0) return { fields, places: NOBODY, rows: NOBODY };
  const places = Uint32Array.from(found);
  return { fields, places, rows: places.map((place) => ids[place]) };
}

export const isUsed = ({ fields, rows }: Block): boolean => fields.length > 0 && rows.length > 0;

export function writePlaces(out: Writer, places: Places): void {
  out.u8(places ? Coverage.Some : Coverage.All);
  if (places) out.u32s(places);
}

export function readPlaces(input: Reader, characters: number): Places {
  const coverage = input.u8();
  if (coverage === Coverage.All) return null;
  if (coverage === Coverage.None) return NOBODY;
  if (coverage !== Coverage.Some) corrupt('a section is of no known kind');
  const places = input.u32s();
  if (places.some((place) => place >= characters)) corrupt('a section names a character that is not there');
  return places;
}
