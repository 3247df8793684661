/** Makes zeroed memory: shared, in a world that has threads. */
export type Allocate = (bytes: number) => ArrayBufferLike;
