// bitecs-character/recast: bakes a world's navmesh with recast-navigation.

import { type CharacterWorld, getProfile, getStaticTriangles, setNavMesh } from 'bitecs-character';
import { init } from 'recast-navigation';
import { Capsule } from '../../components/capsule';
import { type Bounds, boundsOf, sizeOf } from '../../math/bounds';
import { checkCapsule } from '../options/capsule';
import { between, checkedLater, checkOptions } from '../options/checks';
import { type Config, coarseCellSize, configOf, refinedForGaps, TILE_SIZE } from './config';
import { NosingFinder } from './stairs';
import { bakeTiles } from './tiles';

export interface BakeOptions {
  /** The capsule that has to fit. The defaults are those of `addCharacter`. */
  radius?: number | undefined;
  height?: number | undefined;
  /** The profile whose `stepHeight`, `maxSlopeDegrees` and `collisionMask` apply. The default is 0. */
  profile?: number | undefined;
  /** Metres. Smaller cells find narrower gaps, and take longer. The default is at most a quarter of the radius, and less at steep stairs. */
  cellSize?: number | undefined;
}

/** What `setNavMesh` takes, so that a game can store a bake and ship without Recast. */
export interface BakedNavMesh {
  /** Three numbers a corner, and three corners a triangle. */
  readonly positions: Float32Array;
}

const CHECKS = {
  radius: checkedLater,
  height: checkedLater,
  profile: checkedLater,
  cellSize: between(1e-3, 100),
};

/** Detour numbers tiles with 14 bits, and Recast heights with 13. Beyond those, parts of a level are silently lost. */
const MAX_TILES = 2 ** 14;
const MAX_LAYERS = 2 ** 13 - 1;

/**
 * Builds a navmesh from the world's static colliders, and passes it to `setNavMesh`. The calling thread does the work.
 */
export async function bakeNavMesh(world: CharacterWorld, options: BakeOptions = {}): Promise<BakedNavMesh> {
  checkOptions('bakeNavMesh', options, CHECKS);
  const { radius = Capsule.fields.radius.initial, height = Capsule.fields.height.initial } = options;
  checkCapsule(radius, height);
  const profile = getProfile(world, options.profile);
  const coarse = configOf(radius, height, options.cellSize ?? coarseCellSize(radius, profile), profile);
  const config = options.cellSize === undefined ? refinedForGaps(coarse) : coarse;
  const level = getStaticTriangles(world, profile.collisionMask);
  if (level.length === 0) throw new Error('There is nothing to bake: the world has no static collider.');
  const bounds = boundsOf(level);
  checkExtent(bounds, coarse);
  const nosings = options.cellSize === undefined ? new NosingFinder(world, config, profile).search(level) : [];

  const { characters } = world;
  await init();
  // The world may hold another level by now.
  if (world.characters !== characters) throw new Error('disposeCharacters was called before the bake had finished.');
  const baked = { positions: bakeTiles(level, bounds, config, nosings) };
  if (baked.positions.length === 0)
    throw new Error(`The level has no ground for a capsule of radius ${radius} and height ${height}. Y has to be up.`);
  setNavMesh(world, baked);
  return baked;
}

function checkExtent(bounds: Bounds, { cs, ch }: Config): void {
  const [width, height, depth] = sizeOf(bounds);
  const tiles = Math.ceil(width / cs / TILE_SIZE) * Math.ceil(depth / cs / TILE_SIZE);
  if (tiles <= MAX_TILES && height / ch <= MAX_LAYERS) return;
  const size = [width, height, depth].map(Math.round).join(' by ');
  throw new RangeError(`The level is ${size} m, which is too large for a cellSize of ${cs}. Give a greater one.`);
}
