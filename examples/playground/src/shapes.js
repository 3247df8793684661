// Coloured pieces of geometry, and the mesh that draws many of them at once.
import {
  BoxGeometry,
  BufferAttribute,
  Color,
  DataTexture,
  LinearMipmapLinearFilter,
  Mesh,
  MeshLambertMaterial,
  RepeatWrapping,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Metres across a pair of tiles. */
const PATTERN = 4;
const TEXELS = 64;
const tiles = createTiles();

export function paint(geometry, colour) {
  const rgb = new Color(colour).toArray();
  const colours = Float32Array.from(geometry.attributes.position.array, (_, i) => rgb[i % 3]);
  return geometry.setAttribute('color', new BufferAttribute(colours, 3));
}

/** A box between two corners. */
export function block([x0, y0, z0], [x1, y1, z1], colour) {
  const box = new BoxGeometry(x1 - x0, y1 - y0, z1 - z0);
  return paint(box.translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2), colour);
}

/** A block whose top rises along +Z from nothing. */
export function ramp(min, max, colour) {
  const geometry = block(min, max, colour);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) if (position.getZ(i) < (min[2] + max[2]) / 2) position.setY(i, min[1]);
  return geometry;
}

/** Steps of about 20 cm that rise along +Z. */
export function stairs([x0, y0, z0], [x1, y1, z1], colour) {
  const count = Math.round((y1 - y0) / 0.2);
  const [rise, run] = [(y1 - y0) / count, (z1 - z0) / count];
  return Array.from({ length: count }, (_, i) =>
    block([x0, y0, z0 + i * run], [x1, y0 + (i + 1) * rise, z0 + (i + 1) * run], colour),
  );
}

export function meshOf(parts) {
  const geometry = mergeGeometries(parts).toNonIndexed();
  geometry.computeVertexNormals();
  layTiles(geometry);
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true, map: tiles }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Tiles of one size on every floor show speed and scale. Walls stay plain. */
function layTiles({ attributes: { position, normal, uv } }) {
  for (let i = 0; i < uv.count; i++) {
    if (normal.getY(i) > 0.5) uv.setXY(i, position.getX(i) / PATTERN, position.getZ(i) / PATTERN);
    else uv.setXY(i, 0.25, 0.25);
  }
}

function createTiles() {
  const isDark = (texel) => texel % TEXELS < TEXELS / 2 !== texel < TEXELS ** 2 / 2;
  const data = Uint8Array.from({ length: 4 * TEXELS ** 2 }, (_, i) => (isDark(i >> 2) ? 232 : 255));
  return Object.assign(new DataTexture(data, TEXELS, TEXELS), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    needsUpdate: true,
  });
}
