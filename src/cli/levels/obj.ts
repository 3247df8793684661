import { parseOBJ } from '@thi.ng/geom-io-obj';
import { readLimited } from './files';
import type { Part, Point } from './level';
import { triangulate } from './polygon';

const MAX_MEGABYTES = 200;

/**
 * The parser logs each statement that it does not know, so it gets a comment in place of all but the geometry.
 * It counts lines from 0, hence the extra one.
 */
function geometryOf(text: string): string {
  const lines = text.replace(/\\\r?\n/g, ' ').split(/\r\n?|\n/);
  return ['#', ...lines.map((line) => /^\s*[vfog]\s[^#]*/.exec(line)?.[0] ?? '#')].join('\n');
}

export async function readObj(path: string): Promise<Part[]> {
  const text = new TextDecoder().decode(await readLimited(path, MAX_MEGABYTES));
  // The parser would silently drop the fraction.
  const comma = /^v\s[^#\n]*\d,\d.*/m.exec(text);
  if (comma) throw new Error(`"${comma[0]}" has a decimal comma. Export it with decimal points.`);
  const { vertices, objects } = parseOBJ(geometryOf(text), { normals: false, uvs: false });

  const vertexAt = (index: number): Point => {
    if (Number.isNaN(index)) throw new Error('A face has a corner that is not a number.');
    if (!vertices[index]) throw new Error(`A face uses a vertex that is not among the file's ${vertices.length}.`);
    const vertex = vertices[index] as Point;
    if (!vertex.every(Number.isFinite)) throw new Error(`Vertex ${index + 1} is not three numbers.`);
    return vertex;
  };
  return objects.flatMap((object) =>
    object.groups.map((group) => ({
      name: [object.id, group.id].filter((id) => id && id !== 'default').join(' / '),
      triangles: group.faces.flatMap((face) => triangulate(face.v.map(vertexAt))),
    })),
  );
}
