// The colliders of one world, and the kernel memory that holds them.

import { Frame } from '../math/frame';
import { Quat } from '../math/quat';
import { asV8Constants } from '../math/v8-constants';
import { Vec3 } from '../math/vec3';
import { Agents } from './agents';
import { instantiate, type Kernel } from './instance';
import { type KernelViews, Probe } from './probe';
import * as field from './query-layout';
import { QuerySlots } from './query-slots';
import type { Bounds } from './shapes';
import { anchorOf, countTriangles, isClosed, type Triangles } from './triangles';

/** Triangles that have been built into a tree. Any number of colliders can share them. */
export interface Mesh {
  readonly address: number;
  /** Where the stored vertices are measured from. */
  readonly anchor: Vec3;
  /** Whether the triangles enclose a space. */
  readonly closed: boolean;
  readonly triangles: number;
  readonly hasMaterials: boolean;
  /** How many colliders and `SharedMesh`es hold the mesh. The last to let go frees it. */
  users: number;
}

export interface Geometry {
  readonly kind: typeof field.MESH | typeof field.BOX | typeof field.CYLINDER;
  readonly mesh: Mesh | null;
  /** A mesh's scale, or the half size of a solid's core. */
  readonly size: Vec3;
  /** How far a solid's surface is from its core. */
  readonly rounding: number;
}

export class Pose {
  readonly position = new Vec3();
  readonly rotation = new Quat();
  /** Radians by which the collider has turned since the pose before. */
  spin = 0;

  copy(pose: Pose): void {
    this.position.copy(pose.position);
    this.rotation.copy(pose.rotation);
  }
}

interface Membership {
  readonly entity: number;
  readonly group: number;
  readonly layers: number;
  /** The collider's own `minWalkableNormalY`, or a negative number to use each character's. */
  readonly minWalkableNormalY: number;
  readonly material: number;
  readonly oneWay: boolean;
}

/** What another thread needs to query the same level. */
export interface KernelLink {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly caches: number;
  readonly level: number;
  readonly crowd: number;
  /** One more than the highest entity that has a cache and an agent. */
  readonly rows: number;
  readonly scratch: number;
}

/** Points one thread's instance of the kernel at a level, and views its memory. */
export function attach(
  kernel: Kernel,
  owner: symbol,
  { memory, caches, crowd, level, rows, scratch }: KernelLink,
): KernelViews {
  kernel.useCaches(caches);
  kernel.useLevel(level);
  kernel.useCrowd(crowd, rows);
  kernel.useScratch(scratch);
  return {
    slots: asV8Constants('query slots', owner, new QuerySlots(memory.buffer, scratch)),
    agents: asV8Constants('agents', owner, new Agents(kernel, memory.buffer, rows)),
  };
}

const basis = new Frame();
const origin = new Vec3();

export class Level {
  /** Stands for the world, as the owner of constants. */
  readonly owner = Symbol();
  private readonly kernel: Kernel;
  private readonly memory: WebAssembly.Memory;
  private readonly own: KernelLink;
  private views: KernelViews;
  private readonly probes: Probe[] = [];

  /**
   * Entities below `rows` have a cache and an agent.
   * `sharedBytes` makes the memory shared, with that much room for colliders.
   */
  constructor(
    rows: number,
    private readonly sharedBytes: number | null = null,
  ) {
    const { kernel, module, memory } = instantiate(rows, sharedBytes);
    this.kernel = kernel;
    this.memory = memory;
    const [caches, crowd, level] = [kernel.createCaches(rows), kernel.createCrowd(rows), kernel.createLevel()];
    this.own = { module, memory, caches, crowd, level, rows, scratch: kernel.createScratch() >>> 0 };
    this.views = attach(kernel, this.owner, this.own);
  }

  get bytes(): number {
    return this.memory.buffer.byteLength;
  }

  link(): KernelLink {
    return { ...this.own, scratch: this.allocating(() => this.kernel.createScratch()) >>> 0 };
  }

  createProbe(): Probe {
    const probe = new Probe(this.kernel, this.views);
    this.probes.push(probe);
    return probe;
  }

  /** Builds at least one triangle, whose indices are in range. The caller is the mesh's first user. */
  buildMesh(triangles: Triangles): Mesh {
    const { positions, indices, materials } = triangles;
    const count = countTriangles(triangles);
    const anchor = anchorOf(triangles);
    const input = this.allocating(() => this.kernel.allocate((positions.length + count * 4) * 4)) >>> 0;
    try {
      const vertices = new Float32Array(this.memory.buffer, input, positions.length);
      const corners = new Uint32Array(this.memory.buffer, input + vertices.byteLength, count * 3);
      for (let i = 0; i < vertices.length; i++) vertices[i] = positions[i] - anchor[i % 3];
      for (let i = 0; i < corners.length; i++) corners[i] = indices ? indices[i] : i;
      const perTriangle = new Int32Array(this.memory.buffer, corners.byteOffset + corners.byteLength, count);
      if (materials) perTriangle.set(materials);
      else perTriangle.fill(0);
      const address = this.allocating(() =>
        this.kernel.buildMesh(input, corners.byteOffset, perTriangle.byteOffset, count),
      );
      return {
        address,
        anchor: new Vec3().from(anchor),
        triangles: count,
        hasMaterials: materials !== undefined,
        closed: isClosed(triangles),
        users: 1,
      };
    } finally {
      this.kernel.free(input);
    }
  }

  /** A mesh's triangles, in an order of the kernel's: three numbers a corner, three corners a triangle. */
  readMesh({ address, triangles, anchor }: Mesh): Float64Array {
    const origin = anchor.toArray();
    return Float64Array.from(
      { length: 9 * triangles },
      (_, i) => origin[i % 3] + this.kernel.meshCoordinate(address, i),
    );
  }

  releaseMesh(mesh: Mesh): void {
    if (--mesh.users === 0) this.kernel.freeMesh(mesh.address);
  }

  /** Returns a handle. A mesh must outlive its colliders. */
  addCollider(geometry: Geometry, pose: Pose, membership: Membership): number {
    const { entity, group, layers, minWalkableNormalY, material, oneWay } = membership;
    this.writePose(geometry, pose);
    geometry.size.write(this.views.slots.pose, field.SIZE);
    this.views.slots.pose[field.ROUNDING] = geometry.rounding;
    this.views.slots.pose[field.OWN_WALKABLE_NORMAL_Y] = minWalkableNormalY;
    this.views.slots.pose[field.OWN_MATERIAL] = material;
    this.views.slots.pose[field.TRAITS] =
      (oneWay ? field.ONE_WAY : 0) | (geometry.mesh?.hasMaterials ? field.TRIANGLE_MATERIALS : 0);
    return this.allocating(() =>
      this.kernel.addCollider(geometry.kind, geometry.mesh?.address ?? 0, group, entity, layers),
    );
  }

  /**
   * Gives a new pose to a collider that is not static.
   * The tree frees a node before it takes one, so the memory cannot grow.
   */
  moveCollider(handle: number, geometry: Geometry, pose: Pose): void {
    this.writePose(geometry, pose);
    this.kernel.moveCollider(handle);
  }

  removeCollider(handle: number): void {
    this.kernel.removeCollider(handle);
  }

  /** Finds the box round all that a collider passed through in its last move. */
  findSweptBounds(handle: number, out: Bounds): void {
    this.kernel.findSweptBounds(handle);
    this.views.slots.readBounds(out);
  }

  private writePose({ mesh, size }: Geometry, pose: Pose): void {
    const fields = this.views.slots.pose;
    basis.rotation.copy(pose.rotation);
    basis.update();
    origin.clear();
    if (mesh) {
      origin.x = mesh.anchor.x * size.x;
      origin.y = mesh.anchor.y * size.y;
      origin.z = mesh.anchor.z * size.z;
      basis.toWorld(origin);
    }
    origin.add(pose.position);
    origin.write(fields, field.POSITION);
    basis.across.write(fields, field.BASIS);
    basis.up.write(fields, field.BASIS + 3);
    basis.ahead.write(fields, field.BASIS + 6);
    fields[field.SPIN] = pose.spin;
  }

  /** Runs a kernel call that allocates. Renews the views if the memory has grown, and throws if the memory is full. */
  private allocating(call: () => number): number {
    try {
      return call();
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      const room =
        this.sharedBytes === null ? 'the 4 GB that WebAssembly can address' : `maxLevelBytes, ${this.sharedBytes}`;
      throw new RangeError(`The level's colliders do not fit in ${room}.`, { cause });
    } finally {
      if (this.views.slots.pose.length === 0) {
        this.views = attach(this.kernel, this.owner, this.own);
        for (const probe of this.probes) Object.assign(probe, this.views);
      }
    }
  }
}
