// Where a glTF node puts its mesh: by its ancestors, its instances or its skin.
// Matrices are plain arrays, because gl-matrix's own are single precision.
import type { GLTF, Node, Primitive, Skin } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4 } from 'gl-matrix';

/** The matrix that takes a vertex of a primitive into the scene. */
export type VertexMatrix = (vertex: number) => mat4;

/**
 * Moves a node's matrix to its extras, which the reader leaves alone. The reader would decompose the matrix, which
 * divides by a zero scale and loses any shear.
 */
export const withExactMatrix = ({ matrix, ...node }: GLTF.INode): GLTF.INode => ({ ...node, extras: { matrix } });

function worldMatrixOf(node: Node): mat4 {
  const matrix = mat4.identity([]);
  for (let ancestor: Node | null = node; ancestor; ancestor = ancestor.getParentNode()) {
    mat4.multiply(matrix, (ancestor.getExtras().matrix as mat4 | undefined) ?? ancestor.getMatrix(), matrix);
  }
  return matrix;
}

const instancesOf = (node: Node) => node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
export const countCopies = (node: Node): number => instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;

/** The matrices of each copy of a primitive that a node draws. */
export function copiesOf(node: Node, primitive: Primitive): VertexMatrix[] {
  const skin = node.getSkin();
  if (skin && primitive.getAttribute('JOINTS_0')) return [skinning(skin, primitive)];
  const world = worldMatrixOf(node);
  return Array.from({ length: countCopies(node) }, (_, i) => {
    const matrix = mat4.multiply([], world, instanceMatrix(instancesOf(node), i));
    return () => matrix;
  });
}

function instanceMatrix(instances: InstancedMesh | null, i: number): mat4 {
  const read = (name: string, usual: number[]): number[] => instances?.getAttribute(name)?.getElement(i, []) ?? usual;
  return mat4.fromRotationTranslationScale(
    [],
    read('ROTATION', [0, 0, 0, 1]),
    read('TRANSLATION', [0, 0, 0]),
    read('SCALE', [1, 1, 1]),
  );
}

/** Linear blend skinning. By glTF's rules only the joints place a skinned mesh, and its own node does not. */
function skinning(skin: Skin, primitive: Primitive): VertexMatrix {
  const jointMatrices = skin.listJoints().map((joint, i) => {
    const inverseBind = skin.getInverseBindMatrices()?.getElement(i, []) ?? mat4.identity([]);
    return mat4.multiply([], worldMatrixOf(joint), inverseBind);
  });
  const sets = primitive.listSemantics().filter((semantic) => semantic.startsWith('JOINTS_'));
  return (vertex) => {
    const read = (semantic: string): number[] => primitive.getAttribute(semantic)?.getElement(vertex, []) ?? [];
    const joints = sets.flatMap(read);
    const weights = sets.flatMap((semantic) => read(semantic.replace('JOINTS', 'WEIGHTS')));
    if (weights.length !== joints.length) throw new Error('A skinned mesh has joints without weights.');
    const blended = new Array<number>(16).fill(0);
    joints.forEach((joint, i) => {
      if (weights[i] === 0) return;
      if (!jointMatrices[joint]) throw new Error(`A vertex uses joint ${joint}, which is missing.`);
      mat4.multiplyScalarAndAdd(blended, blended, jointMatrices[joint], weights[i]);
    });
    return blended;
  };
}
