import { type CharacterWorld, runtimeOf } from '../runtime/runtime';

/** Resolves when a world's workers have started. They can start only while the calling thread yields. */
export async function threadsReady(world: CharacterWorld): Promise<void> {
  const { pool } = runtimeOf(world);
  while (pool?.isStarting) await new Promise((resolve) => setTimeout(resolve, 1));
  pool?.throwIfBroken();
}
