import { readFile, stat } from 'node:fs/promises';

const MEGABYTE = 2 ** 20;

/** Checks a file before reading, so that a huge file, a device or a pipe is refused at once. */
export async function readLimited(path: string, maxMegabytes: number): Promise<Uint8Array<ArrayBuffer>> {
  const file = await stat(path);
  if (!file.isFile()) throw new Error(`${path} is not a file.`);
  if (file.size === 0) throw new Error(`${path} is empty.`);
  if (file.size > maxMegabytes * MEGABYTE) {
    const megabytes = Math.ceil(file.size / MEGABYTE);
    throw new Error(`It is ${megabytes} MB, and the limit is ${maxMegabytes} MB. Export only the collision geometry.`);
  }
  return readFile(path);
}
