// Flattens a glTF scene into triangles.
import { type Node, Primitive } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4, vec3 } from 'gl-matrix';
import { openDocument } from './gltf-document';
import { checkTriangleCount, type Part, type Point, type Triangle } from './level';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export async function readGltf(path: string): Promise<Part[]> {
  const root = (await openDocument(path)).getRoot();
  const nodes: Node[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => nodes.push(node));
  const drawn = nodes.flatMap((node) => primitivesOf(node).map((primitive) => ({ node, primitive })));

  // Count first: instancing lets a small file hold any number.
  checkTriangleCount(
    drawn.reduce((sum, { node, primitive }) => sum + countCopies(node) * countTriangles(primitive), 0),
  );
  return drawn.map(({ node, primitive }) => ({
    name: node.getName() || (node.getMesh()?.getName() ?? ''),
    triangles: matricesOf(node).flatMap((matrix) => placeTriangles(primitive, matrix)),
  }));
}

const primitivesOf = (node: Node): Primitive[] => node.getMesh()?.listPrimitives().filter(countTriangles) ?? [];
const instancesOf = (node: Node) => node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
const countCopies = (node: Node): number => instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;

/** Points and lines have none. */
function countTriangles(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const corners = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(corners - 2, 0) : 0;
}

function cornersOf(mode: number, i: number): number[] {
  if (mode === TRIANGLE_FAN) return [0, i + 1, i + 2];
  if (mode === TRIANGLE_STRIP) return i % 2 ? [i + 1, i, i + 2] : [i, i + 1, i + 2];
  return [3 * i, 3 * i + 1, 3 * i + 2];
}

function matricesOf(node: Node): mat4[] {
  const instances = instancesOf(node);
  const world = node.getWorldMatrix();
  return Array.from({ length: countCopies(node) }, (_, i) => {
    const read = (name: string, usual: number[]): number[] => instances?.getAttribute(name)?.getElement(i, []) ?? usual;
    // A plain array, because gl-matrix's own are single precision.
    const matrix: number[] = [];
    mat4.fromRotationTranslationScale(
      matrix,
      read('ROTATION', [0, 0, 0, 1]),
      read('TRANSLATION', [0, 0, 0]),
      read('SCALE', [1, 1, 1]),
    );
    return mat4.multiply(matrix, world, matrix);
  });
}

function placeTriangles(primitive: Primitive, matrix: mat4): Triangle[] {
  const positions = primitive.getAttribute('POSITION');
  const indices = primitive.getIndices();
  const mirrored = mat4.determinant(matrix) < 0;
  const vertices: Point[] = [];

  const vertexAt = (corner: number): Point => {
    const index = indices ? indices.getScalar(corner) : corner;
    if (!positions || !(index < positions.getCount()))
      throw new Error(`A triangle uses vertex ${index}, which is missing.`);
    vertices[index] ??= vec3.transformMat4([0, 0, 0], positions.getElement(index, []), matrix) as Point;
    return vertices[index];
  };
  return Array.from({ length: countTriangles(primitive) }, (_, i) => {
    const [a, b, c] = cornersOf(primitive.getMode(), i).map(vertexAt);
    return mirrored ? [a, c, b] : [a, b, c];
  });
}
