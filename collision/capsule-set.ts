// Capsules that can be searched, in a kernel of their own so that the tick's crowd is never disturbed.

import { DOUBLE_ZERO } from '../math/double-zero';
import { Vec3 } from '../math/vec3';
import * as field from './agent-layout';
import { rowOf } from './agents';
import { ALL_LAYERS } from './filter';
import { instantiate, type Kernel } from './instance';
import type { Hit, TickSpan } from './shapes';

/** The query's own agent. No entity has this id. */
const QUERY = 0;
/** 64 KB pages, for the kernel's scratch. */
const SPARE_PAGES = 8;
/** Every query tests each loose capsule. With more than this, sorting afresh is cheaper. */
export const MAX_LOOSE = 128;

/** A member of the set, or the shape of a query, in the world's axes. */
export class PlacedCapsule {
  readonly centre = new Vec3();
  readonly up = new Vec3().from([0, 1, 0]);
  radius = DOUBLE_ZERO;
  /** From the capsule's centre to the centre of each of its spheres. */
  halfAxis = DOUBLE_ZERO;
  /** For `listEntered`: how a member came to its centre, or how the query leaves its own. */
  readonly motion = new Vec3();
  layers = ALL_LAYERS;
  mask = ALL_LAYERS;
  /** A query that collides sees only the members that would block it. */
  collides = false;
  /** A member that the query does not see, or 0. */
  ignore = 0;
}

export class CapsuleSet {
  private readonly kernel: Kernel;
  // These are not an `Agents`, whose methods are fastest while they only ever meet the tick's own.
  private readonly floats: Float32Array;
  private readonly ints: Int32Array;
  private readonly doubles: Float64Array;
  private readonly members: Uint32Array;
  private looseCount = 0;

  constructor(rows: number) {
    const { kernel, memory } = instantiate(rows, null, SPARE_PAGES);
    kernel.useCrowd(kernel.createCrowd(rows), rows);
    kernel.useScratch(kernel.createScratch());
    const agents = kernel.agentsAddress() >>> 0;
    this.kernel = kernel;
    this.floats = new Float32Array(memory.buffer, agents, rowOf(rows));
    this.ints = new Int32Array(memory.buffer, agents, rowOf(rows));
    this.doubles = new Float64Array(memory.buffer, agents, rowOf(rows) / 2);
    this.members = new Uint32Array(memory.buffer, kernel.membersAddress() >>> 0, rows);
  }

  /** Writes a capsule's row. Queries see the change only after `sort` or `loosen`. */
  write(id: number, { centre, up, radius, halfAxis, motion, layers, mask, collides }: PlacedCapsule): void {
    const { floats, ints } = this;
    const row = rowOf(id);
    centre.write(this.doubles, row / 2);
    floats[row + field.RADIUS] = radius;
    floats[row + field.HALF_AXIS] = halfAxis;
    floats[row + field.REACH] = Math.abs(motion.x) + Math.abs(motion.y) + Math.abs(motion.z);
    this.writeVector(row + field.TRUSTED, motion);
    if (up.y !== 1) this.writeVector(row + field.UP, up);
    ints[row + field.TRAITS] = (collides ? field.COLLIDES : 0) | (up.y === 1 ? 0 : field.TURNED);
    ints[row + field.LAYERS] = layers;
    ints[row + field.MASK] = mask;
  }

  /** Whether a member still has this place, size and these layers. */
  holds(id: number, { centre, radius, halfAxis, layers }: PlacedCapsule): boolean {
    const { floats, doubles } = this;
    const row = rowOf(id);
    return (
      doubles[row / 2] === centre.x &&
      doubles[row / 2 + 1] === centre.y &&
      doubles[row / 2 + 2] === centre.z &&
      floats[row + field.RADIUS] === Math.fround(radius) &&
      floats[row + field.HALF_AXIS] === Math.fround(halfAxis) &&
      this.ints[row + field.LAYERS] === layers
    );
  }

  /** Makes the first `count` of `ids` the members. */
  sort(ids: Uint32Array, count: number): void {
    const { members, ints } = this;
    for (let i = 0; i < this.looseCount; i++) ints[rowOf(members[i]) + field.FINDINGS] = 0;
    this.looseCount = 0;
    for (let i = 0; i < count; i++) members[i] = ids[i];
    this.kernel.placeMembers(0, count);
    this.kernel.sortGrid(count);
  }

  /** Makes a capsule a member outside the grid, until the next sort. False if there are too many such. */
  loosen(id: number): boolean {
    const findings = rowOf(id) + field.FINDINGS;
    if (this.ints[findings] !== 0) return true;
    if (this.looseCount === MAX_LOOSE) return false;
    this.ints[findings] = field.QUEUED;
    this.members[this.looseCount++] = id;
    return true;
  }

  /** Lists the members that a capsule touches, deepest first and then by id. Returns how many there are. */
  listTouching(query: PlacedCapsule): number {
    this.write(QUERY, query);
    return this.kernel.listTouching(query.ignore, this.looseCount);
  }

  /** Lists the members that a capsule enters by its `motion` within a span of the last tick, the earliest first. */
  listEntered(query: PlacedCapsule, span: TickSpan): number {
    this.write(QUERY, query);
    return this.kernel.listEntered(query.ignore, span.from, span.until);
  }

  listed(index: number): number {
    return this.kernel.listedAt(index);
  }

  /** Sets `hit` to the contact of a capsule with a member. `hit.distance` is the gap between the two. */
  findContact(query: PlacedCapsule, id: number, hit: Hit): void {
    this.write(QUERY, query);
    this.kernel.measureContact(id);
    this.readContact(id, hit);
  }

  /**
   * Sets `hit` to the entry into a member that `listEntered` has just listed.
   * The point is on the member where the tick left it.
   */
  findEntry(id: number, hit: Hit): void {
    this.kernel.measureEntry(id);
    this.readContact(id, hit);
  }

  /** Whether a member stops a capsule along a unit direction. If so, `hit.distance` is how far the capsule got. */
  cast(query: PlacedCapsule, { x, y, z }: Vec3, maxDistance: number, hit: Hit): boolean {
    this.write(QUERY, query);
    const distance = this.kernel.castAtAgents(query.ignore, this.looseCount, x, y, z, maxDistance);
    if (distance < 0) return false;
    this.readContact(this.listed(0), hit);
    hit.distance = distance;
    return true;
  }

  private readContact(id: number, hit: Hit): void {
    const { floats } = this;
    const { point, normal } = hit;
    point.read(this.doubles, rowOf(id) / 2);
    point.x += floats[field.WISH];
    point.y += floats[field.WISH + 1];
    point.z += floats[field.WISH + 2];
    normal.x = floats[field.SHOVE];
    normal.y = floats[field.SHOVE + 1];
    normal.z = floats[field.SHOVE + 2];
    hit.distance = floats[field.SHOVE + 3];
    hit.entity = id;
    hit.isCharacter = true;
  }

  private writeVector(at: number, v: Vec3): void {
    this.floats[at] = v.x;
    this.floats[at + 1] = v.y;
    this.floats[at + 2] = v.z;
  }
}
