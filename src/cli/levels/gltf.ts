// Flattens a glTF scene into triangles.
import { type Node, Primitive } from '@gltf-transform/core';
import { mat4, vec3 } from 'gl-matrix';
import { openDocument } from './gltf-document';
import { copiesOf, countCopies, type VertexMatrix } from './gltf-transforms';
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
    name: nameOf(node),
    triangles: copiesOf(node, primitive).flatMap((matrixAt) => placeTriangles(primitive, matrixAt)),
  }));
}

/** Tools such as gltfpack move a mesh to an unnamed child of the node that the artist named. */
function nameOf(node: Node | null): string {
  return node ? node.getName() || node.getMesh()?.getName() || nameOf(node.getParentNode()) : '';
}

const primitivesOf = (node: Node): Primitive[] => node.getMesh()?.listPrimitives().filter(countTriangles) ?? [];

/** The triangles of a primitive. Points and lines have none. */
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

function placeTriangles(primitive: Primitive, matrixAt: VertexMatrix): Triangle[] {
  const positions = primitive.getAttribute('POSITION');
  const indices = primitive.getIndices();
  const vertices: Point[] = [];
  const mirrored: boolean[] = [];

  const placeCorner = (corner: number): number => {
    const index = indices ? indices.getScalar(corner) : corner;
    if (!positions || !(index < positions.getCount()))
      throw new Error(`A triangle uses vertex ${index}, which is missing.`);
    if (vertices[index]) return index;
    const matrix = matrixAt(index);
    vertices[index] = vec3.transformMat4([0, 0, 0], positions.getElement(index, []), matrix) as Point;
    mirrored[index] = mat4.determinant(matrix) < 0;
    return index;
  };
  return Array.from({ length: countTriangles(primitive) }, (_, i) => {
    const corners = cornersOf(primitive.getMode(), i).map(placeCorner);
    const [a, b, c] = corners.map((index) => vertices[index]);
    return mirrored[corners[0]] ? [a, c, b] : [a, b, c];
  });
}
