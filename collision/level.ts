// The colliders of one world, and the kernel memory that holds them.
import { mat3, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { BASIS, POSITION, SLOTS } from './exchange';
import { instantiate, type Kernel } from './instance';
import { Probe } from './probe';
import { anchorOf, countTriangles, type Triangles } from './triangles';

/** Triangles that have been built into a tree. Any number of colliders can share them. */
export interface Mesh {
  readonly address: number;
  /** Where the stored vertices are measured from. */
  readonly anchor: ReadonlyVec3;
  /** It is freed when the last of its users lets go. */
  users: number;
}

export interface Pose {
  readonly position: ReadonlyVec3;
  /** Of unit length. */
  readonly rotation: ReadonlyQuat;
}

export class Level {
  readonly probe: Probe;
  /** Changes whenever a collider comes or goes. Never zero. */
  version: number;

  private readonly kernel: Kernel;
  private readonly memory: WebAssembly.Memory;
  private readonly exchange: number;

  /** `caches` is how many probes can keep a cache, numbered from zero. */
  constructor(caches: number) {
    ({ kernel: this.kernel, memory: this.memory } = instantiate(caches));
    this.kernel.createCaches(caches);
    this.kernel.createLevel();
    this.exchange = this.kernel.createScratch() >>> 0;
    this.probe = new Probe(this.kernel, this.viewExchange());
    this.version = this.kernel.levelVersion();
  }

  get bytes(): number {
    return this.memory.buffer.byteLength;
  }

  /** Builds at least one triangle, whose indices are in range. The caller is the mesh's first user. */
  buildMesh(triangles: Triangles): Mesh {
    const { positions, indices } = triangles;
    const count = countTriangles(triangles);
    const anchor = anchorOf(triangles);
    const input = this.allocating(() => this.kernel.allocate((positions.length + count * 3) * 4)) >>> 0;
    try {
      const vertices = new Float32Array(this.memory.buffer, input, positions.length);
      const corners = new Uint32Array(this.memory.buffer, input + vertices.byteLength, count * 3);
      for (let i = 0; i < vertices.length; i++) vertices[i] = positions[i] - anchor[i % 3];
      for (let i = 0; i < corners.length; i++) corners[i] = indices ? indices[i] : i;
      return {
        address: this.allocating(() => this.kernel.buildMesh(input, corners.byteOffset, count)),
        anchor,
        users: 1,
      };
    } finally {
      this.kernel.free(input);
    }
  }

  releaseMesh(mesh: Mesh): void {
    if (--mesh.users === 0) this.kernel.free(mesh.address);
  }

  /** Returns a handle for `removeCollider`. The mesh must outlive the collider. */
  addCollider(mesh: Mesh, { position, rotation }: Pose, entity: number, layers: number): number {
    const basis = mat3.fromQuat(this.probe.slots.subarray(BASIS, BASIS + 9), rotation);
    const origin = this.probe.slots.subarray(POSITION, POSITION + 3);
    vec3.add(origin, vec3.transformMat3(origin, mesh.anchor, basis), position);
    const collider = this.allocating(() => this.kernel.addCollider(mesh.address, entity, layers));
    this.version = this.kernel.levelVersion();
    return collider;
  }

  removeCollider(collider: number): void {
    this.kernel.removeCollider(collider);
    this.version = this.kernel.levelVersion();
  }

  /** Runs a kernel call that may grow the memory, which detaches every view of it, or find it full. */
  private allocating(call: () => number): number {
    try {
      return call();
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      throw new RangeError("The level's colliders do not fit in the 4 GB that WebAssembly can address.", { cause });
    } finally {
      if (this.probe.slots.length === 0) this.probe.slots = this.viewExchange();
    }
  }

  private viewExchange(): Float64Array {
    return new Float64Array(this.memory.buffer, this.exchange, SLOTS);
  }
}
