import { basename, extname } from 'node:path';
import { readGltf } from './gltf';
import { createLevel, type Level, type Part, type Point } from './level';
import { readObj } from './obj';

/** How a file's coordinates become metres with Y up. */
export interface Units {
  scale: number;
  up: 'y' | 'z';
}

const READERS: Record<string, (path: string) => Promise<Part[]>> = {
  '.glb': readGltf,
  '.gltf': readGltf,
  '.obj': readObj,
};

export async function loadLevel(path: string, units: Units): Promise<Level> {
  try {
    const read = READERS[extname(path).toLowerCase()];
    if (!read) throw new Error('A level is a .glb, .gltf or .obj file.');
    return createLevel(basename(path), await read(path), toWorld(units));
  } catch (cause) {
    throw new Error(`Cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}

/** The inverse of `toWorld`, for places that someone will look up in the file. */
export function toFile({ scale, up }: Units): (point: Point) => Point {
  return ([x, y, z]) => (up === 'z' ? [x / scale, -z / scale, y / scale] : [x / scale, y / scale, z / scale]);
}

export function toWorld({ scale, up }: Units): (point: Point) => Point {
  return ([x, y, z]) => (up === 'z' ? [x * scale, z * scale, -y * scale] : [x * scale, y * scale, z * scale]);
}
