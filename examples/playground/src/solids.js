// Tells the inside of a wall from a room. Collision cannot, since it treats both sides of a triangle alike.
import { DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

/** Metres above the feet from which the rays start. */
const EYE_HEIGHT = 1;
const COMPASS = [new Vector3(1, 0, 0), new Vector3(-1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, 0, -1)];

/** Returns a function that says whether a spot has only the backs of triangles round it. */
export function createSolidTest(geometry) {
  const tree = new MeshBVH(geometry);
  return ([x, y, z]) =>
    COMPASS.every((direction) => {
      const hit = tree.raycastFirst(new Ray(new Vector3(x, y + EYE_HEIGHT, z), direction), DoubleSide);
      return hit !== null && hit.face.normal.dot(direction) > 0;
    });
}
