// The model of a character: a capsule with a visor that shows which way it faces.
import {
  BoxGeometry,
  CapsuleGeometry,
  DynamicDrawUsage,
  InstancedMesh,
  MeshLambertMaterial,
  SphereGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { paint } from './shapes.js';

export const FIGURE = { radius: 0.35, height: 1.8 };
/** Metres: the default profile's, which the crowd keeps. */
export const STEP_HEIGHT = 0.45;

export function createFigures(room, sides) {
  const { radius, height } = FIGURE;
  const body = new CapsuleGeometry(radius, height - 2 * radius, Math.ceil(sides / 3), sides).translate(
    0,
    height / 2,
    0,
  );
  const visor = new SphereGeometry(0.27, sides, sides / 2).scale(1, 0.6, 0.85).translate(0, 1.4, 0.18);
  const pack = new BoxGeometry(0.4, 0.5, 0.2).translate(0, 1, -0.32);
  const geometry = mergeGeometries([paint(body, 0xffffff), paint(visor, 0x404858), paint(pack, 0xb0b0b0)]);
  const mesh = new InstancedMesh(geometry, new MeshLambertMaterial({ vertexColors: true }), room);
  mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}
