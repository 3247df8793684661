// What a saved state holds of each character, in order. Any change here, or to a schema that it names, is a new version.
//
// The bytes are: MAGIC, VERSION, whether it is a whole world, the frame time not yet run, the characters' ids,
// a section for each group below, their overlaps, the poses of what can move, and a checksum.
// A section is a byte that says whether it has all, none or some of the characters; if some, their places in the list of
// ids; then, unless it has none, a bit for each column, and the columns whose bits are set. The others have their
// initial values.
import { type Components, HIDDEN, SCRATCH, VISIBLE } from '../../components';
import type { Schema } from '../../components/columns';
import { FIRST_CUSTOM_MODE } from '../../components/movement-mode';
import { Request } from '../../components/pending';
import { SOURCE_NAMES } from '../../components/sources';
import type { Runtime } from '../runtime/runtime';
import type { Column } from './bytes';

/** "BECC". */
export const MAGIC = 0x43434542;
export const VERSION = 1;

export enum Rows {
  None = 0,
  All = 1,
  Some = 2,
}

export interface Field {
  /** As `Component.field`. */
  readonly name: string;
  readonly column: Column;
  readonly initial: number;
  /** A game cannot write it, so no tick checks it. Loading has to. */
  readonly hidden: boolean;
}

export interface Group {
  readonly fields: readonly Field[];
  /** Which characters have anything in it. Without this, all have. */
  readonly applies?: ((id: number) => boolean) | undefined;
}

type Name = keyof Components;

const SCHEMAS: Record<Name, Schema> = { ...VISIBLE, ...HIDDEN, ...SCRATCH };
const ALWAYS: Name[] = [
  ...(['Position', 'Velocity', 'Rotation', 'Capsule', 'FloorState', 'MovementMode', 'Input'] as const),
  ...(['Contacts', 'Gravity', 'UpFrame', 'Pending', 'Last', 'LastVelocity', 'Inherited'] as const),
  ...(['Nav', 'Homing', 'Crowding', 'SourceCount'] as const),
];
const REQUESTED: [number, Name[]][] = [
  [Request.Input, ['PendingInput', 'PendingForcedInput']],
  [Request.Force, ['PendingForce']],
  [Request.Impulse, ['PendingImpulse']],
  [Request.Launch, ['PendingLaunch']],
  [Request.Velocity, ['PendingVelocity', 'PendingPath']],
  [Request.RootMotion, ['PendingMotion', 'PendingTurn']],
];
/** Shortcuts and bookkeeping, which change no result. */
const LEFT_OUT = ['Last.sleepVersion', 'Last.sawVolumes', 'Pending.frameRequests'];

function fieldsOf(owner: string, schema: Schema, columns: object, hidden: boolean): Field[] {
  return Object.entries(schema)
    .map(([field, [, initial = 0]]) => ({
      name: `${owner}.${field}`,
      column: (columns as Record<string, Column>)[field],
      initial,
      hidden,
    }))
    .filter(({ name }) => !LEFT_OUT.includes(name));
}

/** The groups that every world has. */
export function builtInGroups(c: Components): Group[] {
  const fields = (names: Name[]): Field[] =>
    names.flatMap((name) => fieldsOf(name, SCHEMAS[name], c[name], !(name in VISIBLE)));
  const requests = (kind: number) => (id: number) => (c.Pending.requests[id] & kind) !== 0;
  return [
    { fields: fields(ALWAYS) },
    ...REQUESTED.map(([kind, names]) => ({ fields: fields(names), applies: requests(kind) })),
    ...SOURCE_NAMES.map((name) => ({ fields: fields([name]), applies: (id: number) => c[name].serial[id] !== 0 })),
  ];
}

/** One for each of the game's own modes. Their state only counts for those who are in them. */
export function customGroups({ customModes, components: { Last } }: Runtime): Group[] {
  return customModes.map(({ schema, columns }, i) => ({
    fields: fieldsOf(`mode ${FIRST_CUSTOM_MODE + i}`, schema, columns, false),
    applies: (id: number) => Last.mode[id] === FIRST_CUSTOM_MODE + i,
  }));
}
