// What everyone but its owner is told of a character: enough to draw it, animate it and bump into it.
// The authority rounds each character to a row of integers once, and writes a record from that row for each client.
import type { CharacterComponents } from 'bitecs-character';
import { FRAME_BYTES, ID_BYTES, PacketReader, PacketWriter } from './bytes';
import { packRotation, unpackRotation } from './rotation';

/** 5 mm, which lets an i32 reach the edge of the world, and an i16 reach 163 m from the client's own character. */
export const STEPS_PER_METRE = 200;
/** Steps in 1 m/s, up to `FINE_SPEED`. */
const STEPS_PER_SPEED = 4;
/** Metres a second. Each further step is 1 m/s, so that an i8 reaches 79 m/s, well past a default fall. */
const FINE_SPEED = 16;
const FINE_STEPS = FINE_SPEED * STEPS_PER_SPEED;
/** A u16 holds the square root of a size, so that both a mouse and a giant are close. */
const SIZE_STEPS = 2000;
const GRIP_STEPS = 255;
const LAG_STEPS_PER_TICK = 16;

enum Field {
  X,
  Y,
  Z,
  Rotation,
  /** Three i8. */
  Velocity,
  Flags,
  Base,
  Grip,
  // The body, which seldom changes and is sent only when it has.
  Generation,
  Mode,
  Radius,
  Height,
  Profile,
  Count,
}

enum Flag {
  /** Two bits that count the character's teleports. */
  Teleports = 3,
  Grounded = 4,
  Crouched = 8,
  Riding = 16,
  /** The position is three i32, and not three i16 from the origin. */
  Far = 32,
  Body = 64,
}

/** The id, flags, near position, rotation, velocity and lag. */
export const MIN_RECORD_BYTES = ID_BYTES + 1 + 6 + 4 + 3 + 2;
const FAR_BYTES = 6;
const RIDING_BYTES = ID_BYTES + 1;
const BODY_BYTES = 8;

export enum Change {
  None,
  Motion,
  Body,
}

/** What the authority tracks of each character beside its components, by entity id. */
export interface Tracked {
  /** Counts the characters that have had the id. */
  readonly generation: Uint8Array;
  readonly teleports: Uint8Array;
  readonly base: Uint32Array;
  readonly grip: Float64Array;
}

const WORLD_ORIGIN = new Int32Array(3);

const facing = new Float64Array(4);
const fresh = new Int32Array(Field.Count);

export const toSteps = (metres: number): number => Math.floor(metres * STEPS_PER_METRE + 0.5) | 0;

function toSpeedByte(speed: number): number {
  const size = Math.abs(speed);
  const steps = Math.min(size * STEPS_PER_SPEED, size - FINE_SPEED + FINE_STEPS, 127);
  return Math.floor((speed < 0 ? -steps : steps) + 0.5) & 0xff;
}

function fromSpeedByte(byte: number): number {
  const steps = Math.abs(byte);
  return Math.sign(byte) * Math.max(steps / STEPS_PER_SPEED, steps - FINE_STEPS + FINE_SPEED);
}

function roundCharacter(c: CharacterComponents, tracked: Tracked, eid: number): void {
  const { Position, Rotation, Velocity, Capsule, MovementMode, FloorState } = c;
  facing[0] = Rotation.x[eid];
  facing[1] = Rotation.y[eid];
  facing[2] = Rotation.z[eid];
  facing[3] = Rotation.w[eid];
  fresh[Field.X] = toSteps(Position.x[eid]);
  fresh[Field.Y] = toSteps(Position.y[eid]);
  fresh[Field.Z] = toSteps(Position.z[eid]);
  fresh[Field.Rotation] = packRotation(facing);
  fresh[Field.Velocity] =
    toSpeedByte(Velocity.x[eid]) | (toSpeedByte(Velocity.y[eid]) << 8) | (toSpeedByte(Velocity.z[eid]) << 16);
  fresh[Field.Flags] =
    (tracked.teleports[eid] & Flag.Teleports) |
    (FloorState.grounded[eid] ? Flag.Grounded : 0) |
    (MovementMode.crouched[eid] ? Flag.Crouched : 0) |
    (tracked.base[eid] ? Flag.Riding : 0);
  fresh[Field.Base] = tracked.base[eid];
  fresh[Field.Grip] = tracked.grip[eid] * GRIP_STEPS;
  fresh[Field.Generation] = tracked.generation[eid];
  fresh[Field.Mode] = MovementMode.mode[eid];
  fresh[Field.Radius] = Math.ceil(Math.sqrt(Capsule.radius[eid]) * SIZE_STEPS);
  fresh[Field.Height] = Math.floor(Math.sqrt(Capsule.height[eid]) * SIZE_STEPS);
  fresh[Field.Profile] = MovementMode.profile[eid];
}

/** Every character's row, by entity id. An `origin` is three coordinates from `toSteps`. */
export class RecordTable {
  private readonly rows: Int32Array;

  constructor(capacity: number) {
    this.rows = new Int32Array(capacity * Field.Count);
  }

  /** Brings a character's row up to date, and says what differs. */
  update(c: CharacterComponents, tracked: Tracked, eid: number): Change {
    const { rows } = this;
    const at = eid * Field.Count;
    roundCharacter(c, tracked, eid);
    let change = Change.None;
    for (let field = 0; field < Field.Count; field++) {
      if (rows[at + field] !== fresh[field]) change = field < Field.Generation ? Change.Motion : Change.Body;
      rows[at + field] = fresh[field];
    }
    return change;
  }

  /** The body in a character's row, as a client would read it. */
  bodyOf(eid: number): Body {
    const at = eid * Field.Count;
    const [generation, mode, radius, height, profile] = this.rows.subarray(at + Field.Generation, at + Field.Count);
    return toBody(generation, mode, radius, height, profile);
  }

  /** A character's row, as a client would read it. */
  recordOf(eid: number): CharacterRecord {
    const out = new PacketWriter(0, FRAME_BYTES + this.bytesOf(eid, WORLD_ORIGIN, true));
    this.write(out, eid, WORLD_ORIGIN, true, 0);
    return readRecord(PacketReader.open(out.finish(), 0) as PacketReader, [...WORLD_ORIGIN]);
  }

  bytesOf(eid: number, origin: Int32Array, withBody: boolean): number {
    const flags = this.flagsOf(eid, origin, withBody);
    return (
      MIN_RECORD_BYTES +
      (flags & Flag.Far ? FAR_BYTES : 0) +
      (flags & Flag.Riding ? RIDING_BYTES : 0) +
      (flags & Flag.Body ? BODY_BYTES : 0)
    );
  }

  write(out: PacketWriter, eid: number, origin: Int32Array, withBody: boolean, lag: number): void {
    const { rows } = this;
    const at = eid * Field.Count;
    const flags = this.flagsOf(eid, origin, withBody);
    out.int24(eid);
    out.int8(flags);
    for (let axis = 0; axis < 3; axis++) {
      if (flags & Flag.Far) out.int32(rows[at + axis]);
      else out.int16(rows[at + axis] - origin[axis]);
    }
    out.int32(rows[at + Field.Rotation]);
    out.int24(rows[at + Field.Velocity]);
    out.int16(Math.min(lag * LAG_STEPS_PER_TICK, 0xffff) | 0);
    if (flags & Flag.Riding) {
      out.int24(rows[at + Field.Base]);
      out.int8(rows[at + Field.Grip]);
    }
    if (!withBody) return;
    out.int8(rows[at + Field.Generation]);
    out.int8(rows[at + Field.Mode]);
    out.int16(rows[at + Field.Radius]);
    out.int16(rows[at + Field.Height]);
    out.int16(rows[at + Field.Profile]);
  }

  private flagsOf(eid: number, origin: Int32Array, withBody: boolean): number {
    const { rows } = this;
    const at = eid * Field.Count;
    let flags = rows[at + Field.Flags] | (withBody ? Flag.Body : 0);
    for (let axis = 0; axis < 3; axis++) if (Math.abs(rows[at + axis] - origin[axis]) > 0x7fff) flags |= Flag.Far;
    return flags;
  }
}

export interface Body {
  readonly generation: number;
  readonly mode: number;
  readonly radius: number;
  readonly height: number;
  readonly profile: number;
}

export interface CharacterRecord {
  readonly id: number;
  readonly position: number[];
  readonly rotation: number[];
  readonly velocity: number[];
  readonly grounded: boolean;
  readonly crouched: boolean;
  /** Changes with each teleport. */
  readonly teleports: number;
  /** Ticks by which to show this pose later than the usual delay, so that the next one has come by then. */
  readonly lag: number;
  /** The authority's id for the platform that the character rides, or 0. */
  readonly base: number;
  /** From 0 to 1: how much of the platform's later motion to add to the pose. */
  readonly grip: number;
  /** Null if the client has acknowledged the current one. */
  readonly body: Body | null;
}

export function readRecord(input: PacketReader, origin: number[]): CharacterRecord {
  const id = input.u24();
  const flags = input.u8();
  return {
    id,
    position: origin.map((steps) => (flags & Flag.Far ? input.i32() : steps + input.i16()) / STEPS_PER_METRE),
    rotation: unpackRotation(input.u32()),
    velocity: origin.map(() => fromSpeedByte(input.i8())),
    grounded: (flags & Flag.Grounded) !== 0,
    crouched: (flags & Flag.Crouched) !== 0,
    teleports: flags & Flag.Teleports,
    lag: input.u16() / LAG_STEPS_PER_TICK,
    base: flags & Flag.Riding ? input.u24() : 0,
    grip: flags & Flag.Riding ? input.u8() / GRIP_STEPS : 0,
    body: flags & Flag.Body ? readBody(input) : null,
  };
}

function readBody(input: PacketReader): Body {
  return toBody(input.u8(), input.u8(), input.u16(), input.u16(), input.u16());
}

function toBody(generation: number, mode: number, radiusSteps: number, heightSteps: number, profile: number): Body {
  const [radius, height] = [radiusSteps / SIZE_STEPS, heightSteps / SIZE_STEPS].map((root) => root * root);
  return { generation, mode, radius, height: Math.max(height, 2 * radius), profile };
}
