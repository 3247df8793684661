// The TypeScript side of the kernel's crowd: views of the agents and their contacts.

import { DOUBLE_ZERO } from '../math/double-zero';
import { Vec3 } from '../math/vec3';
import * as field from './agent-layout';
import type { Kernel } from './instance';

const WORDS = field.AGENT_BYTES / 4;
const BLOCK_WORDS = field.CONTACT_BLOCK_BYTES / 4;
const NEAREST_WORDS = field.NEAREST_BYTES / 4;

const WORLD_UP = new Vec3().from([0, 1, 0]);

const offset = new Vec3();
const up = new Vec3();

/** Where an agent's fields begin in `floats` and `ints`. */
export const rowOf = (id: number): number => id * WORDS;

export class Agents {
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  /** The agent at each place in the tick's order, or 0 for a character that is none. */
  readonly members: Uint32Array;
  private readonly doubles: Float64Array;
  private readonly contactFloats: Float32Array;
  private readonly contactInts: Int32Array;
  /** Words from one block of an agent's contacts to its next. */
  private readonly blockStride: number;
  private readonly nearestFloats: Float32Array;
  private readonly nearestInts: Int32Array;

  constructor(kernel: Kernel, buffer: ArrayBufferLike, capacity: number) {
    const [agents, contacts, nearest] = [kernel.agentsAddress(), kernel.contactsAddress(), kernel.nearestAddress()];
    this.floats = new Float32Array(buffer, agents >>> 0, capacity * WORDS);
    this.ints = new Int32Array(buffer, agents >>> 0, capacity * WORDS);
    this.doubles = new Float64Array(buffer, agents >>> 0, (capacity * WORDS) / 2);
    this.members = new Uint32Array(buffer, kernel.membersAddress() >>> 0, capacity);
    this.blockStride = kernel.contactBlockStride() / 4;
    this.contactFloats = new Float32Array(buffer, contacts >>> 0, (field.MAX_CONTACTS / 4) * this.blockStride);
    this.contactInts = new Int32Array(buffer, contacts >>> 0, (field.MAX_CONTACTS / 4) * this.blockStride);
    this.nearestFloats = new Float32Array(buffer, nearest >>> 0, field.MAX_NEAREST * NEAREST_WORDS);
    this.nearestInts = new Int32Array(buffer, nearest >>> 0, field.MAX_NEAREST * NEAREST_WORDS);
  }

  has(id: number, traits: number): boolean {
    return (this.ints[id * WORDS + field.TRAITS] & traits) !== 0;
  }

  findingsOf(id: number): number {
    return this.ints[id * WORDS + field.FINDINGS];
  }

  read(id: number, vector: number, out: Vec3): void {
    const at = id * WORDS + vector;
    out.x = this.floats[at];
    out.y = this.floats[at + 1];
    out.z = this.floats[at + 2];
  }

  write(id: number, vector: number, v: Vec3): void {
    const at = id * WORDS + vector;
    this.floats[at] = v.x;
    this.floats[at + 1] = v.y;
    this.floats[at + 2] = v.z;
  }

  readCentre(id: number, out: Vec3): void {
    out.read(this.doubles, id * (WORDS / 2));
  }

  writeCentre(id: number, centre: Vec3): void {
    centre.write(this.doubles, id * (WORDS / 2));
  }

  /** The distance from an agent's capsule, where that began the tick, to a point. Negative inside. */
  gapTo(id: number, point: Vec3): number {
    this.readCentre(id, offset);
    offset.subtract(point);
    if (this.has(id, field.TURNED)) this.read(id, field.UP, up);
    else up.copy(WORLD_UP);
    const half = this.floats[id * WORDS + field.HALF_AXIS];
    const along = Math.min(Math.max(offset.x * up.x + offset.y * up.y + offset.z * up.z, -half), half);
    const x = offset.x - up.x * along;
    const y = offset.y - up.y * along;
    const z = offset.z - up.z * along;
    return Math.sqrt(x * x + y * y + z * z) - this.floats[id * WORDS + field.RADIUS];
  }

  readPlane(id: number, contact: number, plane: Plane): void {
    const at = this.blockOf(id, contact) + 4 * (contact & 3);
    plane.normal.x = this.contactFloats[at];
    plane.normal.y = this.contactFloats[at + 1];
    plane.normal.z = this.contactFloats[at + 2];
    plane.limit = this.contactFloats[at + 3];
  }

  otherOf(id: number, contact: number): number {
    return this.contactInts[this.blockOf(id, contact) + field.BLOCK_OTHERS / 4 + (contact & 3)];
  }

  /** Returns an agent that `findNearest` has listed, and sets the horizontal offset to that agent. */
  readNearest(index: number, offset: Vec3): number {
    const at = index * NEAREST_WORDS;
    offset.x = this.nearestFloats[at];
    offset.y = this.nearestFloats[at + 1];
    offset.z = this.nearestFloats[at + 2];
    return this.nearestInts[at + 3];
  }

  copyOut(id: number): Int32Array {
    return this.ints.slice(id * WORDS, (id + 1) * WORDS);
  }

  copyIn(id: number, copy: Int32Array): void {
    this.ints.set(copy, id * WORDS);
  }

  private blockOf(id: number, contact: number): number {
    return id * BLOCK_WORDS + (contact >> 2) * this.blockStride;
  }
}

/** A contact's separating plane. */
export class Plane {
  /** From the other agent towards this one. */
  readonly normal = new Vec3();
  /** The least that this agent's displacement in the tick may go along the normal. */
  limit = DOUBLE_ZERO;
}
