// Makes a level of a .glb that the user drops on the page or picks.

import { trianglesOf } from 'bitecs-character/three';
import { Box3, LoadingManager, Triangle, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Metres below the level at which whoever has fallen off is put back. */
const FALL = 20;

/** A glTF may name any URL for its buffers and images. Only what is in the file itself is read. */
const embeddedOnly = new LoadingManager().setURLModifier((url) => {
  if (/^(data|blob):/.test(url)) return url;
  throw new Error(`It needs another file, ${url}. Export it as one .glb.`);
});
const loader = new GLTFLoader(embeddedOnly).setDRACOLoader(new DRACOLoader()).setMeshoptDecoder(MeshoptDecoder);

export function onFileChosen(receive) {
  const picker = document.querySelector('#file');
  picker.addEventListener('change', () => {
    if (picker.files.length > 0) receive(picker.files[0]);
    // So that the same file can be picked again, after an edit.
    picker.value = '';
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length > 0) receive(event.dataTransfer.files[0]);
  });
}

export async function loadLevel(file) {
  if ((await file.slice(0, 4).text()) !== 'glTF') throw new Error('It is not a .glb file.');
  const { scene } = await loader.parseAsync(await file.arrayBuffer(), '');
  if (!scene) throw new Error('It has no scene.');
  scene.traverse((child) => {
    child.castShadow = child.receiveShadow = child.isMesh === true;
  });
  const triangles = trianglesOf(scene);
  const bounds = new Box3().setFromArray(triangles.positions);
  return {
    object: scene,
    solid: scene,
    spawn: findSpawn(triangles, bounds),
    bounds,
    spawnCeiling: Infinity,
    fallLimit: bounds.min.y - FALL,
    pools: [],
    ladders: [],
    lifts: [],
    crates: [],
  };
}

/** The middle of a triangle that faces up. One that is large, low and central is most likely to be the ground. */
function findSpawn({ positions, indices }, bounds) {
  const base = bounds.getCenter(new Vector3()).setY(bounds.min.y);
  const triangle = new Triangle();
  const normal = new Vector3();
  const middle = new Vector3();
  let best = { score: 0 };
  for (let i = 0; i < indices.length; i += 3) {
    triangle.a.fromArray(positions, 3 * indices[i]);
    triangle.b.fromArray(positions, 3 * indices[i + 1]);
    triangle.c.fromArray(positions, 3 * indices[i + 2]);
    if (triangle.getNormal(normal).y < Math.SQRT1_2) continue;
    const score = triangle.getArea() / (1 + triangle.getMidpoint(middle).distanceToSquared(base));
    if (score > best.score) best = { score, place: middle.toArray() };
  }
  if (!best.place) throw new Error('It has no floor to stand on. Export it in metres, with Y up.');
  return best.place;
}
