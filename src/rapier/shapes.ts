// Turns Rapier's shapes into ours. Rounded corners become square ones.
import type { ColliderOptions } from 'bitecs-character';
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { Rotation, Vector } from './types';

/** A shape of ours, and its pose within the Rapier collider. */
export interface Part {
  readonly shape: ColliderOptions;
  readonly position: ReadonlyVec3;
  readonly rotation: ReadonlyQuat;
}

/** The fields of all of Rapier's shapes together. */
interface Shape {
  type: number;
  radius: number;
  halfHeight: number;
  halfExtents: Vector;
  borderRadius?: number;
  normal: Vector;
  a: Vector;
  b: Vector;
  c?: Vector;
  vertices: Float32Array;
  indices: Uint32Array;
  nrows: number;
  ncols: number;
  heights: Float32Array;
  scale: Vector;
  shapes: Shape[];
  positions: Vector[];
  rotations: Rotation[];
  data: Int32Array;
  voxelSize: Vector;
}

/** Metres. A half-space becomes a cube of this size. */
const HALF_SPACE = 2e4;
const CONE_SIDES = 32;

export const toVec3 = ({ x, y, z }: Vector): number[] => [x, y, z];
export const toQuat = ({ x, y, z, w }: Rotation): number[] => [x, y, z, w];

const whole = (shape: ColliderOptions): Part[] => [{ shape, position: [0, 0, 0], rotation: [0, 0, 0, 1] }];

/** A part's pose, once what holds it has this one. */
export function placed(part: Part, position: ReadonlyVec3, rotation: ReadonlyQuat): Part {
  const offset = vec3.transformQuat([0, 0, 0], part.position, rotation);
  return {
    shape: part.shape,
    position: vec3.add(offset, offset, position),
    rotation: quat.multiply([0, 0, 0, 1], rotation, part.rotation),
  };
}

const ball = ({ radius }: Shape) => whole({ sphere: radius });
const cuboid = ({ halfExtents, borderRadius = 0 }: Shape) =>
  whole({ box: toVec3(halfExtents).map((half) => 2 * (half + borderRadius)) });
const capsule = ({ radius, halfHeight }: Shape) => whole({ capsule: { radius, height: 2 * (halfHeight + radius) } });
const cylinder = ({ radius, halfHeight, borderRadius = 0 }: Shape) =>
  whole({ cylinder: { radius: radius + borderRadius, height: 2 * (halfHeight + borderRadius) } });
const triangle = ({ a, b, c = b }: Shape) => whole({ mesh: { positions: [a, b, c].flatMap(toVec3) } });
const mesh = ({ vertices, indices }: Shape) => whole({ mesh: { positions: vertices, indices } });

function polyline({ vertices, indices }: Shape): Part[] {
  return whole({
    mesh: {
      positions: vertices,
      indices: Array.from(indices).flatMap((vertex, i) => (i % 2 ? [vertex, vertex] : [vertex])),
    },
  });
}

function cone({ radius, halfHeight, borderRadius = 0 }: Shape): Part[] {
  const [out, up] = [radius + borderRadius, halfHeight + borderRadius];
  const rim = (i: number) => [
    out * Math.cos((2 * Math.PI * i) / CONE_SIDES),
    -up,
    out * Math.sin((2 * Math.PI * i) / CONE_SIDES),
  ];
  const slices = Array.from({ length: CONE_SIDES }, (_, i) =>
    [up, -up].map((tip) => [0, tip, 0, ...rim(i), ...rim((i + 1) % CONE_SIDES)]),
  );
  // Rounded to f32, so that engines which differ in the last bit of a sine still agree.
  return whole({ mesh: { positions: Float32Array.from(slices.flat(2)) } });
}

/** Rapier counts cells and not heights, and stores a line along z after another. */
function heightfield({ nrows, ncols, heights, scale }: Shape): Part[] {
  const byRow = Float32Array.from(
    heights,
    (_, i) => heights[(i % (ncols + 1)) * (nrows + 1) + Math.floor(i / (ncols + 1))],
  );
  return whole({
    heightfield: { heights: byRow, columns: ncols + 1, spacing: 1 },
    scale: [scale.x / ncols, scale.y, scale.z / nrows],
  });
}

function halfSpace({ normal }: Shape): Part[] {
  const up = vec3.normalize([0, 0, 0], toVec3(normal));
  const rotation = quat.normalize([0, 0, 0, 1], up[1] > -1 ? [up[2], 0, -up[0], 1 + up[1]] : [1, 0, 0, 0]);
  return [
    {
      shape: { box: [HALF_SPACE, HALF_SPACE, HALF_SPACE] },
      position: vec3.scale([0, 0, 0], up, -HALF_SPACE / 2),
      rotation,
    },
  ];
}

function compound({ shapes, positions, rotations }: Shape): Part[] {
  return shapes.flatMap((shape, i) =>
    partsOf(shape).map((part) => placed(part, toVec3(positions[i]), toQuat(rotations[i]))),
  );
}

function voxels({ data, voxelSize }: Shape): Part[] {
  const box = toVec3(voxelSize);
  return Array.from({ length: data.length / 3 }, (_, i) => ({
    shape: { box },
    position: box.map((size, axis) => (data[3 * i + axis] + 0.5) * size),
    rotation: [0, 0, 0, 1],
  }));
}

/** In the order of Rapier's `ShapeType`. */
// biome-ignore format: plain shapes, then rounded ones, then the rest
const CONVERTERS = [
  ball, cuboid, capsule, triangle, polyline, triangle, mesh, heightfield, compound, mesh, cylinder, cone,
  cuboid, triangle, cylinder, cone, mesh,
  halfSpace, voxels,
];

export function partsOf(shape: { readonly type: number }): Part[] {
  const convert = CONVERTERS[shape.type];
  if (!convert)
    throw new RangeError(
      `Rapier's shape type ${shape.type} is unknown. Leave its collider out with the mirror option.`,
    );
  return convert(shape as Shape);
}
