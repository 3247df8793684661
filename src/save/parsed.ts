// A save that has been read but not yet loaded. Every format version is read into this one shape.
import { bytesOf, type Column } from '../../components/columns';
import type { FieldType } from '../../components/schema';
import { NO_GOALS } from '../goals/saved-goals';
import type { KeyedColumn } from '../runtime/save-layout';
import { type Reader, readColumn } from './bytes';
import { corrupt } from './errors';

/** Indices into a save's list of characters, or null for all of them. */
export type Places = Uint32Array | null;

export interface SavedValues {
  readonly type: FieldType;
  /** The offset of the first value in the bytes. */
  readonly at: number;
  readonly places: Places;
}

export interface SavedPose {
  readonly id: number;
  /** Each is a position and then a rotation. */
  readonly pose: number[];
  readonly target: number[];
}

/** No number that only the systems write is ever larger. */
export const MAX_HIDDEN_VALUE = 1e15;

export class ParsedState {
  /** Null unless the save is of a whole world. */
  frameTime: number | null = null;
  /** By the column that the values go into. A column or a row that is not here takes its initial value. */
  readonly columns = new Map<Column, SavedValues>();
  /** Pairs of a place and a volume. */
  overlaps: Uint32Array = new Uint32Array(0);
  readonly poses: SavedPose[] = [];
  goals = NO_GOALS;
  /** From the saved number of each named profile to this world's. Any other number stays as it is. */
  readonly profiles = new Map<number, number>();

  constructor(
    readonly view: DataView,
    /** The characters' ids in the world that was saved. */
    readonly ids: Uint32Array,
  ) {}

  /** Checks the next column's values and notes where they are, or skips those of a retired column. */
  takeColumn(input: Reader, { name, type, field }: KeyedColumn, places: Places): void {
    const count = (places ?? this.ids).length;
    const at = input.skip(count * bytesOf(type));
    if (!field) return;
    if (this.columns.has(field.column)) corrupt(`${name} is there twice`);
    if (field.hidden && type === 'f64' && !isBounded(this.view, at, count)) corrupt(`${name} is impossible`);
    this.columns.set(field.column, { type, at, places });
  }

  /** Writes a column's saved values, if there are any, into `target`. `rows` has the row for each place. */
  copyValues(column: Column, target: Column, rows: Uint32Array): void {
    const values = this.columns.get(column);
    if (values) readColumn(this.view, values.at, values.type, target, values.places?.map((i) => rows[i]) ?? rows);
  }
}

function isBounded(view: DataView, at: number, count: number): boolean {
  for (let i = 0; i < count; i++) if (!(Math.abs(view.getFloat64(at + 8 * i, true)) < MAX_HIDDEN_VALUE)) return false;
  return true;
}
