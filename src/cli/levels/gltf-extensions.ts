// Decides which of a glTF file's extensions matter to its triangles.
import type { GLTF } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';

export const GEOMETRY_EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
];

/** The reader knows only the EXT name. KHR has the same fields, and meshoptimizer decodes its newer encodings. */
const KHR_MESHOPT = 'KHR_meshopt_compression';
const READABLE: string[] = [KHR_MESHOPT, ...GEOMETRY_EXTENSIONS.map(({ EXTENSION_NAME }) => EXTENSION_NAME)];

const readerNameOf = (name: string): string => (name === KHR_MESHOPT ? EXTMeshoptCompression.EXTENSION_NAME : name);

/** Drops the demand for extensions that leave the triangles alone, and refuses any other that cannot be read. */
export function withGeometryExtensions(json: GLTF.IGLTF): GLTF.IGLTF {
  const required = json.extensionsRequired ?? [];
  const unreadable = required.find((name) => !READABLE.includes(name) && encodesGeometry(name, json));
  if (unreadable) throw new Error(`Its geometry needs the extension ${unreadable}. Export it without that.`);
  return {
    ...json,
    extensionsRequired: [],
    extensionsUsed: [...(json.extensionsUsed ?? []), ...required].map(readerNameOf),
    buffers: json.buffers?.map(withReaderNames),
    bufferViews: json.bufferViews?.map(withReaderNames),
  };
}

/**
 * Judges by where an extension is attached, since no list of names stays complete: to binary data, as meshopt is, or to
 * a primitive whose positions have no data of their own, as Draco is.
 */
function encodesGeometry(name: string, json: GLTF.IGLTF): boolean {
  const { buffers = [], bufferViews = [], accessors = [], meshes = [] } = json;
  const lacksPositions = ({ attributes, extensions }: GLTF.IMeshPrimitive): boolean => {
    const positions = accessors[attributes.POSITION];
    return positions?.bufferView === undefined && !extensions?.[KHRDracoMeshCompression.EXTENSION_NAME];
  };
  const encodedPrimitives = meshes.flatMap(({ primitives }) => primitives).filter(lacksPositions);
  return [...buffers, ...bufferViews, ...accessors, ...encodedPrimitives].some(({ extensions }) => extensions?.[name]);
}

function withReaderNames<Property extends GLTF.IProperty>(property: Property): Property {
  const extensions = Object.entries(property.extensions ?? {}).map(([name, value]) => [readerNameOf(name), value]);
  return { ...property, extensions: Object.fromEntries(extensions) };
}
