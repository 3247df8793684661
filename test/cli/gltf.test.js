import { join } from 'node:path';
import { Document, Logger, NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { expect, test } from 'vitest';
import { canonical, folder, load, read, save } from './files';

await MeshoptEncoder.ready;
const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });

const CORNERS = [
  [0, 0, 0],
  [0, 0, 4],
  [4, 1, 4],
  [4, 0, 0],
];
const [a, b, c, d] = CORNERS;
const TWIN = [
  [a, b, c],
  [a, c, d],
];
const floats = (points) => new Float32Array(points.flat());

function build({ positions = floats(CORNERS), indices = [0, 1, 2, 0, 2, 3], mode = 4 } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const position = accessor('VEC3', positions);
  const primitive = document.createPrimitive().setMode(mode).setAttribute('POSITION', position);
  if (indices) primitive.setIndices(accessor('SCALAR', new Uint16Array(indices)));
  const node = document.createNode('floor').setMesh(document.createMesh().addPrimitive(primitive));
  const scene = document.createScene().addChild(node);
  return { document, accessor, position, primitive, node, scene };
}

function instance({ document, accessor, node }, translations) {
  const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  node.setExtension('EXT_mesh_gpu_instancing', instances.setAttribute('TRANSLATION', accessor('VEC3', translations)));
}

function quantised() {
  const built = build({ positions: Int16Array.from(CORNERS.flat(), (metres) => Math.round((metres / 4) * 32767)) });
  built.document.createExtension(KHRMeshQuantization).setRequired(true);
  built.position.setNormalized(true);
  built.node.setScale([4, 4, 4]);
  return built;
}

/** One joint ends up 2 m below its bind pose and the other 6 m above, so weights of 3 to 1 move nothing. */
function skinned() {
  const built = build();
  const { document, accessor, primitive, node, scene } = built;
  const joints = [1, 9].map((y) => document.createNode().setTranslation([0, y, 0]));
  const inverseBind = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -5, 0, 1];
  const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', floats([inverseBind, inverseBind])));
  const root = document.createNode().setTranslation([0, 2, 0]);
  joints.forEach((joint, set) => {
    root.addChild(joint);
    skin.addJoint(joint);
    primitive
      .setAttribute(`JOINTS_${set}`, accessor('VEC4', new Uint8Array(CORNERS.flatMap(() => [set, 0, 0, 0]))))
      .setAttribute(`WEIGHTS_${set}`, accessor('VEC4', floats(CORNERS.map(() => [[0.75, 0.25][set], 0, 0, 0]))));
  });
  scene.addChild(root);
  node.setSkin(skin).setScale([-3, 3, 3]).setTranslation([7, 0, 0]);
  return built;
}

const changed = (built, change) => {
  change(built);
  return built;
};

const FORMS = {
  'nothing unusual': () => build(),
  'no indices': () => build({ positions: floats(TWIN.flat()), indices: null }),
  'a strip': () => build({ indices: [1, 2, 0, 3], mode: 5 }),
  'a fan': () => build({ indices: null, mode: 6 }),
  'nested transforms': () =>
    changed(
      build({ positions: floats(CORNERS.map(([x, y, z]) => [-z / 2 - 1, y / 2, x / 2])) }),
      ({ document, node, scene }) => {
        const parent = document.createNode().setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]).setScale([2, 2, 2]);
        scene.addChild(parent.addChild(node.setTranslation([1, 0, 0])));
      },
    ),
  'a mirror': () =>
    changed(
      build({ positions: floats(CORNERS.map(([x, y, z]) => [-x, y, z])), indices: [0, 2, 1, 0, 3, 2] }),
      ({ node }) => node.setScale([-1, 1, 1]),
    ),
  'interleaved data': () =>
    changed(build(), ({ primitive, accessor }) =>
      primitive.setAttribute('NORMAL', accessor('VEC3', floats(CORNERS.map(() => [0, 1, 0])))),
    ),
  'sparse data': () => changed(build(), ({ position }) => position.setSparse(true)),
  'quantised data': quantised,
  Draco: () => changed(build(), ({ document }) => document.createExtension(KHRDracoMeshCompression).setRequired(true)),
  meshopt: () =>
    changed(quantised(), ({ document }) => document.createExtension(EXTMeshoptCompression).setRequired(true)),
  'a skin': skinned,
  'lines beside the triangles': () =>
    changed(build(), ({ node, primitive }) => node.getMesh().addPrimitive(primitive.clone().setMode(1))),
};

async function write({ document }, name = 'level.glb') {
  await io.write(join(folder, name), document);
  return join(folder, name);
}

/** A .gltf with its buffer beside it, after a change to its JSON. */
async function edited(edit) {
  const { json, resources } = await io.writeJSON(build().document, { basename: 'edited' });
  const [bytes] = Object.values(resources);
  save(json.buffers[0].uri, bytes);
  edit(json, Buffer.from(bytes));
  return save('edited.gltf', JSON.stringify(json));
}

test.each(Object.keys(FORMS))('glTF with %s gives the plain triangles', async (form) => {
  for (const name of ['level.glb', 'level.gltf'])
    expect(await read(await write(FORMS[form](), name))).toEqual(canonical(TWIN));
});

test('a mesh counts once for each node and each instance', async () => {
  const built = build();
  built.scene.addChild(built.document.createNode().setMesh(built.node.getMesh()).setTranslation([20, 0, 0]));
  instance(
    built,
    floats([
      [0, 0, 0],
      [5, 0, 0],
    ]),
  );
  built.node.setTranslation([1, 0, 0]);
  const copies = [1, 6, 20].flatMap((shift) => TWIN.map((triangle) => triangle.map(([x, y, z]) => [x + shift, y, z])));
  expect(await read(await write(built))).toEqual(canonical(copies));
});

test.each(
  Object.entries({
    'missing textures': (json) => {
      json.images = [{ uri: 'gone.png' }, { uri: 'https://textures.invalid/stone.ktx2' }];
      json.textures = [{ source: 0 }];
      json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
      json.meshes[0].primitives[0].material = 0;
      json.extensionsUsed = json.extensionsRequired = ['KHR_texture_basisu'];
    },
    'required extensions that leave the geometry alone': (json) => {
      json.nodes[0].extensions = { KHR_node_visibility: { visible: false } };
      json.meshes[0].primitives[0].extensions = { VENDOR_lightmap: { index: 0 } };
      json.extensionsUsed = json.extensionsRequired = ['KHR_node_visibility', 'VENDOR_lightmap', 'KHR_interactivity'];
    },
    'a camera, and extras that look like a transform': (json) => {
      json.cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }];
      Object.assign(json.nodes[0], { camera: 0, extras: { matrix: Array(16).fill(2) } });
    },
    'an embedded buffer': ({ buffers }, bytes) => {
      buffers[0].uri = `data:application/octet-stream;base64,${bytes.toString('base64')}`;
    },
    "a space in its buffer's name": ({ buffers }, bytes) => {
      save('my level.bin', bytes);
      buffers[0].uri = 'my%20level.bin';
    },
  }),
)('a .gltf with %s gives the plain triangles', async (_, edit) => {
  expect(await read(await edited(edit))).toEqual(canonical(TWIN));
});

test.each([
  ['buffers', { uri: 'https://levels.invalid/level.bin' }, /URLs are never fetched/],
  ['buffers', { uri: '../level.bin' }, /outside the level's folder/],
  ['buffers', { uri: 'gone.bin' }, /no such file.*gone\.bin/],
  ['buffers', { byteLength: 1000 }, /cut short/],
  ['accessors', { count: 100 }, /runs past the end/],
  ['accessors', { count: 1e9 }, /the limit is/],
])('%s with %j are refused', async (list, change, message) => {
  await expect(load(await edited((json) => Object.assign(json[list][0], change)))).rejects.toThrow(message);
});

test.each([
  ['a zero scale', [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1], ([x, , z]) => [x, 3, z]],
  ['a shear', [1, 0.5, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], ([x, y, z]) => [x, y + x / 2, z]],
])("a parent's matrix with %s is applied as it is written", async (_, matrix, move) => {
  const path = await edited((json) => {
    json.scenes[0].nodes = [json.nodes.push({ matrix, children: [0] }) - 1];
  });
  expect(await read(path)).toEqual(canonical(TWIN.map((triangle) => triangle.map(move))));
});

test.each(
  Object.entries({
    'a buffer view': (json) => json.bufferViews[0],
    'a primitive without positions': (json) => {
      const [primitive] = json.meshes[0].primitives;
      delete json.accessors[primitive.attributes.POSITION].bufferView;
      return primitive;
    },
  }),
)('an unknown required extension on %s is refused by name', async (_, find) => {
  const path = await edited((json) => {
    find(json).extensions = { VENDOR_packing: {} };
    json.extensionsUsed = json.extensionsRequired = ['VENDOR_packing'];
  });
  await expect(load(path)).rejects.toThrow(/geometry needs the extension VENDOR_packing/);
});

test('a file that is cut short, is not glTF or lacks a vertex is refused', async () => {
  const whole = await io.writeBinary(build().document);
  for (const length of [16, 100, whole.length - 8]) {
    await expect(load(save('cut.glb', whole.slice(0, length)))).rejects.toThrow(/cut short/);
  }
  await expect(load(save('other.gltf', '{}'))).rejects.toThrow(/not glTF/);
  await expect(load(await write(build({ indices: [0, 1, 7] })))).rejects.toThrow(/vertex 7/);
});

test('too many instances are refused before they are made', async () => {
  const built = build({ indices: Array.from({ length: 30_000 }, (_, i) => i % 3) });
  instance(built, new Float32Array(3 * 10_000));
  await expect(load(await write(built))).rejects.toThrow(/100,000,000 triangles/);
});
