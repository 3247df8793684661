import { type CharacterEvent, type CharacterWorld, EventType, readEvents } from 'bitecs-character';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { Easing } from './easing';
import { toVec3 } from './shapes';
import type { RapierBody, RapierDynamics, Vector } from './types';

const toVector = (v: ReadonlyVec3): Vector => ({ x: v[0], y: v[1], z: v[2] });

type Impulse = CharacterEvent<typeof EventType.Impulse>;

interface Load {
  readonly body: RapierBody;
  readonly impulse: ReadonlyVec3;
  readonly easing: Easing;
}

/**
 * Hands each tick's impulses to Rapier. A steady load lets its body fall asleep, as a stack of crates does.
 * A body that is kept awake under a load creeps, by the error of Rapier's solver.
 */
export class Pusher {
  /** The last tick's loads, by character and collider. */
  private loads = new Map<string, Load>();

  constructor(
    private readonly world: CharacterWorld,
    private readonly physics: RapierDynamics,
    private readonly bodyOf: (eid: number) => RapierBody | null | undefined,
  ) {}

  pushAll(firstEvent: number): void {
    const previous = this.loads;
    this.loads = new Map();
    for (const event of readEvents(this.world, EventType.Impulse, firstEvent)) {
      const body = this.bodyOf(event.collider);
      if (!body) continue;
      // Joints keep a see-saw or a bridge from creeping or shooting away, so such a body takes the whole weight.
      if (this.world.characters.FloorState.collider[event.entity] === event.collider && this.hasJoint(body)) {
        body.applyImpulseAtPoint(toVector(event.impulse), toVector(event.point), true);
        continue;
      }
      const key = `${event.entity} ${event.collider}`;
      const last = previous.get(key);
      const steady = last !== undefined && vec3.equals(last.impulse, event.impulse) && this.standsStill(event.entity);
      const easing = steady ? last.easing : new Easing();
      this.loads.set(key, { body, impulse: event.impulse, easing });
      if (steady && body.isSleeping()) continue;
      const share = steady ? easing.next(body, event.point, event.impulse, this.physics.timestep) : 1;
      push(body, event, share, !steady);
    }
    // A body may have been in balance only with its load.
    for (const [key, { body }] of previous) if (!this.loads.has(key) && body.isValid()) body.wakeUp();
  }

  private hasJoint({ handle }: RapierBody): boolean {
    let joints = 0;
    for (const set of [this.physics.impulseJoints, this.physics.multibodyJoints])
      set.forEachJointHandleAttachedToRigidBody(handle, () => joints++);
    return joints > 0;
  }

  private standsStill(eid: number): boolean {
    const { x, y, z } = this.world.characters.Velocity;
    return x[eid] === 0 && y[eid] === 0 && z[eid] === 0;
  }
}

/**
 * Applies `share` of as much of an impulse as leaves the body's centre and the point within a speed along the impulse.
 * Several characters may push one body in a tick, so the body's present speed counts.
 */
function push(body: RapierBody, { point, impulse, speedLimit }: Impulse, share: number, wakes: boolean): void {
  const direction = vec3.normalize([0, 0, 0], impulse);
  const speedLeft = (velocity: Vector) => speedLimit - vec3.dot(toVec3(velocity), direction);
  const size = Math.min(
    vec3.dot(impulse, direction),
    speedLeft(body.linvel()) * body.mass(),
    speedLeft(body.velocityAtPoint(toVector(point))) * effectiveMass(body, point, direction),
  );
  if (size > 0)
    body.applyImpulseAtPoint(toVector(vec3.scale(direction, direction, share * size)), toVector(point), wakes);
}

/** The mass that a body seems to have to a push at a point, which also turns the body. */
function effectiveMass(body: RapierBody, point: ReadonlyVec3, direction: ReadonlyVec3): number {
  const arm = vec3.subtract([0, 0, 0], point, toVec3(body.worldCom()));
  const torque = vec3.cross(arm, arm, direction);
  const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia();
  const spin = vec3.transformMat3([0, 0, 0], torque, [m11, m12, m13, m12, m22, m23, m13, m23, m33]);
  return 1 / (1 / body.mass() + vec3.dot(torque, spin));
}
