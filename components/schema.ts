// How a component is declared: its fields, whether each is saved, and whether games see it.

export type FieldType = 'f64' | 'i32' | 'u8' | 'entity';
type NumberType = Exclude<FieldType, 'entity'>;

/** What an entity column may name. A shape is a collider or a volume. */
export type EntityKind = 'shape' | 'character' | 'any';

export interface Field<Type extends FieldType = FieldType> {
  readonly type: Type;
  /** The value of a new character, and of a column that a save lacks. Saves depend on it, so it never changes. */
  readonly initial: number;
  readonly saved: boolean;
  readonly refersTo?: readonly EntityKind[];
}

export type Fields = Readonly<Record<string, Field>>;

/** A column that affects later ticks. Its name and type are its key in a save: see former-columns.ts to change either. */
export function saved<Type extends NumberType>(type: Type, initial = 0): Field<Type> {
  return { type, initial, saved: true };
}

/** An entity id, or 0 for none. Loading maps the id, and clears one that is not of these kinds in the new world. */
export function savedEntity(...refersTo: [EntityKind, ...EntityKind[]]): Field<'entity'> {
  return { type: 'entity', initial: 0, saved: true, refersTo };
}

/** A column that changes no result, such as a cache or a pose for drawing. Loading leaves it as it is. */
export function unsaved<Type extends FieldType>(type: Type, initial = 0): Field<Type> {
  return { type, initial, saved: false };
}

export const SAVED_VECTOR = { x: saved('f64'), y: saved('f64'), z: saved('f64') };
export const SAVED_QUATERNION = { ...SAVED_VECTOR, w: saved('f64', 1) };
export const UNSAVED_VECTOR = { x: unsaved('f64'), y: unsaved('f64'), z: unsaved('f64') };

export type PublicKind = 'defining' | 'attached';
export type InternalKind = 'hidden' | 'pending' | 'scratch';

/** A component's row counts, and is saved, only while the guard column has one of these bits. */
export interface Guard {
  /** The component that has the guard column, if that is another one. */
  readonly component?: string;
  readonly field: string;
  readonly bits: number;
}

export interface Schema<F extends Fields = Fields, Kind = PublicKind | InternalKind> {
  readonly kind: Kind;
  readonly fields: F;
  readonly guard?: Guard;
}

/** A public component. An entity that has all the defining ones is a character. */
export function defining<F extends Fields>(fields: F): Schema<F, 'defining'> {
  return { kind: 'defining', fields };
}

/** A public component that every character is given. */
export function attached<F extends Fields>(fields: F): Schema<F, 'attached'> {
  return { kind: 'attached', fields };
}

/** State that only the systems use. A new character starts with the initial values. */
export function hidden<F extends Fields>(fields: F): Schema<F, 'hidden'> {
  return { kind: 'hidden', fields };
}

/** Hidden state that is in use only while the field `inUse`, a whole number, is not 0. */
export function slot<F extends Fields>(inUse: keyof F & string, fields: F): Schema<F, 'hidden'> {
  return { kind: 'hidden', fields, guard: { field: inUse, bits: ~0 } };
}

/** The hidden arguments of a request. They count only while one of `bits` is set in `Pending.requests`. */
export function pending<F extends Fields>(bits: number, fields: F): Schema<F, 'pending'> {
  return { kind: 'pending', fields, guard: { component: 'Pending', field: 'requests', bits } };
}

type ScratchTypes = Readonly<Record<string, readonly [type: FieldType]>>;
type ScratchFields<Types extends ScratchTypes> = { readonly [Name in keyof Types]: Field<Types[Name][0]> };

/** Hidden columns that are always written before they are read, and so are neither saved nor reset. */
export function scratch<const Types extends ScratchTypes>(types: Types): Schema<ScratchFields<Types>, 'scratch'> {
  const fields = Object.entries(types).map(([name, [type]]) => [name, unsaved(type)]);
  return { kind: 'scratch', fields: Object.fromEntries(fields) };
}

/** `VECTOR` and `QUATERNION` say nothing about saving, so only `scratch` takes them. */
export const VECTOR = { x: ['f64'], y: ['f64'], z: ['f64'] } as const;
export const QUATERNION = { ...VECTOR, w: ['f64'] } as const;
