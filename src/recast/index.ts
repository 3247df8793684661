// bitecs-character/recast: bakes a world's navmesh with recast-navigation.

import { type CharacterWorld, getProfile, getStaticTriangles, setNavMesh } from 'bitecs-character';
import { getNavMeshPositionsAndIndices, init } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';
import { Capsule } from '../../components/capsule';
import { MAX_HEIGHT, MIN_RADIUS } from '../../components/limits';
import { between, checkCaps, checkedLater, checkOptions } from '../options/checks';
import { type Config, configOf, defaultCellSize, TILE_SIZE } from './config';

export interface BakeOptions {
  /** The capsule that has to fit. The defaults are those of `addCharacter`. */
  radius?: number | undefined;
  height?: number | undefined;
  /** The profile whose `stepHeight`, `maxSlopeDegrees` and `collisionMask` apply. The default is 0. */
  profile?: number | undefined;
  /** Metres. Smaller cells find narrower gaps, and take longer. The default is at most half the radius. */
  cellSize?: number | undefined;
}

/** What `setNavMesh` takes, so that a game can store a bake and ship without Recast. */
export interface BakedNavMesh {
  /** Three numbers a corner, and three corners a triangle. */
  readonly positions: Float32Array;
}

const CHECKS = {
  radius: between(MIN_RADIUS, MAX_HEIGHT / 2),
  height: between(2 * MIN_RADIUS, MAX_HEIGHT),
  profile: checkedLater,
  cellSize: between(1e-3, 100),
};

/** Detour numbers tiles with 14 bits, and Recast heights with 13. Beyond those, parts of a level are silently lost. */
const MAX_TILES = 2 ** 14;
const MAX_LAYERS = 2 ** 13 - 1;
/** The generator reads at most this many chunks of triangles for a tile, and ignores the rest. */
const MAX_CHUNKS = 512;
const MIN_CHUNK = 256;
/** A tile without ground fails too, at the step that makes Detour's data, and is no loss. */
const TILE_FAILURE = /^(Could not|Failed to) (?!create Detour navmesh data)/;

/**
 * Builds a navmesh from the world's static colliders, and passes it to `setNavMesh`. The calling thread does the work.
 */
export async function bakeNavMesh(world: CharacterWorld, options: BakeOptions = {}): Promise<BakedNavMesh> {
  checkOptions('bakeNavMesh', options, CHECKS);
  const { radius = Capsule.fields.radius.initial, height = Capsule.fields.height.initial } = options;
  checkCaps('height', height, radius);
  const profile = getProfile(world, options.profile);
  const config = configOf(radius, height, options.cellSize ?? defaultCellSize(radius, profile), profile);
  const level = getStaticTriangles(world, profile.collisionMask);
  if (level.length === 0) throw new Error('There is nothing to bake: the world has no static collider.');
  checkExtent(level, config);

  await init();
  const baked = { positions: generate(level, config) };
  if (baked.positions.length === 0)
    throw new Error(`The level has no ground for a capsule of radius ${radius} and height ${height}. Y has to be up.`);
  setNavMesh(world, baked);
  return baked;
}

function generate(level: Float64Array, config: Config): Float32Array {
  const indices = Uint32Array.from({ length: level.length / 3 }, (_, i) => i);
  // The generator halves the triangles until each chunk has at most this many, so no chunk has under half as many.
  const chunkyTriMeshTrisPerChunk = Math.max(Math.ceil((2 * indices.length) / 3 / MAX_CHUNKS), MIN_CHUNK);
  const result = generateTiledNavMesh(level, indices, { ...config, chunkyTriMeshTrisPerChunk });
  if (!result.success) throw new Error(`Recast could not bake the level: ${result.error}`);
  const [positions] = getNavMeshPositionsAndIndices(result.navMesh);
  result.navMesh.destroy();
  // The generator logs a tile that fails, and goes on without it.
  const failure = result.intermediates.buildContext.logs.find(({ msg }) => TILE_FAILURE.test(msg));
  if (failure) throw new Error(`Recast could not bake a part of the level: ${failure.msg}`);
  return Float32Array.from(positions);
}

function checkExtent(positions: Float64Array, { cs, ch }: Config): void {
  const [width, height, depth] = [0, 1, 2].map((axis) => {
    const values = positions.filter((_, i) => i % 3 === axis);
    return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  });
  const tiles = Math.ceil(width / cs / TILE_SIZE) * Math.ceil(depth / cs / TILE_SIZE);
  if (tiles <= MAX_TILES && height / ch <= MAX_LAYERS) return;
  const size = [width, height, depth].map(Math.round).join(' by ');
  throw new RangeError(`The level is ${size} m, which is too large for a cellSize of ${cs}. Give a greater one.`);
}
