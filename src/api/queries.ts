// Queries for cameras and gameplay. They see colliders, and characters if the filter asks for them.

import type { ReadonlyVec3 } from 'gl-matrix';
import { PlacedCapsule } from '../../collision/capsule-set';
import { ALL_LAYERS, ALL_VOLUMES, BLOCKING, Filter } from '../../collision/filter';
import { NO_CACHE, type Probe, SEES_EVERYTHING } from '../../collision/probe';
import { Hit, Shape, Touch } from '../../collision/shapes';
import { MAX_HEIGHT } from '../../components/limits';
import { Vec3 } from '../../math/vec3';
import {
  between,
  bits,
  type Check,
  checkCaps,
  direction as checkDirection,
  checkOptions,
  flag,
  vector,
  wholeBetween,
} from '../options/checks';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';

export interface QueryFilter {
  /** The layers to see. The default is all. */
  mask?: number | undefined;
  /** The `characterLayers` to see. The default is none. */
  characters?: number | undefined;
  /** A collider or a character to pass through. */
  ignore?: number | undefined;
}

/** A sphere, placed by its centre, or with a `height` a capsule, placed by its feet as a character is. */
export interface QueryShape {
  position: ReadonlyVec3;
  radius: number;
  height?: number | undefined;
  up?: ReadonlyVec3 | undefined;
}

export interface QueryHit {
  /** The entity that was hit: a collider, or a character. */
  collider: number;
  isCharacter: boolean;
  /** The material of the triangle or the collider. 0 for a character. */
  material: number;
  /** How far the ray or the shape went. */
  distance: number;
  point: [number, number, number];
  /** From the point towards the ray or the shape. */
  normal: [number, number, number];
}

export const FILTER_CHECKS = { mask: bits, characters: bits, ignore: wholeBetween(0, 2 ** 31 - 1) };
const OVERLAP_CHECKS = { ...FILTER_CHECKS, volumes: flag };
const SHAPE_CHECKS = {
  position: vector,
  radius: between(1e-3, MAX_HEIGHT),
  height: between(0, 2 * MAX_HEIGHT),
  up: checkDirection,
};

/** Metres. A ray is a sphere this small, since a distance of zero has no direction. */
const RAY_RADIUS = 2e-4;
/**
 * Metres. A sweep passes a surface that it would graze by less than this,
 * so a new sweep can start where the last one stopped.
 */
const SWEEP_SLOP = 2e-4;
/** Metres. A long cast goes a piece at a time, which keeps its search small and its rounding fine. */
const MAX_CAST_PIECE = 4;
/** A cosine. A contact whose normal is further than this from the face's has only passed an edge. */
const MIN_FACE_COSINE = 0.5;
const UP: ReadonlyVec3 = [0, 1, 0];
const checkDistance = between(0, 1e5);

const shape = new Shape();
const hit = new Hit();
const at = new Vec3();
const heading = new Vec3();
const displacement = new Vec3();
const capsule = new PlacedCapsule();
const characterHit = new Hit();

/** The first collider or character along a ray, or null. A ray that starts inside a solid hits at distance zero. */
export function raycast(
  world: CharacterWorld,
  origin: ReadonlyVec3,
  direction: ReadonlyVec3,
  maxDistance: number,
  filter: QueryFilter = {},
): QueryHit | null {
  const probe = prepare(world, 'raycast', filter, FILTER_CHECKS);
  vector('origin', origin);
  checkCast(direction, maxDistance);
  const character = castAtCharacters(world, { position: origin, radius: 0 }, direction, maxDistance, filter);
  if (character?.distance === 0) character.point = at.from(origin).toArray();
  return raycastLevel(probe, origin, direction, character?.distance ?? maxDistance, filter) ?? character;
}

function raycastLevel(
  probe: Probe,
  origin: ReadonlyVec3,
  direction: ReadonlyVec3,
  maxDistance: number,
  filter: QueryFilter,
): QueryHit | null {
  probe.frame.reset();
  shape.radius = RAY_RADIUS;
  shape.axis = shape.lift = shape.slop = 0;
  at.from(origin);
  if (probe.findDeepest(filterOf(filter), shape, at, hit) && hit.distance < -RAY_RADIUS)
    return { ...toWorldHit(probe, 0), point: at.toArray() };
  const distance = cast(probe, filterOf(filter), direction, maxDistance);
  if (distance < 0) return null;
  // The ray itself goes on to the face, unless it only passes an edge.
  const { normal, face } = hit;
  const meetsFace = normal.x * face.x + normal.y * face.y + normal.z * face.z > MIN_FACE_COSINE;
  if (!face.isZero()) normal.copy(face);
  const closing = -(normal.x * heading.x + normal.y * heading.y + normal.z * heading.z);
  const exact = distance + (meetsFace && distance > 0 && closing > 0 ? RAY_RADIUS / closing : 0);
  if (exact > maxDistance) return null;
  hit.point.from([origin[0] + heading.x * exact, origin[1] + heading.y * exact, origin[2] + heading.z * exact]);
  return toWorldHit(probe, exact);
}

/** The first collider or character that stops a moving sphere or capsule. Moving out of an overlap is always free. */
export function sweep(
  world: CharacterWorld,
  moving: QueryShape,
  direction: ReadonlyVec3,
  maxDistance: number,
  filter: QueryFilter = {},
): QueryHit | null {
  const probe = prepare(world, 'sweep', filter, FILTER_CHECKS);
  placeShape(probe, moving);
  checkCast(direction, maxDistance);
  const character = castAtCharacters(world, moving, direction, maxDistance, filter);
  const distance = cast(probe, filterOf(filter), direction, character?.distance ?? maxDistance);
  return distance < 0 ? character : toWorldHit(probe, distance);
}

/** The colliders that a sphere or a capsule overlaps, or with `volumes` the volumes, and any characters, in order of entity. */
export function overlap(
  world: CharacterWorld,
  overlapping: QueryShape,
  filter: QueryFilter & { volumes?: boolean | undefined } = {},
): number[] {
  const probe = prepare(world, 'overlap', filter, OVERLAP_CHECKS);
  placeShape(probe, overlapping);
  const seen = filterOf(filter, filter.volumes ? ALL_VOLUMES : BLOCKING);
  displacement.clear();
  const entities: number[] = [];
  for (const touch = new Touch(); probe.nextTouched(seen, shape, at, displacement, touch); )
    entities.push(touch.entity);
  if (!filter.characters) return entities;
  const { characterIndex } = runtimeOf(world);
  const count = characterIndex.listTouching(capsuleOf(overlapping, filter));
  for (let i = 0; i < count; i++) entities.push(characterIndex.capsules.listed(i));
  return entities.sort((a, b) => a - b);
}

/** A shape as the character index takes it. The result lasts until the next call. */
export function capsuleOf({ position, radius, height, up }: QueryShape, filter: QueryFilter): PlacedCapsule {
  const halfHeight = (height ?? 0) / 2;
  capsule.up.from(up ?? UP).normalize();
  capsule.centre.x = position[0] + capsule.up.x * halfHeight;
  capsule.centre.y = position[1] + capsule.up.y * halfHeight;
  capsule.centre.z = position[2] + capsule.up.z * halfHeight;
  capsule.radius = radius;
  capsule.halfAxis = Math.max(halfHeight - radius, 0);
  capsule.mask = (filter.characters ?? 0) | 0;
  capsule.ignore = filter.ignore ?? 0;
  return capsule;
}

function castAtCharacters(
  world: CharacterWorld,
  moving: QueryShape,
  direction: ReadonlyVec3,
  maxDistance: number,
  filter: QueryFilter,
): QueryHit | null {
  if (!filter.characters) return null;
  heading.from(direction).normalize();
  if (!runtimeOf(world).characterIndex.cast(capsuleOf(moving, filter), heading, maxDistance, characterHit)) return null;
  return toQueryHit(characterHit, characterHit.distance);
}

function prepare(world: CharacterWorld, owner: string, options: QueryFilter, checks: Record<string, Check>): Probe {
  const { probe } = runtimeOf(world).spareMover;
  checkOptions(owner, options, checks);
  probe.assign(SEES_EVERYTHING, NO_CACHE);
  return probe;
}

export function filterOf({ mask = ALL_LAYERS, ignore = 0 }: QueryFilter, { groups }: Filter = BLOCKING): Filter {
  const filter = new Filter(groups);
  filter.layers = mask | 0;
  filter.only = 0 - ignore;
  return filter;
}

export function checkShape(given: QueryShape): void {
  checkOptions('The shape', given, SHAPE_CHECKS);
  const { position, radius, height } = given;
  vector('position', position);
  SHAPE_CHECKS.radius('radius', radius);
  if (height !== undefined) checkCaps('height', height, radius);
}

function placeShape({ frame }: Probe, given: QueryShape): void {
  checkShape(given);
  const { position, radius, height, up = UP } = given;
  at.from(up).normalize();
  frame.standOn(at);
  frame.toLocal(at.from(position));
  Object.assign(shape, {
    radius,
    axis: height === undefined ? 0 : height - 2 * radius,
    lift: height === undefined ? 0 : radius,
    slop: SWEEP_SLOP,
  });
}

function checkCast(direction: ReadonlyVec3, maxDistance: number): void {
  checkDirection('direction', direction);
  checkDistance('maxDistance', maxDistance);
}

/** How far `shape` gets from `at` before `hit`, or -1 if nothing stops it. */
function cast(probe: Probe, filter: Filter, direction: ReadonlyVec3, maxDistance: number): number {
  heading.from(direction).normalize();
  probe.frame.toLocal(heading);
  for (let done = 0; done < maxDistance; done += MAX_CAST_PIECE) {
    const length = Math.min(MAX_CAST_PIECE, maxDistance - done);
    displacement.x = heading.x * length;
    displacement.y = heading.y * length;
    displacement.z = heading.z * length;
    if (probe.sweep(filter, shape, at, displacement, hit)) return done + length * hit.fraction;
    at.add(displacement);
  }
  return -1;
}

function toWorldHit({ frame }: Probe, distance: number): QueryHit {
  frame.toWorld(hit.point);
  frame.toWorld(hit.normal);
  return toQueryHit(hit, distance);
}

function toQueryHit({ entity, isCharacter, material, point, normal }: Hit, distance: number): QueryHit {
  return { collider: entity, isCharacter, material, distance, point: point.toArray(), normal: normal.toArray() };
}
