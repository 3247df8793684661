// Tracers, debris and blasts. Each is a shape that flies, shrinks and is gone.
import * as THREE from 'three';
import type { Effect, Game, Vector } from '../rules/state';
import { BLAST } from '../rules/weapons';
import { ENEMY_COLOURS } from './models';

const MAX_SPARKS = 3000;

interface Spark {
  pose: THREE.Object3D;
  velocity: THREE.Vector3;
  colour: THREE.Color;
  size: THREE.Vector3;
  gravity: number;
  seconds: number;
  age: number;
}

function createSpark(at: Vector, colour: number, size: number, seconds: number): Spark {
  const pose = new THREE.Object3D();
  pose.position.fromArray(at);
  return {
    pose,
    velocity: new THREE.Vector3(),
    colour: new THREE.Color(colour),
    size: new THREE.Vector3().setScalar(size),
    gravity: 0,
    seconds,
    age: 0,
  };
}

function createDebris(count: number, at: Vector, colour: number, size: number, speed: number): Spark[] {
  return Array.from({ length: count }, () => {
    const spark = { ...createSpark(at, colour, size, 0.6), gravity: 25 };
    spark.velocity.randomDirection().multiplyScalar(speed).y += 6;
    return spark;
  });
}

function createTracer(from: Vector, to: Vector): Spark {
  const spark = createSpark(from, 0xffd070, 0.07, 0.12);
  const end = new THREE.Vector3(...to);
  spark.size.z = spark.pose.position.distanceTo(end) / 2;
  spark.pose.lookAt(end);
  spark.pose.position.lerp(end, 0.5);
  // The far end stays where it is as the tracer shrinks.
  spark.velocity.subVectors(end, spark.pose.position).divideScalar(spark.seconds);
  return spark;
}

function sparksOf(effect: Effect): Spark[] {
  const { at } = effect;
  switch (effect.type) {
    case 'shot':
      return [createTracer(effect.from, at), createSpark(at, 0xffe8b0, 0.3, 0.12)];
    case 'death':
      return createDebris(3 + 4 * effect.kind, at, ENEMY_COLOURS[effect.kind], 0.18 + 0.08 * effect.kind, 4);
    case 'dash':
      return [createSpark(at, 0x1070b0, 0.7, 0.35)];
    case 'blast':
      return [
        createSpark(at, 0xa04008, BLAST.radius * 0.8, 0.3),
        createSpark(at, 0xffd890, BLAST.radius * 0.4, 0.35),
        ...createDebris(70, at, 0xff8828, 0.35, 16),
      ];
  }
}

export function createEffects({ effects }: Game, scene: THREE.Scene) {
  const glow = new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending, transparent: true, depthWrite: false });
  const mesh = new THREE.InstancedMesh(new THREE.IcosahedronGeometry(1, 1), glow, MAX_SPARKS);
  mesh.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(3 * MAX_SPARKS), 3);
  mesh.frustumCulled = false;
  scene.add(mesh);
  const { instanceMatrix, instanceColor } = mesh;
  let sparks: Spark[] = [];

  return (seconds: number) => {
    for (const spark of sparks) fly(spark, seconds);
    sparks = [...sparks.filter((spark) => spark.age < spark.seconds), ...effects.flatMap(sparksOf)].slice(-MAX_SPARKS);
    sparks.forEach(({ pose, size, colour, age, seconds: life }, i) => {
      pose.scale.copy(size).multiplyScalar(1 - age / life);
      pose.updateMatrix();
      mesh.setMatrixAt(i, pose.matrix);
      mesh.setColorAt(i, colour);
    });
    mesh.count = sparks.length;
    instanceMatrix.needsUpdate = instanceColor.needsUpdate = true;
  };
}

function fly(spark: Spark, seconds: number): void {
  spark.age += seconds;
  spark.velocity.y -= spark.gravity * seconds;
  spark.pose.position.addScaledVector(spark.velocity, seconds);
}
