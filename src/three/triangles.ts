// Flattens a tree of three.js objects into one list of triangles.
import {
  type BatchedMesh,
  type BufferGeometry,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type Object3D,
  Vector3,
} from 'three';

/** Says whether a mesh is solid. */
export type MeshFilter = (mesh: Mesh) => boolean;

export interface ObjectTriangles {
  positions: Float64Array;
  indices: Uint32Array;
}

/** One drawing of a mesh. An instanced mesh has many. */
interface Copy {
  mesh: Mesh;
  matrix: Matrix4;
}

/** These mark the add-ons of three.js that are meshes, and yet no surface in the level. */
const EFFECT_FLAGS = ['isLensflare', 'isLensflareMesh', 'isImpostor', 'isShadowMesh', 'isSky', 'isSkyMesh'];

const vertex = new Vector3();

/** The triangles of every mesh in and under an object, hidden or not, in the world's coordinates. */
export function trianglesOf(object: Object3D, filter?: MeshFilter): ObjectTriangles {
  if (!object?.isObject3D) throw new TypeError('The object must be a three.js Object3D. For a glTF, give its scene.');
  if (filter !== undefined && typeof filter !== 'function') throw new TypeError('filter must be a function.');
  object.updateWorldMatrix(true, false);
  // Only `updateMatrixWorld` brings a skinned mesh's bind matrix up to date.
  object.updateMatrixWorld(true);
  const copies = meshesIn(object)
    .filter((mesh) => !filter || filter(mesh))
    .flatMap(copiesOf);
  return merge(copies);
}

function meshesIn(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  object.traverse((child) => {
    const mesh = child as Mesh;
    if (mesh.isMesh && mesh.geometry.hasAttribute('position') && !isPlacedByShader(mesh)) meshes.push(mesh);
  });
  return meshes;
}

/** Whether the geometry is only a template that is drawn somewhere else, as a `Line2`'s is for each segment. */
function isPlacedByShader(mesh: Mesh): boolean {
  if (EFFECT_FLAGS.some((flag) => flag in mesh)) return true;
  return 'isInstancedBufferGeometry' in mesh.geometry && !(mesh as InstancedMesh).isInstancedMesh;
}

function copiesOf(mesh: Mesh): Copy[] {
  if ((mesh as BatchedMesh).isBatchedMesh)
    throw new TypeError(`"${mesh.name}" is a BatchedMesh, which cannot be read. Leave it out with a filter.`);
  const instanced = mesh as InstancedMesh;
  if (!instanced.isInstancedMesh) return [{ mesh, matrix: mesh.matrixWorld }];
  return Array.from({ length: instanced.count }, (_, i) => {
    const matrix = new Matrix4();
    instanced.getMatrixAt(i, matrix);
    return { mesh, matrix: matrix.premultiply(mesh.matrixWorld) };
  });
}

/** How many corners are drawn, in whole triangles. */
function countCorners({ index, attributes, drawRange }: BufferGeometry): number {
  const drawn = Math.min((index ?? attributes.position).count - drawRange.start, drawRange.count);
  return Math.max(drawn - (drawn % 3), 0);
}

const countVertices = ({ attributes }: BufferGeometry): number => attributes.position.count;

function merge(copies: Copy[]): ObjectTriangles {
  const total = (count: (geometry: BufferGeometry) => number): number =>
    copies.reduce((sum, { mesh }) => sum + count(mesh.geometry), 0);
  const positions = new Float64Array(3 * total(countVertices));
  const indices = new Uint32Array(total(countCorners));
  let vertices = 0;
  let corners = 0;
  for (const copy of copies) {
    writeVertices(copy, positions.subarray(3 * vertices));
    writeCorners(copy, indices.subarray(corners), vertices);
    vertices += countVertices(copy.mesh.geometry);
    corners += countCorners(copy.mesh.geometry);
  }
  return { positions, indices };
}

/** three's own accessor knows about interleaving, quantisation, morphs and skins. */
function writeVertices({ mesh, matrix }: Copy, positions: Float64Array): void {
  for (let i = 0, count = countVertices(mesh.geometry); i < count; i++)
    mesh
      .getVertexPosition(i, vertex)
      .applyMatrix4(matrix)
      .toArray(positions, 3 * i);
}

function writeCorners({ mesh, matrix }: Copy, indices: Uint32Array, firstVertex: number): void {
  const { index, drawRange } = mesh.geometry;
  const vertices = countVertices(mesh.geometry);
  // A mirror turns triangles inside out, and reading each one backwards undoes that.
  const mirrored = matrix.determinant() < 0;
  for (let i = 0, count = countCorners(mesh.geometry); i < count; i++) {
    const corner = drawRange.start + (mirrored ? i + 2 - 2 * (i % 3) : i);
    const own = index ? index.getX(corner) : corner;
    // Once merged, such an index would silently name a vertex of the next mesh.
    if (own >= vertices) throw new RangeError(`"${mesh.name}" uses vertex ${own}, and has only ${vertices}.`);
    indices[i] = firstVertex + own;
  }
}
