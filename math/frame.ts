import { Quat } from './quat';
import { Vec3 } from './vec3';

/** The axes in which a probe is upright. They share the world's origin, and usually its axes too. */
export class Frame {
  turned = false;
  /** From the frame to the world. */
  readonly rotation = new Quat();
  readonly inverse = new Quat();
  /** The frame's axes, in the world. */
  readonly across = new Vec3();
  readonly up = new Vec3();
  readonly ahead = new Vec3();

  constructor() {
    this.reset();
  }

  reset(): void {
    this.rotation.clear();
    this.update();
    this.turned = false;
  }

  /** Derives the axes and the inverse from `rotation`. Call this after each change to `rotation`. */
  update(): void {
    const { across, up, ahead, rotation } = this;
    across.clear();
    up.clear();
    ahead.clear();
    across.x = up.y = ahead.z = 1;
    rotation.rotate(across);
    rotation.rotate(up);
    rotation.rotate(ahead);
    this.inverse.copy(rotation);
    this.inverse.invert();
    this.turned = true;
  }

  /** Turns the frame the shortest way from the world's, until a unit vector is up. */
  standOn(up: Vec3): void {
    this.reset();
    if (up.y === 1) return;
    this.rotation.between(this.up, up, this.ahead);
    this.update();
  }

  toWorld(v: Vec3): void {
    if (this.turned) this.rotation.rotate(v);
  }

  toLocal(v: Vec3): void {
    if (this.turned) this.inverse.rotate(v);
  }
}
