import { Capsule } from './capsule';
import { type Columns, createColumns, type Schema } from './columns';
import { Contacts } from './contacts';
import { FloorState } from './floor-state';
import { Input } from './input';
import { Last } from './last';
import { MovementMode } from './movement-mode';
import { Pending } from './pending';
import { Position } from './position';
import { Previous, RenderPosition, RenderRotation } from './render';
import { Rotation } from './rotation';
import { Step } from './step';
import { Velocity } from './velocity';

/** An entity with all of these is a character. */
export const DEFINING = { Position, Velocity, Rotation, Capsule, FloorState, MovementMode, Input };
/** Every character gets these as well. */
export const ATTACHED = { Contacts, RenderPosition, RenderRotation };
/** Columns that only the systems use. */
export const HIDDEN = { Pending, FramePending: Pending, Last, Step, Previous };

type ColumnsOfEach<Schemas extends Record<string, Schema>> = {
  readonly [Name in keyof Schemas]: Columns<Schemas[Name]>;
};

export type PublicComponents = ColumnsOfEach<typeof DEFINING & typeof ATTACHED>;
export type Components = PublicComponents & ColumnsOfEach<typeof HIDDEN>;

export function createComponents(rows: number): Components {
  const schemas = Object.entries({ ...DEFINING, ...ATTACHED, ...HIDDEN });
  return Object.fromEntries(schemas.map(([name, schema]) => [name, createColumns(schema, rows)])) as Components;
}
