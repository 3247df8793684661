// Builds a level twice over: in a world, which may be turned any way, and as plain geometry with Y up for the oracles.
import { addEntity } from 'bitecs';
import * as api from 'bitecs-character';
import { quat, vec3 } from 'gl-matrix';
import { createOracle } from '../../support/oracle.js';
import { box, mesh, move, times } from '../../support/shapes.js';

export const UNTURNED = [0, 0, 0, 1];

export function merge(meshes) {
  const points = meshes.flatMap(({ positions, indices }) =>
    [...indices].map((i) => [...positions.subarray(3 * i, 3 * i + 3)]),
  );
  return mesh(
    points,
    times(points.length, (i) => i),
  );
}

export const centredBox = (size) =>
  box(
    size.map((side) => -side / 2),
    size.map((side) => side / 2),
  );

export class Room {
  /** The corners between which every character has to stay. */
  bounds = { min: [0, 0, 0], max: [0, 0, 0] };
  /** Whether a wall at x = 0 keeps each character on the side where it was placed. */
  halved = false;
  hasNavMesh = false;
  /** Each has `eid`, `halfSize` for a box or `radius` for a sphere, and `centre` or the `parent` that it is on. */
  volumes = [];
  #fixed = [];
  #oneWay = [];
  #movers = [];

  constructor(world, rotation) {
    this.world = world;
    this.rotation = rotation;
    this.turned = rotation !== UNTURNED;
  }

  toWorld(vector) {
    return this.turned ? vec3.transformQuat([], vector, this.rotation) : vector;
  }

  #pose(position, rotation = UNTURNED) {
    return { position: this.toWorld(position), rotation: quat.multiply([], this.rotation, rotation) };
  }

  addMesh(shape, options) {
    this.#fixed.push(shape);
    api.addCollider(this.world, addEntity(this.world), { mesh: shape, rotation: this.rotation, ...options });
  }

  /** `options` may hold another shape, which has to fill the same box. */
  addBox(size, centre, options = {}) {
    (options.oneWay ? this.#oneWay : this.#fixed).push(move(centredBox(size), centre));
    const shape = options.mesh ? {} : { box: size };
    api.addCollider(this.world, addEntity(this.world), { ...shape, ...this.#pose(centre), ...options });
  }

  /** A kinematic box, or a mesh of one. `poseAt(time)` returns `[position]` or `[position, rotation]`. */
  addMover(size, poseAt, asMesh = false) {
    const shape = centredBox(size);
    const options = { ...(asMesh ? { mesh: shape } : { box: size }), ...this.#pose(...poseAt(0)), kinematic: true };
    this.#movers.push({ eid: api.addCollider(this.world, addEntity(this.world), options), shape, poseAt });
  }

  /** `shape` has `box` or `sphere`. `centreAt(time)` makes the volume move. */
  addVolume(shape, centre, { centreAt, parent, ...options } = {}) {
    const pose = parent ? { position: centre, parent } : this.#pose(centre);
    const eid = api.addVolume(this.world, addEntity(this.world), { ...shape, ...pose, ...options });
    const halfSize = shape.box?.map((side) => side / 2) ?? [0, 0, 0];
    this.volumes.push({ eid, halfSize, radius: shape.sphere ?? 0, centre, centreAt, parent });
  }

  setNavMesh(shape) {
    this.hasNavMesh = !this.turned;
    if (this.hasNavMesh) api.setNavMesh(this.world, shape);
  }

  /** Ends the building. `solids` then holds all that blocks from every side, and `ledges` the one-way colliders. */
  finish() {
    this.solids = createOracle([merge(this.#fixed), ...this.#movers.map(({ shape }) => shape)]);
    this.ledges = createOracle(this.#oneWay);
    this.moveTo(0);
  }

  /** Gives everything that moves its pose for the end of the next tick. */
  moveTo(time) {
    for (const [i, { eid, poseAt }] of this.#movers.entries()) {
      const [centre, turn = UNTURNED] = poseAt(time);
      const { position, rotation } = this.#pose(centre, turn);
      api.moveCollider(this.world, eid, position, rotation);
      this.solids.setPose(i + 1, centre, turn);
    }
    for (const volume of this.volumes) {
      if (!volume.centreAt) continue;
      volume.centre = volume.centreAt(time);
      api.moveCollider(this.world, volume.eid, this.toWorld(volume.centre));
    }
  }
}
