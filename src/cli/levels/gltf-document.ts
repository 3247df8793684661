// Opens a glTF file for its geometry alone. No texture is read, and nothing outside the level's folder.
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { Accessor, type Document, type GLTF, type JSONDocument, Logger, PlatformIO } from '@gltf-transform/core';
import draco from 'draco3dgltf';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { readLimited } from './files';
import { GEOMETRY_EXTENSIONS, withGeometryExtensions } from './gltf-extensions';
import { withExactMatrix } from './gltf-transforms';

const MAX_MEGABYTES = 1024;
/** A few bytes can declare an accessor of any size, and the reader would allocate it. */
const MAX_ELEMENTS = 30_000_000;
const UNREAD = new Uint8Array();

/** Has no way to the disk or the network: every resource that the file names comes back as `UNREAD`. */
class SealedIO extends PlatformIO {
  constructor(private readonly file: Uint8Array) {
    super();
  }
  // biome-ignore lint/suspicious/noExplicitAny: the base class has an overload for text, which it never calls.
  protected readURI = async (uri: string): Promise<any> => (uri ? this.file : UNREAD);
  protected resolve = (): string => '';
  protected dirname = (): string => '';
}

export async function openDocument(path: string): Promise<Document> {
  await MeshoptDecoder.ready;
  const io = new SealedIO(await readLimited(path, MAX_MEGABYTES))
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(GEOMETRY_EXTENSIONS)
    .registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule(), 'meshopt.decoder': MeshoptDecoder });

  const { json, resources } = await io.readAsJSON(path).catch(damaged);
  if (!json?.asset) throw new Error('It is JSON, but not glTF.');
  await readBuffers({ json, resources }, dirname(path));
  for (const accessor of json.accessors ?? []) checkAccessor(accessor, json);
  return io.readJSON({ json: geometryOf(json), resources }).catch(damaged);
}

function damaged(cause: Error): never {
  if (cause.name === 'Error') throw cause;
  throw new Error(`It is damaged, cut short or not glTF 2.0 (${cause.message}).`, { cause });
}

async function readBuffers({ json, resources }: JSONDocument, folder: string): Promise<void> {
  for (const { uri, byteLength } of json.buffers ?? []) {
    if (!uri) continue;
    if (resources[uri] === UNREAD) resources[uri] = await readLimited(bufferPath(uri, folder), MAX_MEGABYTES);
    if (resources[uri].byteLength < byteLength) throw new Error(`Its buffer "${uri}" is cut short.`);
  }
}

function bufferPath(uri: string, folder: string): string {
  if (URL.canParse(uri)) throw new Error(`Its buffer "${uri}" is a URL, and URLs are never fetched. Export a .glb.`);
  const path = resolve(folder, decodeURIComponent(uri));
  const route = relative(folder, path);
  if (isAbsolute(route) || route.split(sep)[0] === '..') {
    throw new Error(`Its buffer "${uri}" is outside the level's folder. Export a .glb.`);
  }
  return path;
}

/** The reader would silently take whatever bytes follow a buffer view. */
function checkAccessor(accessor: GLTF.IAccessor, { bufferViews }: GLTF.IGLTF): void {
  const { count, type, componentType, bufferView, byteOffset = 0 } = accessor;
  if (count > MAX_ELEMENTS) throw new Error(`An accessor has ${count} elements, and the limit is ${MAX_ELEMENTS}.`);
  if (bufferView === undefined) return;
  const view = bufferViews?.[bufferView];
  const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
  if (!view || byteOffset + (count - 1) * (view.byteStride ?? size) + size > view.byteLength) {
    throw new Error(`It is damaged: an accessor runs past the end of buffer view ${bufferView}.`);
  }
}

function geometryOf(json: GLTF.IGLTF): GLTF.IGLTF {
  return {
    ...withGeometryExtensions(json),
    images: [],
    textures: [],
    materials: [],
    animations: [],
    cameras: [],
    accessors: json.accessors?.map(withSparseOffsets),
    nodes: json.nodes?.map(withExactMatrix),
  };
}

/** Where these offsets are left out, the reader takes the accessor's own instead of zero. */
function withSparseOffsets({ sparse, ...accessor }: GLTF.IAccessor): GLTF.IAccessor {
  if (!sparse) return accessor;
  const { count, indices, values } = sparse;
  return {
    ...accessor,
    sparse: { count, indices: { byteOffset: 0, ...indices }, values: { byteOffset: 0, ...values } },
  };
}
