// Draws the characters, with one instanced mesh for each model.
import { query } from 'bitecs';
import { writeInstances } from 'bitecs-character/three';
import * as THREE from 'three';
import { KINDS } from '../rules/enemies';
import type { Game } from '../rules/state';
import { WAVES } from '../rules/waves';
import { bombModel, ENEMY_COLOURS, enemyModel, heroModel } from './models';

const LOOK = { vertexColors: true, flatShading: true };

export function createFigures(game: Game, scene: THREE.Scene) {
  const { world, hero, weapons } = game;
  const time = { value: 0 };
  function add(model: THREE.BufferGeometry, material: THREE.Material, room: number) {
    const mesh = new THREE.InstancedMesh(model, material, room);
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    mesh.castShadow = true;
    scene.add(mesh);
    return mesh;
  }

  const waddling = createWaddle(time);
  const hordes = KINDS.map(({ radius, height }, kind) =>
    add(enemyModel(radius, height, ENEMY_COLOURS[kind]), waddling, Math.max(...WAVES)),
  );
  const bombs = add(bombModel(), new THREE.MeshLambertMaterial(LOOK), 8);
  // The outline is drawn only where something hides the hero, and before the hero can hide it.
  const hidden = new THREE.MeshBasicMaterial({ color: 0x5fd8ff, depthFunc: THREE.GreaterDepth, depthWrite: false });
  const outline = add(heroModel(), hidden, 1);
  const body = add(heroModel(), new THREE.MeshLambertMaterial(LOOK), 1);
  outline.renderOrder = 1;
  body.renderOrder = 2;

  return () => {
    time.value = game.time;
    for (const [kind, mesh] of hordes.entries()) writeInstances(world, mesh, query(world, [KINDS[kind]]));
    for (const mesh of [outline, body]) writeInstances(world, mesh, [hero.eid]);
    writeInstances(world, bombs, [...weapons.bombs]);
  };
}

/** Rocks and bobs each instance in the vertex shader, which costs the processor nothing. */
function createWaddle(time: THREE.IUniform<number>): THREE.Material {
  const material = new THREE.MeshLambertMaterial(LOOK);
  material.onBeforeCompile = (shader) => {
    shader.uniforms.time = time;
    shader.vertexShader = `uniform float time;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `float stride = sin(10.0 * time + float(gl_InstanceID));
      vec3 transformed = position + vec3(0.1 * stride * position.y, 0.12 * abs(stride), 0.0);`,
    );
  };
  return material;
}
