import { quat, vec3 } from 'gl-matrix';
import { Pose } from '../../collision/level';
import { placeOnParent } from '../colliders/attachment';
import { type CharacterWorld, type Runtime, runtimeOf } from '../runtime/runtime';

export interface ColliderPose {
  position: [number, number, number];
  rotation: [number, number, number, number];
}

const parentPose = new Pose();
const drawn = new Pose();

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
  out.position.from(vec3.lerp([0, 0, 0], pose.position.toArray(), previous.position.toArray(), back));
  out.rotation.from(quat.slerp([0, 0, 0, 1], pose.rotation.toArray(), previous.rotation.toArray(), back));
  return true;
}
