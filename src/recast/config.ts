// Recast's settings for one capsule and profile. Recast counts most lengths in cells.
import type { ProfileSettings } from 'bitecs-character';
import { recastConfigDefaults } from 'recast-navigation';

/** Metres. In wider cells, a slope or a flight of stairs rises so much from one to the next that it counts as a ledge. */
const MAX_CELL_SIZE = 0.2;
/** Cells of height to a cell of width. Finer heights cost little, and tell a step from a wall more exactly. */
const LAYERS_PER_CELL = 4;
/** With this many cells to a radius, a gap of 2.7 radii has a path, at any angle to the cells. */
const CELLS_PER_RADIUS = 4;
/** Cells along a tile's side. Tiles bound the memory that a bake takes. */
export const TILE_SIZE = 256;
/** Keeps a length that is a whole number of cells from being rounded to the next. */
const ROUNDING = 1e-6;

const cellsIn = (length: number, cell: number): number => Math.ceil(length / cell - ROUNDING);

/** Recast takes a cell for a ledge if its two neighbours differ by more than a step. This is that difference, in cells, on a slope. */
const riseOf = ({ maxSlopeDegrees }: ProfileSettings): number =>
  2 * Math.min(Math.tan((maxSlopeDegrees * Math.PI) / 180), 1);

/**
 * The cell size that sets a default bake's tiles, heights and detail, before `refinedForGaps`.
 * Half the radius, or down to a quarter where the profile's steps are too low to tell from its slopes.
 */
export function coarseCellSize(radius: number, profile: ProfileSettings): number {
  const tellsSteps = profile.stepHeight / riseOf(profile) || 0;
  return Math.min(radius / 2, Math.max(tellsSteps, radius / 4), MAX_CELL_SIZE);
}

/** A whole number of cells make a step, so that the navmesh misses as few climbable steps as it can. */
function cellHeightOf(cellSize: number, { stepHeight }: ProfileSettings): number {
  const height = cellSize / LAYERS_PER_CELL;
  return stepHeight < cellSize ? height : stepHeight / cellsIn(stepHeight, height);
}

export type Config = ReturnType<typeof configOf>;

export function configOf(radius: number, height: number, cellSize: number, profile: ProfileSettings) {
  const cellHeight = cellHeightOf(cellSize, profile);
  // Recast rounds both heights of a step, so one that it counts as n cells may be nearly n + 1 high.
  const stepCells = Math.round(profile.stepHeight / cellHeight) - 1;
  return {
    cs: cellSize,
    ch: cellHeight,
    tileSize: TILE_SIZE,
    radius,
    walkableRadius: cellsIn(radius, cellSize),
    walkableHeight: cellsIn(height, cellHeight),
    walkableClimb: Math.max(stepCells, Math.floor((riseOf(profile) * cellSize) / cellHeight + ROUNDING)),
    walkableSlopeAngle: profile.maxSlopeDegrees,
    // In cells of height: the navmesh follows the ground to within one cell's width.
    detailSampleMaxError: LAYERS_PER_CELL,
    // Long edges along walls are left whole, since paths do not depend on the triangles' shapes.
    maxEdgeLen: 0,
  };
}

/** The settings for a tile of the same width whose cells are at most `cellSize`. Heights and steps are counted as before. */
export function refined(config: Config, cellSize: number): Config {
  const width = config.tileSize * config.cs;
  const tileSize = cellsIn(width, cellSize);
  const cs = width / tileSize;
  return { ...config, cs, tileSize, walkableRadius: cellsIn(config.radius, cs) };
}

/** Narrows the cells, since Recast loses a cell or two at each side of a door or a bridge. */
export function refinedForGaps(config: Config): Config {
  const fine = refined(config, Math.min(config.cs, config.radius / CELLS_PER_RADIUS));
  // These count cells. They keep their lengths in metres, or the navmesh would have over twice the triangles.
  const scale = config.cs / fine.cs;
  const { detailSampleDist, maxSimplificationError, minRegionArea, mergeRegionArea } = recastConfigDefaults;
  const lengths = {
    detailSampleDist: detailSampleDist * scale,
    maxSimplificationError: maxSimplificationError * scale,
    minRegionArea: minRegionArea * scale,
    mergeRegionArea: mergeRegionArea * scale,
  };
  return { ...fine, ...lengths };
}
