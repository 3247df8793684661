import { addEntity, query } from 'bitecs';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { Wireframe } from 'three/addons/lines/Wireframe.js';
import { Lensflare } from 'three/addons/objects/Lensflare.js';
import { ShadowMesh } from 'three/addons/objects/ShadowMesh.js';
import { Sky } from 'three/addons/objects/Sky.js';
import { describe, expect, test, vi } from 'vitest';
import {
  addCharacter,
  addCollider,
  moveCollider,
  raycast,
  stepCharacters,
  teleport,
  updateCharacters,
} from '../src/index.ts';
import { addObjectCollider, CharacterHelper, TraceHelper, trianglesOf, writeInstances } from '../src/three/index.ts';
import { createScene, HEIGHT, newWorld, RADIUS, SKIN, TICK } from './support/scene.js';

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 3));
const cube = () => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2));
const meshOf = (position) => new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', position));
const heightAt = (world, x, z) => raycast(world, [x, 50, z], [0, -1, 0], 100)?.point[1];
const drawn = ({ geometry }) => geometry.attributes.position.array.subarray(0, 3 * geometry.drawRange.count);
const boundsOf = (positions) =>
  Object.values(new THREE.Box3().setFromArray(positions))
    .slice(1)
    .flatMap((v) => [...v]);

function worldWith(object, options) {
  const world = newWorld();
  return { world, eid: addObjectCollider(world, addEntity(world), object, options) };
}

describe('colliders', () => {
  test('nested transforms add up, with those above the object', () => {
    const inner = cube().translateX(3);
    const outer = new THREE.Group()
      .translateY(1)
      .rotateY(Math.PI / 2)
      .add(new THREE.Group().add(inner));
    outer.scale.setScalar(2);
    const { world } = worldWith(inner.parent);
    expect([heightAt(world, 1.9, -7.9), heightAt(world, 6, 0)]).toEqual([expect.closeTo(3, 3), undefined]);
  });

  test('a mirrored mesh changes sides, and still faces outwards', () => {
    const mirror = new THREE.Group().add(cube().translateX(3));
    mirror.scale.x = -1;
    expect(heightAt(worldWith(mirror).world, -3, 0)).toBeCloseTo(1, 3);
    const { positions, indices } = trianglesOf(mirror);
    const [a, b, c] = [0, 1, 2].map((i) => new THREE.Vector3().fromArray(positions, 3 * indices[i]));
    // A box's first face is its +X one, which the mirror turns to -X.
    expect([...new THREE.Triangle(a, b, c).getNormal(new THREE.Vector3())]).toEqual(near([-1, 0, 0]));
  });

  test('each drawn instance is solid', () => {
    const row = new THREE.InstancedMesh(cube().geometry, undefined, 3).translateZ(10);
    for (const i of [0, 1, 2]) row.setMatrixAt(i, new THREE.Matrix4().makeTranslation(5 * i, i, 0));
    row.count = 2;
    const { world } = worldWith(row);
    expect([0, 5, 10].map((x) => heightAt(world, x, 10))).toEqual([...near([1, 2]), undefined]);
  });

  const corners = [0, 0, 1, 1, 0, 0, 0, 1, 0];
  const padded = new Float32Array([9, 0, 0, 1, 9, 1, 0, 0, 9, 0, 1, 0]);
  test.each([
    ['interleaved', new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, 4), 3, 1)],
    [
      'quantised',
      new THREE.BufferAttribute(
        Int16Array.from(corners, (value) => value * 32767),
        3,
        true,
      ),
    ],
  ])('%s positions are read as plain ones', (_, position) => {
    expect(trianglesOf(meshOf(position))).toEqual({
      positions: Float64Array.from(corners),
      indices: Uint32Array.of(0, 1, 2),
    });
  });

  test('lines, filtered meshes and what is outside the draw range are left out', () => {
    const [kept, filtered] = [cube(), cube()];
    kept.geometry.setDrawRange(12, 6);
    const group = new THREE.Group().add(kept, filtered, new THREE.Line(kept.geometry));
    const { positions, indices } = trianglesOf(group, (mesh) => mesh === kept);
    expect([...indices].map((index) => positions[3 * index + 1])).toEqual([1, 1, 1, 1, 1, 1]);
  });

  const segment = [5, 0, 5, 9, 0, 5];
  test.each([
    ['Line2', () => new Line2(new LineGeometry().setPositions(segment))],
    ['LineSegments2', () => new LineSegments2(new LineSegmentsGeometry().setPositions(segment))],
    ['Wireframe', () => new Wireframe(new LineSegmentsGeometry().setPositions(segment))],
    ['Lensflare', () => new Lensflare()],
    ['ShadowMesh', () => new ShadowMesh(cube())],
    ['Sky', () => new Sky()],
  ])('a %s is a mesh to three.js, but is not solid', (_, create) => {
    expect(trianglesOf(new THREE.Group().add(create(), cube()))).toEqual(trianglesOf(cube()));
  });

  test('an instanced mesh is solid even if its geometry is instanced too', () => {
    const geometry = new THREE.InstancedBufferGeometry().copy(cube().geometry);
    expect(trianglesOf(new THREE.InstancedMesh(geometry, undefined, 1))).toEqual(trianglesOf(cube()));
  });

  test("a kinematic one is moved by the object's own pose", () => {
    const { world, eid } = worldWith(cube().translateX(20), { kinematic: true });
    moveCollider(world, eid, [20, 2, 0]);
    stepCharacters(world);
    expect(heightAt(world, 20, 0)).toBeCloseTo(3, 3);
  });

  const overrun = cube();
  overrun.geometry.setIndex([0, 1, 24]);
  test.each([
    [{ scene: cube() }, {}, /Object3D/],
    [new THREE.Group(), {}, /no triangles/],
    [new THREE.Group().add(overrun, cube()), {}, /vertex 24/],
    [meshOf(new THREE.Float32BufferAttribute([...corners.slice(1), NaN], 3)), {}, /finite/],
    [cube(), { position: [1, 2, 3] }, /from the object/],
    [cube(), { fiction: 1 }, /fiction/],
  ])('bad input %# is refused, and adds nothing', (object, options, message) => {
    const world = newWorld();
    expect(() => addObjectCollider(world, addEntity(world), object, options)).toThrow(message);
    expect(query(world, [world.characters.Collider])).toHaveLength(0);
  });
});

describe('instances', () => {
  const crowdMesh = (room) => new THREE.InstancedMesh(cube().geometry, undefined, room);

  test('a matrix is the pose, stretched to the capsule', () => {
    const world = newWorld();
    const rotation = new THREE.Quaternion(1, 2, 3, 4).normalize();
    const eid = addCharacter(world, addEntity(world), {
      position: [1, 2, 3],
      rotation: rotation.toArray(),
      radius: 0.5,
      height: 3,
    });
    const mesh = crowdMesh(4);
    writeInstances(world, mesh, [eid], { fit: { radius: 0.25, height: 1 } });
    const expected = new THREE.Matrix4().compose(new THREE.Vector3(1, 2, 3), rotation, new THREE.Vector3(2, 3, 2));
    expect([...mesh.instanceMatrix.array.subarray(0, 16)]).toEqual(near(expected.elements));
    expect(mesh.count).toBe(1);
  });

  test('half a tick on, a walker is drawn half a stride behind', () => {
    const { world, eid, hold, step, now } = createScene();
    hold(1, 0);
    step(60);
    updateCharacters(world, 1.5 * TICK);
    const mesh = crowdMesh(1);
    writeInstances(world, mesh, [eid]);
    expect(mesh.instanceMatrix.array[12]).toBeCloseTo(now().x - (5 * TICK) / 2, 5);
  });

  test('the bounding sphere is ready for the renderer, and holds every vertex as the crowd moves', () => {
    const world = newWorld();
    const eids = [
      { position: [-3, 0, 0] },
      { position: [5, 2, 1], radius: 2, height: 4, rotation: [0, 0, -1, 1] },
      { position: [0, 1, -4], height: 9 },
    ].map((options) => addCharacter(world, addEntity(world), options));
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 1, 1).translate(0, 0.5, 0), undefined, 9);
    const computeBoundingSphere = vi.spyOn(mesh, 'computeBoundingSphere');
    for (const shown of [eids, ...eids.map((eid) => [eid])]) {
      writeInstances(world, mesh, shown, { fit: { radius: 0.5, height: 1 } });
      const vertices = new THREE.BufferAttribute(trianglesOf(mesh).positions, 3);
      for (let i = 0; i < vertices.count; i++)
        expect(mesh.boundingSphere.distanceToPoint(new THREE.Vector3().fromBufferAttribute(vertices, i))).toBeLessThan(
          0,
        );
    }
    teleport(world, eids[0], [500, 0, 0]);
    writeInstances(world, mesh, [eids[0]]);
    // The unit cube's own sphere is half a unit up, with a radius of half its diagonal.
    expect([...mesh.boundingSphere.center, mesh.boundingSphere.radius]).toEqual(near([500, 0, 0, 0.5 + 0.75 ** 0.5]));
    const ray = new THREE.Raycaster(new THREE.Vector3(500.1, 5, 0.2), new THREE.Vector3(0, -1, 0));
    expect(ray.intersectObject(mesh)[0].distance).toBeCloseTo(4, 3);
    writeInstances(world, mesh, []);
    expect(mesh.boundingSphere.isEmpty()).toBe(true);
    expect(computeBoundingSphere).not.toHaveBeenCalled();
  });

  test.each([
    [[2, 2, 2], {}, /room for 2/],
    [[2, 1e6], {}, /eids\[1\]/],
    [2, {}, /list of entities/],
    [[2], { fit: { radius: 1 } }, /fit must/],
    [[2], { size: 1 }, /no option "size"/],
  ])('bad input %# is refused, and writes nothing', (eids, options, message) => {
    const mesh = crowdMesh(2);
    expect(() => writeInstances(createScene().world, mesh, eids, options)).toThrow(message);
    expect(mesh.instanceMatrix.array).toEqual(crowdMesh(2).instanceMatrix.array);
  });
});

describe('helpers', () => {
  function againstWall() {
    const scene = createScene();
    const wall = addCollider(scene.world, addEntity(scene.world), { box: [2, 8, 8], position: [2, 0, 0] });
    scene.hold(1, 0).step(60);
    return { ...scene, wall };
  }

  test('outlines fill their capsules, however many there are', () => {
    const world = newWorld();
    const eids = Array.from({ length: 20 }, (_, x) => addCharacter(world, addEntity(world), { position: [x, 5, 0] }));
    const helper = new CharacterHelper();
    helper.update(world, eids);
    expect(boundsOf(drawn(helper))).toEqual(near([-RADIUS, 5, -RADIUS, 19 + RADIUS, 5 + HEIGHT, RADIUS]));
    helper.update(world, []);
    expect(drawn(helper)).toHaveLength(0);
  });

  test("a wall's normal is drawn from the capsule's side", () => {
    const { world, eid } = againstWall();
    const helper = new CharacterHelper();
    helper.update(world, [eid]);
    const y = SKIN + HEIGHT / 2;
    expect([...drawn(helper).slice(-6)]).toEqual(near([1 - SKIN, y, 0, 0.5 - SKIN, y, 0]));
  });

  test('a trace names the wall, outlasts a frame without a tick, and ends when disposed of', () => {
    const { world, eid, wall, step, hold } = againstWall();
    const trace = new TraceHelper(world, eid);
    updateCharacters(world, 3 * TICK);
    updateCharacters(world, 0);
    expect(trace.steps.filter(({ reason }) => reason === 'wall')).toMatchObject([
      { collider: wall, normal: near([-1, 0, 0]) },
    ]);
    expect(trace.text).toContain('A wall blocked it.');
    expect(drawn(trace)[0]).toBeCloseTo(1, 0);
    trace.dispose();
    hold(0, 0);
    step();
    expect(trace.text).not.toContain('no input');
  });
});
