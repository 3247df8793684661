// The box round a level's corners, for the tools that work on whole levels.

export type Point = [x: number, y: number, z: number];

export interface Bounds {
  min: Point;
  max: Point;
}

export function boundsOf(positions: ArrayLike<number>): Bounds {
  const min: Point = [Infinity, Infinity, Infinity];
  const max: Point = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    min[i % 3] = Math.min(min[i % 3], positions[i]);
    max[i % 3] = Math.max(max[i % 3], positions[i]);
  }
  return { min, max };
}

export const sizeOf = ({ min, max }: Bounds): Point => [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
