// The little of Rapier that is used. Its several builds have the same methods, but classes that TypeScript tells apart.

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface Rotation extends Vector {
  w: number;
}

export interface RapierBody {
  readonly handle: number;
  isEnabled(): boolean;
  isFixed(): boolean;
  isValid(): boolean;
  isSleeping(): boolean;
  wakeUp(): void;
  isDynamic(): boolean;
  mass(): number;
  rotation(): Rotation;
  linvel(): Vector;
  angvel(): Vector;
  velocityAtPoint(point: Vector): Vector;
  worldCom(): Vector;
  effectiveWorldInvInertia(): { m11: number; m12: number; m13: number; m22: number; m23: number; m33: number };
  applyImpulseAtPoint(impulse: Vector, point: Vector, wakeUp: boolean): void;
}

export interface RapierCollider {
  readonly handle: number;
  readonly shape: { readonly type: number };
  clearShapeCache(): void;
  isEnabled(): boolean;
  halfExtents(): Vector | null;
  radius(): number;
  halfHeight(): number;
  roundRadius(): number;
  volume(): number;
  isSensor(): boolean;
  parent(): RapierBody | null;
  translation(): Vector;
  rotation(): Rotation;
}

interface JointSet {
  forEachJointHandleAttachedToRigidBody(body: number, visit: (joint: number) => void): void;
}

export interface RapierDynamics {
  readonly timestep: number;
  readonly impulseJoints: JointSet;
  readonly multibodyJoints: JointSet;
}

export interface RapierWorld<Collider extends RapierCollider> extends RapierDynamics {
  forEachCollider(visit: (collider: Collider) => void): void;
}
