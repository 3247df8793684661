import {
  BufferAttribute,
  BufferGeometry,
  type Color,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  Vector3,
} from 'three';

const FIRST_VERTICES = 1024;
/** Metres: the drawn length of a contact's normal, and of each arm of the cross on its point. */
const NORMAL_LENGTH = 0.5;
const CROSS_REACH = 0.08;
const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

const from = new Vector3();
const to = new Vector3();

/** Coloured lines that are drawn afresh for each frame, and show through the level. */
export class Lines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  constructor() {
    super(
      createGeometry(FIRST_VERTICES),
      new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true, toneMapped: false }),
    );
    this.frustumCulled = false;
    // After water and glass, which would cover them.
    this.renderOrder = 1;
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  protected erase(): void {
    this.geometry.drawRange.count = 0;
  }

  protected line(start: Vector3, end: Vector3, { r, g, b }: Color): void {
    if (this.geometry.drawRange.count === this.geometry.attributes.position.count) this.grow();
    const { drawRange, attributes } = this.geometry;
    const at = drawRange.count;
    attributes.position.setXYZ(at, start.x, start.y, start.z).setXYZ(at + 1, end.x, end.y, end.z);
    attributes.color.setXYZ(at, r, g, b).setXYZ(at + 1, r, g, b);
    attributes.position.needsUpdate = attributes.color.needsUpdate = true;
    drawRange.count += 2;
  }

  /** A cross on the point, and a line along the normal. */
  protected contact(point: Vector3, normal: Vector3, colour: Color): void {
    for (const axis of AXES) {
      from.copy(point).addScaledVector(axis, -CROSS_REACH);
      this.line(from, to.copy(point).addScaledVector(axis, CROSS_REACH), colour);
    }
    this.line(point, to.copy(point).addScaledVector(normal, NORMAL_LENGTH), colour);
  }

  /** Replaces the geometry with a larger one, since a buffer that the GPU has seen cannot be resized. */
  private grow(): void {
    const full = this.geometry;
    this.geometry = createGeometry(2 * full.drawRange.count);
    for (const name of ['position', 'color']) this.geometry.attributes[name].array.set(full.attributes[name].array);
    this.geometry.drawRange.count = full.drawRange.count;
    full.dispose();
  }
}

function createGeometry(vertices: number): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const name of ['position', 'color'])
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(3 * vertices), 3).setUsage(DynamicDrawUsage));
  geometry.setDrawRange(0, 0);
  return geometry;
}
