// Makes a level of a .glb that the user drops on the page or picks.
import { LoadingManager } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { levelOf } from './scene-level.js';

/** A .glb begins with three words: its signature, its version and its length. */
const HEADER_BYTES = 12;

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
  await checkHeader(file);
  const { scene } = await loader.parseAsync(await file.arrayBuffer(), '').catch(explainFailure);
  if (!scene) throw new Error('It has no scene.');
  return levelOf(scene);
}

async function checkHeader(file) {
  if ((await file.slice(0, 4).text()) !== 'glTF') throw new Error('It is not a .glb file.');
  const header = new DataView(await file.slice(0, HEADER_BYTES).arrayBuffer());
  if (file.size < HEADER_BYTES || file.size < header.getUint32(8, true))
    throw new Error(`It is cut off after ${file.size.toLocaleString('en')} bytes. Export or download it again.`);
}

/** The loader checks little, so damage shows as one of JavaScript's own errors. */
function explainFailure(cause) {
  if (![RangeError, SyntaxError, TypeError].some((type) => cause instanceof type)) throw cause;
  throw new Error('It is damaged. Export or download it again.', { cause });
}
