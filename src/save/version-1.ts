// Reads format version 1, which has no keys: a column is known by its position in the frozen table below.
//
// After the version byte come: whether it is a whole world and if so the frame time, the characters' ids, a block for
// each group of the table, the custom modes' blocks, the overlaps and the poses. A block is its places and then, if it
// has any, a bit for each column and the values of the columns whose bits are set.
import type { FieldType } from '../../components/schema';
import type { Runtime } from '../runtime/runtime';
import { type KeyedColumn, keyOf, type SaveLayout } from '../runtime/save-layout';
import type { Reader } from './bytes';
import { corrupt, otherModes } from './errors';
import { ParsedState } from './parsed';
import { NOBODY, readPlaces } from './places';
import { customModeGroups } from './sections/custom-modes';
import { readFrameTime } from './sections/frame-time';
import { OVERLAPS } from './sections/overlaps';
import { POSES } from './sections/poses';

/** For each group, its components' fields as released. A field is an f64 unless a type follows it. Never edit this. */
const RELEASED: readonly Record<string, string>[] = [
  {
    Position: 'x y z',
    Velocity: 'x y z',
    Rotation: 'x y z w',
    Capsule: 'radius height',
    FloorState:
      'grounded:u8 hit:u8 walkable:u8 onEdge:u8 distance pointX pointY pointZ normalX normalY normalZ ' +
      'slopeX slopeZ collider:entity material:i32',
    MovementMode:
      'mode:u8 groundMode:u8 resting:u8 immersion profile:i32 speedScale crouched:u8 standingHeight jumps:i32 ' +
      'holdLeft coyoteLeft bufferLeft',
    Input: 'x y z jump:u8 jumpHeld:u8 crouch:u8 ignored:u8 yaw pitch roll consumedX consumedY consumedZ',
    Contacts:
      'onWall:u8 onCeiling:u8 stuck:u8 crushed:u8 wallNormalX wallNormalY wallNormalZ ' +
      'ceilingNormalX ceilingNormalY ceilingNormalZ velocityX velocityY velocityZ',
    Gravity: 'x y z custom:u8',
    UpFrame: 'x y z w turned:u8',
    Pending: 'requests:i32',
    Last: 'x y z radius height profile:i32 mode:u8 placed:u8',
    LastVelocity: 'x y z',
    Inherited: 'x y z',
    Nav: 'triangle:i32 basis:u8 offset',
    Homing: 'x y z acceleration',
    Crowding: 'veer drift',
    SourceCount: 'made:i32',
  },
  { PendingInput: 'x y z', PendingForcedInput: 'x y z' },
  { PendingForce: 'x y z' },
  { PendingImpulse: 'x y z' },
  { PendingLaunch: 'x y z' },
  { PendingVelocity: 'x y z', PendingPath: 'distance fullSpeed:u8' },
  { PendingMotion: 'x y z', PendingTurn: 'x y z w' },
  ...[0, 1, 2, 3].map((slot) => ({
    [`Source${slot}`]: 'serial:i32 flags:u8 priority:i32 secondsLeft x y z yawRate finishX finishY finishZ',
  })),
];

export function readVersion1(input: Reader, runtime: Runtime): ParsedState {
  const frameTime = input.u8() ? readFrameTime(input) : null;
  const state = new ParsedState(input.view, input.u32s());
  state.frameTime = frameTime;
  for (const group of RELEASED) readBlock(input, state, columnsOf(group, runtime.saveLayout));
  readCustomModes(input, state, runtime);
  OVERLAPS.read(input, state, runtime);
  POSES.read(input, state, runtime);
  if (input.at !== input.end) corrupt('they go on too long');
  return state;
}

/** Looks each released column up as version 2 would, so that renamed and retired columns are declared only once. */
function columnsOf(group: Record<string, string>, { byKey }: SaveLayout): KeyedColumn[] {
  return Object.entries(group).flatMap(([component, fields]) =>
    fields.split(' ').map((declaration) => {
      const [field, type = 'f64'] = declaration.split(':');
      const column = byKey.get(keyOf(`${component}.${field}`, type as FieldType));
      if (!column) throw new Error(`The released column ${component}.${field} is neither saved nor a former column.`);
      return column;
    }),
  );
}

/** Version 1 has no names for a mode's fields, so the mode has to have as many as it had, in the same order. */
function readCustomModes(input: Reader, state: ParsedState, runtime: Runtime): void {
  const groups = customModeGroups(runtime);
  const modes = input.u8();
  if (modes > groups.length) otherModes(`it had ${modes}, and this one has ${groups.length}`);
  for (const { fields } of groups.slice(0, modes)) {
    if (input.u32() !== fields.length) otherModes('a mode had another number of fields');
    const columns = fields.map((field) => ({ name: field.name, type: field.type, field }));
    readBlock(input, state, columns);
  }
}

function readBlock(input: Reader, state: ParsedState, columns: readonly KeyedColumn[]): void {
  const places = readPlaces(input, state.ids.length);
  if (places === NOBODY) return;
  const bits = input.skip(Math.ceil(columns.length / 8));
  for (const [i, column] of columns.entries())
    if ((input.view.getUint8(bits + (i >> 3)) & (1 << (i & 7))) !== 0) state.takeColumn(input, column, places);
}
