// Recast can make a region that winds over itself, as on spiral stairs, and the navmesh then has holes. A region never
// spans two areas, so such a tile is baked again with an area for each band of height.
import {
  allocContourSet,
  allocPolyMesh,
  allocPolyMeshDetail,
  buildContours,
  buildDistanceField,
  buildPolyMesh,
  buildPolyMeshDetail,
  buildRegions,
  createNavMeshData,
  freeContourSet,
  freePolyMesh,
  freePolyMeshDetail,
  markBoxArea,
  NavMeshCreateParams,
  type RawModule,
  Recast,
  type RecastBuildContext,
  type RecastCompactHeightfield,
  type Vector3Tuple,
} from 'recast-navigation';

/** In the capsule's height. A full turn of stairs rises by more than that height, so a band holds half a turn at most. */
const BAND = 0.5;
/** Recast's areas are numbered from 1 up to this. */
const MAX_AREA = 63;

export interface Tile {
  readonly x: number;
  readonly y: number;
  readonly bmin: Vector3Tuple;
  readonly bmax: Vector3Tuple;
}

/** Recast goes on after such a region, and only logs it. */
export const hasOverlappingRegions = ({ logs }: RecastBuildContext): boolean =>
  logs.some(({ msg }) => msg.includes('overlapping regions'));

/** Makes a tile's data again from its heightfield. */
export function bakeInBands(
  context: RecastBuildContext,
  field: RecastCompactHeightfield,
  config: RawModule.rcConfig,
  tile: Tile,
): ReturnType<typeof createNavMeshData> {
  markBands(context, field, config, tile);
  const [contours, polygons, detail] = [allocContourSet(), allocPolyMesh(), allocPolyMeshDetail()];
  const params = new NavMeshCreateParams();
  try {
    const { maxSimplificationError, maxEdgeLen } = config;
    const built =
      buildDistanceField(context, field) &&
      buildRegions(context, field, config.borderSize, config.minRegionArea, config.mergeRegionArea) &&
      buildContours(context, field, maxSimplificationError, maxEdgeLen, contours, Recast.RC_CONTOUR_TESS_WALL_EDGES) &&
      buildPolyMesh(context, contours, config.maxVertsPerPoly, polygons) &&
      buildPolyMeshDetail(context, polygons, field, config.detailSampleDist, config.detailSampleMaxError, detail);
    if (!built) throw new Error('Recast could not bake the level: Failed to build the bands');
    params.setPolyMeshCreateParams(polygons);
    params.setPolyMeshDetailCreateParams(detail);
    params.setCellSize(config.cs);
    params.setCellHeight(config.ch);
    params.setTileX(tile.x);
    params.setTileY(tile.y);
    return createNavMeshData(params);
  } finally {
    params.destroy();
    freePolyMeshDetail(detail);
    freePolyMesh(polygons);
    freeContourSet(contours);
  }
}

function markBands(
  context: RecastBuildContext,
  field: RecastCompactHeightfield,
  config: RawModule.rcConfig,
  { bmin, bmax }: Tile,
): void {
  const border = config.borderSize * config.cs;
  const height = BAND * config.walkableHeight * config.ch;
  for (let band = 0, y = bmin[1]; y <= bmax[1]; band++, y += height) {
    const low: Vector3Tuple = [bmin[0] - border, y, bmin[2] - border];
    const high: Vector3Tuple = [bmax[0] + border, y + height, bmax[2] + border];
    markBoxArea(context, low, high, 1 + (band % MAX_AREA), field);
  }
}
