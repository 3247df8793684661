// Finds the place on a navmesh that stands for a point which may be beside it or in the air.
import { DOUBLE_ZERO } from '../../math/double-zero';
import { Vec3 } from '../../math/vec3';
import { CELL_STRIDE } from './graph';
import { type NavMesh, NO_TRIANGLE } from './nav-mesh';

/** Metres. A point this near in height to a triangle stands on it. A baked navmesh floats by less. */
export const STANDING = 0.5;
/** What a metre of height counts for. Whoever is in the air comes down, so a floor below is nearer than one above. */
const BELOW_WEIGHT = 0.5;
const ABOVE_WEIGHT = 2;

const candidate = new Vec3();

export class NearestPlace {
  readonly point = new Vec3();
  triangle = NO_TRIANGLE;
  private squaredDistance = DOUBLE_ZERO;

  /** `range` is how many metres from a point the search looks. */
  constructor(private readonly range: number) {}

  /** Sets `point` and `triangle`. False if there is no navmesh within range. `known` is a triangle to try first. */
  find(navMesh: NavMesh, from: Vec3, known = NO_TRIANGLE): boolean {
    navMesh.reach = STANDING;
    this.triangle = known !== NO_TRIANGLE && navMesh.contains(known, from) ? known : navMesh.locate(from, NO_TRIANGLE);
    if (this.triangle === NO_TRIANGLE) {
      this.searchRings(navMesh, from);
    } else {
      this.point.copy(from);
      navMesh.setHeight(this.triangle, this.point);
    }
    return this.triangle !== NO_TRIANGLE;
  }

  /** Looks through the grid in growing squares, until the next square could hold nothing nearer. */
  private searchRings(navMesh: NavMesh, from: Vec3): void {
    const { starts, members, minX, minZ, cellSize, columns, rows } = navMesh.data;
    const x = Math.min(Math.max((from.x - minX) / cellSize, 0), columns - 1);
    const z = Math.min(Math.max((from.z - minZ) / cellSize, 0), rows - 1);
    const column = x | 0;
    const row = z | 0;
    const margin = Math.min(x - column, column + 1 - x, z - row, row + 1 - z);
    this.squaredDistance = this.range * this.range;
    for (let ring = 0; ring < Math.max(columns, rows); ring++) {
      for (let r = Math.max(row - ring, 0); r <= Math.min(row + ring, rows - 1); r++) {
        const step = Math.abs(r - row) === ring ? 1 : 2 * ring;
        for (let c = column - ring; c <= column + ring; c += step) {
          if (c < 0 || c >= columns) continue;
          const cell = (r * columns + c) | 0;
          for (let i = starts[cell]; i < starts[cell + 1]; i++) this.consider(navMesh, members[i], from);
        }
      }
      const searched = (ring + margin) * cellSize;
      if (searched * searched >= this.squaredDistance) return;
    }
  }

  private consider(navMesh: NavMesh, triangle: number, from: Vec3): void {
    if (navMesh.contains(triangle, from)) candidate.copy(from);
    else findNearestOnEdges(navMesh.data.corners, triangle, from);
    navMesh.setHeight(triangle, candidate);
    const x = candidate.x - from.x;
    const y = (candidate.y - from.y) * (candidate.y < from.y ? BELOW_WEIGHT : ABOVE_WEIGHT);
    const z = candidate.z - from.z;
    if (x * x + y * y + z * z >= this.squaredDistance) return;
    this.squaredDistance = x * x + y * y + z * z;
    this.triangle = triangle;
    this.point.copy(candidate);
  }
}

/** Sets `candidate` to the nearest point of a triangle's outline, seen from above. */
function findNearestOnEdges(corners: Float64Array, triangle: number, from: Vec3): void {
  let nearest = Infinity;
  for (let edge = 0; edge < 3; edge++) {
    const a = triangle * CELL_STRIDE + 3 * edge;
    const b = triangle * CELL_STRIDE + 3 * ((edge + 1) % 3);
    const edgeX = corners[b] - corners[a];
    const edgeZ = corners[b + 2] - corners[a + 2];
    const along = (edgeX * (from.x - corners[a]) + edgeZ * (from.z - corners[a + 2])) / (edgeX * edgeX + edgeZ * edgeZ);
    const share = Math.min(Math.max(along, 0), 1);
    const x = corners[a] + edgeX * share - from.x;
    const z = corners[a + 2] + edgeZ * share - from.z;
    if (x * x + z * z >= nearest) continue;
    nearest = x * x + z * z;
    candidate.x = from.x + x;
    candidate.z = from.z + z;
  }
}
