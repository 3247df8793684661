// Draws the level, the door, its plate and the lift.
import { getColliderPose } from 'bitecs-character';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { type Box, DOOR, LEVEL, LIFT, PLATE } from '../rules/level';
import type { Game } from '../rules/state';

const COLOURS: Record<keyof typeof LEVEL, number> = {
  ground: 0x5d6a70,
  walls: 0x6a6f84,
  keep: 0x9a98a4,
  stairs: 0xa5a3b0,
  pillars: 0x8b8fa6,
  crates: 0xa87848,
};
const AMBER = 0xffb02e;
const TEAL = 0x2ee6d0;
/** Metres across the texture, which has 8 by 8 flagstones. */
const PAVING_SIZE = 16;

export function createScenery({ world, machines }: Game, scene: THREE.Scene) {
  const map = createPaving();
  function add(geometry: THREE.BufferGeometry, look: THREE.MeshLambertMaterialParameters) {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map, ...look }));
    mesh.castShadow = mesh.receiveShadow = true;
    scene.add(mesh);
    return mesh;
  }
  const glowing = (color: number) => ({ color, emissive: color, emissiveIntensity: 0.35 });

  for (const [part, boxes] of Object.entries(LEVEL)) {
    add(mergeGeometries(boxes.map(shapeOf)), { color: COLOURS[part as keyof typeof LEVEL] });
  }
  for (const [x, y, z] of LEVEL.pillars.map(({ position }) => position)) {
    add(new THREE.OctahedronGeometry(0.6).scale(1, 1.6, 1).translate(x, 2 * y + 1.2, z), glowing(TEAL));
  }
  const plate = add(shapeOf(PLATE), glowing(AMBER));
  const door = add(shapeOf(DOOR).center(), glowing(AMBER));
  const lift = add(shapeOf(LIFT).center(), glowing(TEAL));

  return () => {
    door.position.fromArray(getColliderPose(world, machines.door).position);
    lift.position.fromArray(getColliderPose(world, machines.lift).position);
    plate.material.emissiveIntensity = machines.isShut ? 1.5 : 0.2;
  };
}

/** A box whose texture has the same scale on every face. */
function shapeOf({ box, position }: Box): THREE.BufferGeometry {
  const geometry = new THREE.BoxGeometry(...box).translate(...position);
  const { position: corners, normal, uv } = geometry.attributes;
  for (let i = 0; i < uv.count; i++) {
    const across = normal.getX(i) ? corners.getZ(i) : corners.getX(i);
    const up = normal.getY(i) ? corners.getZ(i) : 2 * corners.getY(i);
    uv.setXY(i, across / PAVING_SIZE, up / PAVING_SIZE);
  }
  return geometry;
}

function createPaving(): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 512, height: 512 });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.fillStyle = '#b4b4b4';
  pen.fillRect(0, 0, 512, 512);
  for (let stone = 0; stone < 64; stone++) {
    pen.fillStyle = `hsl(0 0% ${THREE.MathUtils.randInt(86, 100)}%)`;
    pen.fillRect(64 * (stone % 8) + 1, 64 * Math.floor(stone / 8) + 1, 62, 62);
  }
  const texture = new THREE.CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.anisotropy = 4;
  return texture;
}
