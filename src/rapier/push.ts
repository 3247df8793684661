import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { toVec3 } from './shapes';
import type { RapierBody, Vector } from './types';

const toVector = (v: ReadonlyVec3): Vector => ({ x: v[0], y: v[1], z: v[2] });

/**
 * Applies as much of an impulse as leaves both the body's centre and the point within a speed along the impulse.
 * Several characters may push one body in a tick, so the body's present speed counts.
 */
export function push(body: RapierBody, point: ReadonlyVec3, impulse: ReadonlyVec3, speedLimit: number): void {
  const direction = vec3.normalize([0, 0, 0], impulse);
  const room = (velocity: Vector) => speedLimit - vec3.dot(toVec3(velocity), direction);
  const size = Math.min(
    vec3.dot(impulse, direction),
    room(body.linvel()) * body.mass(),
    room(body.velocityAtPoint(toVector(point))) * effectiveMass(body, point, direction),
  );
  if (size > 0) body.applyImpulseAtPoint(toVector(vec3.scale(direction, direction, size)), toVector(point), true);
}

/** The mass that a body seems to have to a push at a point, which also turns the body. */
function effectiveMass(body: RapierBody, point: ReadonlyVec3, direction: ReadonlyVec3): number {
  const arm = vec3.subtract([0, 0, 0], point, toVec3(body.worldCom()));
  const torque = vec3.cross(arm, arm, direction);
  const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia();
  const spin = vec3.transformMat3([0, 0, 0], torque, [m11, m12, m13, m12, m22, m23, m13, m23, m33]);
  return 1 / (1 / body.mass() + vec3.dot(torque, spin));
}
