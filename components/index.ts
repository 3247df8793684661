import type { Allocate } from '../collision/allocate';
import { Capsule } from './capsule';
import {
  ColliderConveyor,
  ColliderFrom,
  ColliderSpin,
  ColliderState,
  ColliderTo,
  ColliderTurn,
} from './collider-state';
import { type Columns, createColumns, createInOneBlock, type Schema } from './columns';
import { Contacts } from './contacts';
import { FloorState } from './floor-state';
import { Gravity, UpFrame } from './gravity';
import { Input } from './input';
import { Last, LastVelocity } from './last';
import { Crowding, Homing, Nav } from './mode-state';
import { MovementMode } from './movement-mode';
import { PENDING_VECTORS, Pending } from './pending';
import { Position } from './position';
import { DrawOffset, Previous, RenderPosition, RenderRotation } from './render';
import { Rotation } from './rotation';
import { SOURCE_SLOTS, SourceCount } from './sources';
import { TICK_VECTORS, TickState } from './tick-state';
import { Inherited, Velocity } from './velocity';

/** An entity with all of these is a character. */
export const DEFINING = { Position, Velocity, Rotation, Capsule, FloorState, MovementMode, Input };
/** Every character gets these as well. */
export const ATTACHED = { Contacts, Gravity, UpFrame, RenderPosition, RenderRotation };
export const VISIBLE = { ...DEFINING, ...ATTACHED };
/** A character's columns that only the systems use. Each starts afresh with a new character. */
export const HIDDEN = {
  Pending,
  Last,
  LastVelocity,
  Inherited,
  Previous,
  DrawOffset,
  Nav,
  Homing,
  Crowding,
  SourceCount,
  ...SOURCE_SLOTS,
};
/** Columns that are written before they are read. Most are never touched, and so take no memory. */
export const SCRATCH = {
  TickState,
  ...TICK_VECTORS,
  ...PENDING_VECTORS,
  ColliderState,
  ColliderFrom,
  ColliderTo,
  ColliderTurn,
  ColliderSpin,
  ColliderConveyor,
};

type ColumnsOfEach<Schemas extends Record<string, Schema>> = {
  readonly [Name in keyof Schemas]: Columns<Schemas[Name]>;
};

export type PublicComponents = ColumnsOfEach<typeof VISIBLE>;
export type Components = PublicComponents & ColumnsOfEach<typeof HIDDEN & typeof SCRATCH>;

export function createComponents(rows: number, allocate: Allocate): Components {
  const shown = Object.entries(VISIBLE).map(([name, schema]) => [name, createColumns(schema, rows, allocate)]);
  return { ...Object.fromEntries(shown), ...createInOneBlock({ ...HIDDEN, ...SCRATCH }, rows, allocate) } as Components;
}
