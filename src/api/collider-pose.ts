import { Pose } from '../../collision/level';
import { divideTurn } from '../../math/angle';
import { Vec3 } from '../../math/vec3';
import { placeOnParent } from '../colliders/attachment';
import { type CharacterWorld, type Runtime, runtimeOf } from '../runtime/runtime';

export interface ColliderPose {
  position: [number, number, number];
  rotation: [number, number, number, number];
}

const parentPose = new Pose();
const drawn = new Pose();
const spin = new Vec3();

/** Where to draw a collider or a volume in this frame, so that it keeps step with its riders' `RenderPosition`. */
export function getColliderPose(world: CharacterWorld, eid: number): ColliderPose {
  const runtime = runtimeOf(world);
  const entry = runtime.colliders.get(eid);
  const { parent } = entry.settings;
  if (parent !== null && findDrawnPose(runtime, parent, parentPose)) placeOnParent(entry, parentPose, drawn);
  else findDrawnPose(runtime, eid, drawn);
  return { position: drawn.position.toArray(), rotation: drawn.rotation.toArray() };
}

/** False for an entity that is neither a character nor a shape, as a parent that has just gone is. */
function findDrawnPose(runtime: Runtime, eid: number, out: Pose): boolean {
  const { components: c, colliders, canInterpolate } = runtime;
  if (runtime.registry.has(eid)) {
    out.position.load(canInterpolate ? c.RenderPosition : c.Position, eid);
    out.rotation.load(canInterpolate ? c.RenderRotation : c.Rotation, eid);
    return true;
  }
  if (!colliders.has(eid)) return false;
  const { previous, pose } = colliders.get(eid);
  const back = canInterpolate ? 1 - runtime.accumulated / runtime.settings.tick : 0;
  interpolate(pose, previous, back, out);
  return true;
}

/** A lerp of the position, and a slerp of the rotation. */
function interpolate(from: Pose, to: Pose, fraction: number, { position, rotation }: Pose): void {
  for (const axis of ['x', 'y', 'z'] as const)
    position[axis] = from.position[axis] + fraction * (to.position[axis] - from.position[axis]);
  rotation.copy(from.rotation);
  rotation.invert();
  rotation.compose(to.rotation, rotation);
  divideTurn(rotation, 1 / fraction, spin);
  rotation.compose(rotation, from.rotation);
}
