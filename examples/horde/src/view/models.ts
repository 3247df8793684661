// The characters' shapes. Each stands on its origin and faces +Z. An enemy has few triangles, since there are thousands.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export const ENEMY_COLOURS = [0xe8435a, 0x9a55f0, 0x74c93c];

/** A `brightness` above 1 makes the part seem to glow. */
function paint(part: THREE.BufferGeometry, colour: number, brightness = 1): THREE.BufferGeometry {
  const geometry = part.index ? part.toNonIndexed() : part;
  const rgb = new THREE.Color(colour).multiplyScalar(brightness).toArray();
  const colours = Array.from({ length: geometry.attributes.position.count }, () => rgb).flat();
  return geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours, 3));
}

export function enemyModel(radius: number, height: number, colour: number): THREE.BufferGeometry {
  const body = paint(new THREE.IcosahedronGeometry(1.15).scale(1, 0.42, 1).translate(0, 0.42, 0), colour);
  const face = [-1, 1].flatMap((side) => [
    paint(new THREE.TetrahedronGeometry(0.3).scale(1, 0.3, 1).translate(0.36 * side, 0.64, 0.76), 0xffe066, 5),
    paint(new THREE.ConeGeometry(0.26, 0.34, 3, 1, true).translate(0.62 * side, 0.85, 0.1), 0xf0dcc8),
  ]);
  return mergeGeometries([body, ...face]).scale(radius, height, radius);
}

export const heroModel = () =>
  mergeGeometries([
    paint(new THREE.CylinderGeometry(0.3, 0.5, 1.2, 8).translate(0, 0.6, 0), 0x28b8ff, 1.4),
    paint(new THREE.SphereGeometry(0.36, 10, 8).translate(0, 1.46, 0), 0xffffff),
    paint(new THREE.BoxGeometry(0.46, 0.16, 0.2).translate(0, 1.5, 0.28), 0x102040),
    paint(new THREE.BoxGeometry(0.2, 0.22, 1).translate(-0.3, 0.9, 0.55), 0xffb02e),
  ]);

export const bombModel = () => paint(new THREE.IcosahedronGeometry(0.3).translate(0, 0.2, 0), 0xff9020, 4);
