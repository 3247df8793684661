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
import { type Columns, createColumns, createInOneBlock } from './columns';
import { Contacts } from './contacts';
import { Crowding, HeadVelocity, LastWall } from './crowding';
import { FloorState } from './floor-state';
import { Follower } from './follower';
import { Gravity, UpFrame } from './gravity';
import { Input } from './input';
import { Last, LastVelocity } from './last';
import { BankHop, Crush, CrushSide, Drop, Homing, JumpArc, Launched, Nav, Rest } from './mode-state';
import { MovementMode } from './movement-mode';
import { PENDING_VECTORS, Pending } from './pending';
import { Position } from './position';
import { DrawOffset, Previous, RenderPosition, RenderRotation } from './render';
import { Rotation } from './rotation';
import type { Fields, InternalKind, PublicKind, Schema } from './schema';
import { SOURCE_SLOTS, SourceCount } from './sources';
import { TICK_VECTORS, TickState } from './tick-state';
import { Inherited, Velocity } from './velocity';
import { VICINITY } from './vicinity';

/** The components that games see. They are listed apart so that the public types name no internal component. */
export const VISIBLE = {
  Position,
  Velocity,
  Rotation,
  Capsule,
  FloorState,
  MovementMode,
  Input,
  Contacts,
  Gravity,
  UpFrame,
  RenderPosition,
  RenderRotation,
} satisfies Record<string, Schema<Fields, PublicKind>>;

const INTERNAL = {
  Pending,
  Last,
  LastVelocity,
  Inherited,
  Previous,
  DrawOffset,
  Nav,
  Homing,
  Rest,
  Follower,
  BankHop,
  Drop,
  JumpArc,
  Launched,
  Crush,
  CrushSide,
  ...VICINITY,
  Crowding,
  LastWall,
  HeadVelocity,
  SourceCount,
  ...SOURCE_SLOTS,
  TickState,
  ...TICK_VECTORS,
  ...PENDING_VECTORS,
  ColliderState,
  ColliderFrom,
  ColliderTo,
  ColliderTurn,
  ColliderSpin,
  ColliderConveyor,
} satisfies Record<string, Schema<Fields, InternalKind>>;

export type ComponentName = keyof Components;
export const SCHEMAS: Readonly<Record<ComponentName, Schema>> = { ...VISIBLE, ...INTERNAL };

export function namesOfKind(...kinds: Schema['kind'][]): ComponentName[] {
  const names = Object.keys(SCHEMAS) as ComponentName[];
  return kinds.flatMap((kind) => names.filter((name) => SCHEMAS[name].kind === kind));
}

type ColumnsOfEach<Schemas extends Record<string, Schema>> = {
  readonly [Name in keyof Schemas]: Columns<Schemas[Name]>;
};

export type PublicComponents = ColumnsOfEach<typeof VISIBLE>;
export type Components = PublicComponents & ColumnsOfEach<typeof INTERNAL>;

export function createComponents(rows: number, allocate: Allocate): Components {
  const shown = Object.entries(VISIBLE).map(([name, schema]) => [name, createColumns(schema, rows, allocate)]);
  return { ...Object.fromEntries(shown), ...createInOneBlock(INTERNAL, rows, allocate) } as Components;
}

class ConstantColumns {}

/**
 * Rewraps the columns for the systems. V8 takes a field for constant only until any object of that shape writes it,
 * and plain objects with an x, a y and a z are written everywhere. Instances of a class have shapes of their own.
 */
export function asConstantColumns(components: Components): Components {
  const copies = Object.entries(components).map(([name, columns]) => [
    name,
    Object.assign(new ConstantColumns(), columns),
  ]);
  return Object.fromEntries(copies);
}
