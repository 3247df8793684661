// Turns Rapier's shapes into ours.

import type { ColliderOptions } from 'bitecs-character';
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { convexHull } from './hull';
import type { RapierCollider, Rotation, Vector } from './types';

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
const CONE_PRECISION = 2 ** 24;

export const toVec3 = ({ x, y, z }: Vector): number[] => [x, y, z];
export const toQuat = ({ x, y, z, w }: Rotation): number[] => [x, y, z, w];

const whole = (shape: ColliderOptions): Part[] => [{ shape, position: [0, 0, 0], rotation: [0, 0, 0, 1] }];

/** A part's pose in the world, given the pose of the collider or the compound that holds the part. */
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
  whole({ box: toVec3(halfExtents).map((half) => 2 * (half + borderRadius)), borderRadius });
const capsule = ({ radius, halfHeight }: Shape) => whole({ capsule: { radius, height: 2 * (halfHeight + radius) } });
const cylinder = ({ radius, halfHeight, borderRadius = 0 }: Shape) =>
  whole({ cylinder: { radius: radius + borderRadius, height: 2 * (halfHeight + borderRadius) }, borderRadius });
const mesh = ({ vertices, indices }: Shape) => whole({ mesh: { positions: vertices, indices } });

/** A solid, or if the vertices are flat and have no border, the surface that `indices` make of them. */
function convex(vertices: ArrayLike<number>, border = 0, indices?: Uint32Array): Part[] {
  const solid = convexHull(vertices, border);
  return whole(solid ? { mesh: solid, solid: true } : { mesh: { positions: vertices, indices } });
}

const triangle = ({ a, b, c = b, borderRadius }: Shape) => convex([a, b, c].flatMap(toVec3), borderRadius);
const hull = ({ vertices, indices, borderRadius }: Shape) => convex(vertices, borderRadius, indices);

/** Each segment becomes a triangle without area. Without indices, the vertices are a line strip. */
function polyline({ vertices, indices }: Shape): Part[] {
  // Rapier cannot give a polyline's vertices back, so one from a snapshot has none.
  if (!vertices) return [];
  const ends = indices?.length
    ? Array.from(indices)
    : Array.from({ length: 2 * (vertices.length / 3 - 1) }, (_, i) => Math.ceil(i / 2));
  return whole({ mesh: { positions: vertices, indices: ends.flatMap((end, i) => (i % 2 ? [end, end] : [end])) } });
}

function cone({ radius, halfHeight, borderRadius }: Shape): Part[] {
  const angles = Array.from({ length: CONE_SIDES }, (_, i) => (2 * Math.PI * i) / CONE_SIDES);
  // Rounded, so that engines which differ in the last bit of a sine still agree.
  const rounded = (value: number) => Math.round(value * CONE_PRECISION) / CONE_PRECISION;
  const rim = angles.flatMap((angle) => [
    radius * rounded(Math.cos(angle)),
    -halfHeight,
    radius * rounded(Math.sin(angle)),
  ]);
  return convex([0, halfHeight, 0, ...rim], borderRadius);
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
  ball, cuboid, capsule, triangle, polyline, triangle, mesh, heightfield, compound, hull, cylinder, cone,
  cuboid, triangle, cylinder, cone, hull,
  halfSpace, voxels,
];

/** The collider's shape as Rapier has it now. The cached one is what the game first described. */
export function currentShape(collider: RapierCollider): RapierCollider['shape'] {
  // Only the cached shape has a polyline's vertices.
  if (CONVERTERS[collider.shape.type] !== polyline) collider.clearShapeCache();
  return collider.shape;
}

/** The measures that Rapier's setters change without touching the cached shape. */
export function measuresOf(collider: RapierCollider): number[] {
  const shape = collider.shape as Partial<Shape>;
  const extents = shape.halfExtents && collider.halfExtents();
  const measures = extents ? toVec3(extents) : [];
  if (shape.radius !== undefined) measures.push(collider.radius());
  if (shape.halfHeight !== undefined) measures.push(collider.halfHeight());
  if (shape.borderRadius !== undefined) measures.push(collider.roundRadius());
  if (shape.voxelSize !== undefined) measures.push(collider.volume());
  return measures;
}

export function partsOf(shape: { readonly type: number }): Part[] {
  const convert = CONVERTERS[shape.type];
  if (!convert)
    throw new RangeError(
      `Rapier's shape type ${shape.type} is unknown. Leave its collider out with the mirror option.`,
    );
  return convert(shape as Shape);
}
