import { parseOBJ } from '@thi.ng/geom-io-obj';
import { readLimited } from './files';
import type { Part, Point } from './level';
import { geometryOf } from './obj-statements';
import { triangulate } from './polygon';

const MAX_MEGABYTES = 200;

export async function readObj(path: string): Promise<Part[]> {
  const text = new TextDecoder().decode(await readLimited(path, MAX_MEGABYTES));
  const { vertices, objects } = parseOBJ(geometryOf(text), { normals: false, uvs: false });

  const vertexAt = (index: number): Point => {
    if (!vertices[index]) throw new Error(`A face uses a vertex that is not among the file's ${vertices.length}.`);
    return vertices[index] as Point;
  };
  return objects.flatMap((object) =>
    object.groups.map((group) => ({
      name: [object.id, group.id]
        .filter((id) => id && id !== 'default')
        .map(decodeURIComponent)
        .join(' / '),
      triangles: group.faces.flatMap((face) => triangulate(face.v.map(vertexAt))),
    })),
  );
}
