// The renderer, the light, and a camera that looks down on the hero from the south.
import { raycast } from 'bitecs-character';
import * as THREE from 'three';
import type { Game, Vector } from '../rules/state';

const NIGHT = 0x141a33;
const TO_CAMERA = new THREE.Vector3(0, 25, 19);
const TO_MOON = new THREE.Vector3(-40, 60, 25);
/** Metres over the ground under the cursor at which the mouse aims: low enough for the smallest enemy. */
const AIM_HEIGHT = 0.6;

export function createStage({ world, hero, effects }: Game) {
  const renderer = createRenderer();
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  document.body.prepend(renderer.domElement);

  const camera = new THREE.PerspectiveCamera(50, 1, 1, 200);
  function resize(): void {
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    // An upright phone would otherwise show only a strip of the field.
    camera.zoom = Math.min(Math.sqrt(camera.aspect), 1);
    camera.updateProjectionMatrix();
  }
  addEventListener('resize', resize);
  resize();

  const lantern = new THREE.PointLight(0xffc888, 45, 26, 1.4);
  const scene = new THREE.Scene().add(createMoon(), lantern, new THREE.HemisphereLight(0xa8b4f0, 0x585070, 1.3));
  scene.background = new THREE.Color(NIGHT);
  scene.fog = new THREE.Fog(NIGHT, 34, 90);

  const { RenderPosition } = world.characters;
  const feet = new THREE.Vector3();
  const findFeet = () => feet.set(RenderPosition.x[hero.eid], RenderPosition.y[hero.eid], RenderPosition.z[hero.eid]);
  const focus = findFeet().clone();
  const caster = new THREE.Raycaster();

  function render(seconds: number): void {
    focus.lerp(findFeet(), 1 - Math.exp(-7 * seconds));
    // A blast jolts the camera, which then settles as it follows.
    if (effects.some(({ type }) => type === 'blast')) focus.y -= 0.6;
    lantern.position.copy(feet).y += 4;
    camera.position.addVectors(focus, TO_CAMERA);
    camera.lookAt(focus);
    renderer.render(scene, camera);
  }

  function pick(screenPoint: THREE.Vector2): Vector | null {
    caster.setFromCamera(screenPoint, camera);
    const hit = raycast(world, caster.ray.origin.toArray(), caster.ray.direction.toArray(), camera.far);
    return hit && [hit.point[0], hit.point[1] + AIM_HEIGHT, hit.point[2]];
  }

  return { renderer, scene, render, pick };
}

function createRenderer(): THREE.WebGLRenderer {
  try {
    return new THREE.WebGLRenderer({ antialias: true });
  } catch (cause) {
    throw new Error('The game needs WebGL 2. Turn on graphics acceleration, or try another browser.', { cause });
  }
}

function createMoon(): THREE.DirectionalLight {
  const moon = new THREE.DirectionalLight(0xd0dcff, 1.9);
  moon.position.copy(TO_MOON);
  moon.castShadow = true;
  moon.shadow.mapSize.setScalar(2048);
  moon.shadow.normalBias = 0.08;
  Object.assign(moon.shadow.camera, { left: -68, right: 68, top: 68, bottom: -68, far: 160 });
  return moon;
}
