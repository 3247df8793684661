// The renderer, the sky and the light.
import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  NeutralToneMapping,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';

const SKY = 0xc4e2f5;
const TO_SUN = new Vector3(45, 60, -30);
/** Metres round the player within which shadows fall. */
const SHADOW_REACH = 48;
const SHADOW_TEXELS = 2048;

export function createStage(canvas) {
  const renderer = createRenderer(canvas);
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.toneMapping = NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  const resize = () => renderer.setSize(innerWidth, innerHeight, false);
  addEventListener('resize', resize);
  resize();

  const sun = createSun();
  const scene = new Scene().add(sun, sun.target, new HemisphereLight(0xcfe4ff, 0xd8c4a8, 2));
  scene.background = new Color(SKY);
  scene.fog = new Fog(SKY, 45, 260);

  return {
    renderer,
    scene,
    render(camera, focus) {
      aimSun(sun, focus);
      camera.aspect = innerWidth / innerHeight;
      camera.updateProjectionMatrix();
      renderer.render(scene, camera);
    },
  };
}

function createRenderer(canvas) {
  try {
    return new WebGLRenderer({ canvas, antialias: true });
  } catch (cause) {
    throw new Error('It needs WebGL 2. Turn on graphics acceleration in this browser, or try another.', { cause });
  }
}

function createSun() {
  const sun = new DirectionalLight(0xfff0d8, 2.1);
  sun.castShadow = true;
  sun.position.copy(TO_SUN);
  sun.lookAt(0, 0, 0);
  sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
  sun.shadow.normalBias = 0.06;
  Object.assign(sun.shadow.camera, {
    left: -SHADOW_REACH,
    right: SHADOW_REACH,
    top: SHADOW_REACH,
    bottom: -SHADOW_REACH,
    far: 200,
  });
  return sun;
}

/** It follows in whole texels of the shadow map, or the edges of shadows would crawl. */
function aimSun({ position, quaternion, target }, focus) {
  const texel = (2 * SHADOW_REACH) / SHADOW_TEXELS;
  const seen = target.position.copy(focus).applyQuaternion(quaternion.clone().invert());
  seen.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(quaternion);
  position.copy(target.position).add(TO_SUN);
}

/** Frees what the GPU holds for an object. three uploads again whatever is drawn afterwards. */
export function release(object) {
  object.traverse((child) => {
    if (child.isInstancedMesh) child.dispose();
    child.geometry?.dispose();
    for (const material of [child.material ?? []].flat()) {
      for (const value of Object.values(material)) if (value?.isTexture) value.dispose();
      material.dispose();
    }
  });
}
