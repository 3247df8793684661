// Runs Recast a tile at a time, so that only the tiles with steep stairs pay for smaller cells.
import {
  Detour,
  freeCompactHeightfield,
  freeContourSet,
  freeHeightfield,
  freePolyMesh,
  freePolyMeshDetail,
  getNavMeshPositionsAndIndices,
  NavMesh,
  NavMeshParams,
  Raw,
  RecastBuildContext,
  RecastChunkyTriMesh,
  recastConfigDefaults,
  statusFailed,
  TrianglesArray,
  type UnsignedCharArray,
  type Vector3Tuple,
  VerticesArray,
} from 'recast-navigation';
import { buildTiledNavMeshRcConfig, generateTileNavMeshData } from 'recast-navigation/generators';
import type { Bounds } from '../../math/bounds';
import { bakeInBands, hasOverlappingRegions, type Tile } from './bands';
import { type Config, refined } from './config';
import { type Nosing, PROBE_SPACING } from './stairs';

/** The generator reads at most this many chunks of triangles for a tile, and ignores the rest. */
const MAX_CHUNKS = 512;
const MIN_CHUNK = 256;
/** A tile without ground fails too, at the step that makes Detour's data, and is no loss. */
const NO_GROUND = 'Failed to create Detour navmesh data';
/** In cells: how far beyond the radius a tile sees into its neighbours. */
const TILE_BORDER = 3;

type Intermediates = ReturnType<typeof generateTileNavMeshData>['intermediates'];

/** The navmesh's triangles. */
export function bakeTiles(level: Float64Array, bounds: Bounds, config: Config, nosings: Nosing[]): Float32Array {
  const baker = new TileBaker(bounds);
  try {
    baker.load(level);
    for (const tile of baker.layOut(config)) baker.bake(tile, refined(config, cellSizeIn(tile, config, nosings)));
    return Float32Array.from(getNavMeshPositionsAndIndices(baker.navMesh)[0]);
  } finally {
    baker.destroy();
  }
}

function cellSizeIn({ bmin, bmax }: Tile, { cs, walkableRadius }: Config, nosings: Nosing[]): number {
  // A ledge erodes the navmesh for a radius around, and so into the next tile.
  const reach = (walkableRadius + TILE_BORDER) * cs + PROBE_SPACING / 2;
  const isNear = ({ point }: Nosing, axis: number) =>
    point[axis] > bmin[axis] - reach && point[axis] < bmax[axis] + reach;
  return nosings.reduce(
    (size, one) => (one.cellSize < size && isNear(one, 0) && isNear(one, 2) ? one.cellSize : size),
    cs,
  );
}

function check(succeeded: boolean, problem: string): void {
  if (!succeeded) throw new Error(`Recast could not bake the level: ${problem}`);
}

function free({ heightfield, compactHeightfield, contourSet, polyMesh, polyMeshDetail }: Intermediates): void {
  if (heightfield) freeHeightfield(heightfield);
  if (compactHeightfield) freeCompactHeightfield(compactHeightfield);
  if (contourSet) freeContourSet(contourSet);
  if (polyMesh) freePolyMesh(polyMesh);
  if (polyMeshDetail) freePolyMeshDetail(polyMeshDetail);
}

/** Owns what a bake has in Recast's memory. */
class TileBaker {
  readonly navMesh = new NavMesh();
  private readonly vertices = new VerticesArray();
  private readonly triangles = new TrianglesArray();
  private readonly chunks = new RecastChunkyTriMesh();

  constructor(private readonly bounds: Bounds) {}

  load(level: Float64Array): void {
    const count = level.length / 9;
    this.vertices.copy(level as unknown as number[]);
    this.triangles.copy(Int32Array.from({ length: 3 * count }, (_, i) => i));
    // Recast halves the triangles until each chunk has at most this many, so no chunk has under half as many.
    const perChunk = Math.max(Math.ceil((2 * count) / MAX_CHUNKS), MIN_CHUNK);
    check(this.chunks.init(this.vertices, this.triangles, count, perChunk), 'Could not sort the triangles');
  }

  /** Makes room in the navmesh for the tiles that cover the level, and lists them. */
  layOut(config: Config): Tile[] {
    const { config: raw, tileWidth: columns, tileHeight: rows, tcs: side, ...limits } = this.expand(config);
    Raw.destroy(raw);
    const { orig, maxTiles, maxPolysPerTile: maxPolys } = limits;
    const params = NavMeshParams.create({ orig, tileWidth: side, tileHeight: side, maxTiles, maxPolys });
    check(this.navMesh.initTiled(params), 'Could not make the navmesh');
    const { min, max } = this.bounds;
    const corner = (x: number, height: number, y: number): Vector3Tuple => [
      min[0] + x * side,
      height,
      min[2] + y * side,
    ];
    return Array.from({ length: columns * rows }, (_, i) => {
      const [x, y] = [i % columns, Math.floor(i / columns)];
      return { x, y, bmin: corner(x, min[1], y), bmax: corner(x + 1, max[1], y + 1) };
    });
  }

  bake(tile: Tile, config: Config): void {
    const raw = this.expand(config).config;
    const context = new RecastBuildContext();
    const result = generateTileNavMeshData(this.vertices, this.triangles, raw, this.chunks, tile, {}, true, context);
    const { compactHeightfield } = result.intermediates;
    try {
      if (compactHeightfield && hasOverlappingRegions(context)) {
        if (result.success) result.data?.destroy();
        const banded = bakeInBands(context, compactHeightfield, raw, tile);
        check(banded.success, NO_GROUND);
        this.add(banded.navMeshData);
      } else if (!result.success) check(result.error === NO_GROUND, result.error);
      else if (result.data) this.add(result.data);
    } finally {
      free(result.intermediates);
      context.destroy();
      Raw.destroy(raw);
    }
  }

  destroy(): void {
    for (const owned of [this.navMesh, this.chunks, this.triangles, this.vertices]) owned.destroy();
  }

  private add(data: UnsignedCharArray): void {
    const failed = statusFailed(this.navMesh.addTile(data, Detour.DT_TILE_FREE_DATA, 0).status);
    if (failed) data.destroy();
    check(!failed, 'Failed to add a tile');
  }

  private expand(config: Config) {
    return buildTiledNavMeshRcConfig({
      recastConfig: { ...recastConfigDefaults, ...config },
      navMeshBounds: [this.bounds.min, this.bounds.max],
    });
  }
}
