// Convex hulls, for the shapes of Rapier's that become solid meshes.
import { type ReadonlyVec3, vec3 } from 'gl-matrix';

type Point = ReadonlyVec3;

interface Face {
  /** Indices of points, anticlockwise from outside. */
  readonly corners: number[];
  readonly normal: Point;
}

/** A point that is nearer to a face than this share of the hull's size is on the face. Above f32 rounding. */
const ON_FACE = 1e-6;
/** A border is swept by the directions to the surface points of a cubic lattice, and is at most 6% too thin between them. */
const LATTICE = [-2, -1, 0, 1, 2];
const BORDER_DIRECTIONS = LATTICE.flatMap((x) => LATTICE.flatMap((y) => LATTICE.map((z) => [x, y, z])))
  .filter((point) => point.includes(2) || point.includes(-2))
  .map((point) => vec3.normalize([0, 0, 0], point));

const minus = (a: Point, b: Point): Point => vec3.subtract([0, 0, 0], a, b);
const cross = (a: Point, b: Point, c: Point): Point => vec3.cross([0, 0, 0], minus(b, a), minus(c, a));

function faceOf(points: Point[], corners: number[]): Face {
  const [a, b, c] = corners.map((corner) => points[corner]);
  return { corners, normal: vec3.normalize([0, 0, 0], cross(a, b, c)) };
}

function indexOfGreatest(points: Point[], measure: (point: Point) => number): number {
  const values = points.map(measure);
  return values.reduce((best, value, i) => (value > values[best] ? i : best), 0);
}

/** The incremental algorithm, from both sides of a large triangle. Flat points give just those two faces. */
function facesOf(points: Point[]): Face[] {
  const a = indexOfGreatest(points, (point) => vec3.squaredDistance(point, points[0]));
  const b = indexOfGreatest(points, (point) => vec3.squaredDistance(point, points[a]));
  const c = indexOfGreatest(points, (point) => vec3.squaredLength(cross(points[a], points[b], point)));
  const tolerance = ON_FACE * Math.sqrt(vec3.squaredDistance(points[a], points[b]));
  const height = ({ corners, normal }: Face, point: Point) =>
    vec3.dot(normal, point) - vec3.dot(normal, points[corners[0]]);
  let faces = [faceOf(points, [a, b, c]), faceOf(points, [a, c, b])];
  const apex = indexOfGreatest(points, (point) => Math.abs(height(faces[0], point)));
  for (const next of [apex, ...points.keys()]) {
    const visible = new Set(faces.filter((face) => height(face, points[next]) > tolerance));
    if (visible.size === 0) continue;
    const edges = [...visible].flatMap(({ corners }) => corners.map((from, i) => [from, corners[(i + 1) % 3]]));
    const horizon = edges.filter(([from, to]) => !edges.some((other) => other[0] === to && other[1] === from));
    faces = [...faces.filter((face) => !visible.has(face)), ...horizon.map((edge) => faceOf(points, [...edge, next]))];
  }
  return faces;
}

/** Points on the surface that is `border` outside the hull of `core`. The faces keep their exact distance. */
function withBorder(core: Point[], border: number): Point[] {
  const out = (point: Point, direction: Point): Point => vec3.scaleAndAdd([0, 0, 0], point, direction, border);
  return [...facesOf(core).map(({ normal }) => normal), ...BORDER_DIRECTIONS].flatMap((direction) => {
    const reach = vec3.dot(direction, core[indexOfGreatest(core, (point) => vec3.dot(direction, point))]);
    return core.filter((point) => vec3.dot(direction, point) > reach - border).map((point) => out(point, direction));
  });
}

/** The closed mesh round some vertices, grown by a border. Null if that has no volume. */
export function convexHull(
  vertices: ArrayLike<number>,
  border: number,
): { positions: number[]; indices: number[] } | null {
  const core = Array.from({ length: vertices.length / 3 }, (_, i) => [0, 1, 2].map((axis) => vertices[3 * i + axis]));
  const points = border > 0 ? withBorder(core, border) : core;
  const faces = facesOf(points);
  if (faces.length < 4) return null;
  return { positions: points.flatMap((point) => Array.from(point)), indices: faces.flatMap(({ corners }) => corners) };
}
