// A component's storage: one typed array for each field of its schema, indexed by entity.

import type { Allocate } from '../collision/allocate';
import type { FieldType, Schema } from './schema';

const ARRAYS = { f64: Float64Array, i32: Int32Array, u8: Uint8Array, entity: Uint32Array };

interface Arrays {
  f64: Float64Array;
  i32: Int32Array;
  u8: Uint8Array;
  /** An entity id, or 0 for none. */
  entity: Uint32Array;
}

export type Column = Arrays[FieldType];

type ColumnsOf<F extends Schema['fields']> = { readonly [Name in keyof F]: Arrays[F[Name]['type']] };
export type Columns<S extends Schema> = ColumnsOf<S['fields']>;

export const bytesOf = (type: FieldType): number => ARRAYS[type].BYTES_PER_ELEMENT;

/** bitECS's serializers map the ids in a column that carries this brand. */
const ENTITY_BRAND = Symbol.for('bitecs-ref');

/**
 * For public columns that do not start at zero. bitECS's diff serializer sends a value that differs from a shadow
 * copy, made with `new column.constructor(length)`. A shadow of zeros would hold back a first value of zero, and leave
 * the receiver with its default. These classes make a shadow that differs from every real value.
 */
const NONZERO_ARRAYS: Partial<typeof ARRAYS> = {
  f64: withShadow(Float64Array, Infinity),
  u8: withShadow(Uint8Array, 255),
};

function withShadow<T extends typeof Float64Array | typeof Uint8Array>(Base: T, unsent: number): T {
  return class Column extends (Base as typeof Float64Array) {
    static get [Symbol.species](): T {
      return Base;
    }

    constructor(source: ArrayBuffer, offset?: number, length?: number) {
      super(source, offset, length);
      if (typeof source === 'number') this.fill(unsent);
    }
  } as unknown as T;
}

type Place = (bytes: number) => [buffer: ArrayBufferLike, offset: number];

function placeColumns(schema: Schema, rows: number, place: Place, nonzero: Partial<typeof ARRAYS> = {}): object {
  const columns = Object.entries(schema.fields).map(([field, { type, initial }]) => {
    const [buffer, offset] = place(rows * bytesOf(type));
    const Column = (initial && nonzero[type]) || ARRAYS[type];
    const column = new Column(buffer as ArrayBuffer, offset, rows);
    if (type === 'entity') Object.defineProperty(column, ENTITY_BRAND, { value: true });
    return [field, column];
  });
  return Object.fromEntries(columns);
}

/** Each column has a buffer to itself. */
export function createColumns<S extends Schema>(schema: S, rows: number, allocate: Allocate): Columns<S> {
  return placeColumns(schema, rows, (bytes) => [allocate(bytes), 0], NONZERO_ARRAYS) as Columns<S>;
}

/** An odd number of cache lines, so that the same row of neighbouring columns never competes for one place in the cache. */
const spacing = (bytes: number): number => (Math.ceil(bytes / 64) | 1) * 64;

/** The operating system hands over a large block's pages only as they are written, so a column that is never used costs nothing. */
export function createInOneBlock(schemas: Record<string, Schema>, rows: number, allocate: Allocate): object {
  const fields = Object.values(schemas).flatMap((schema) => Object.values(schema.fields));
  const block = allocate(fields.reduce((sum, { type }) => sum + spacing(rows * bytesOf(type)), 0));
  let used = 0;
  const place: Place = (bytes) => {
    used += spacing(bytes);
    return [block, used - spacing(bytes)];
  };
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, placeColumns(schema, rows, place)]));
}

/** The part of a schema that differs from new memory. */
export function nonzeroPartOf(schema: Schema): Schema {
  return {
    ...schema,
    fields: Object.fromEntries(Object.entries(schema.fields).filter(([, { initial }]) => initial !== 0)),
  };
}

/** Returns a function that gives one row its initial values. Only values that differ are written, so unused pages stay unused. */
export function rowResetter(schema: Schema, columns: Columns<Schema>): (row: number) => void {
  // Plain views: V8 is slow where one loop meets more than four kinds of array, and some columns are subclasses.
  const all = Object.entries(schema.fields).map(([field, { type, initial }]) => {
    const { buffer, byteOffset, length } = columns[field];
    return { type, initial, column: new ARRAYS[type](buffer as ArrayBuffer, byteOffset, length) };
  });
  // In a loop that met both kinds, V8 would box each double.
  const doubles = all.filter(({ type }) => type === 'f64');
  const integers = all.filter(({ type }) => type !== 'f64');
  return (row) => {
    for (const { column, initial } of doubles) if (column[row] !== initial) column[row] = initial;
    for (const { column, initial } of integers) if (column[row] !== initial) column[row] = initial;
  };
}
